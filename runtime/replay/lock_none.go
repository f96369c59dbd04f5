//go:build !unix || aix || solaris

package replay

import "os"

func heldElsewhere(*os.File) bool { return false }
