//go:build unix && !aix && !solaris

package replay

import (
	"errors"
	"os"
	"syscall"
)

// heldElsewhere locks the file until it is closed or the process dies. A file system without locks
// goes without.
func heldElsewhere(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}
