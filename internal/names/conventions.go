package names

import "regexp"

// ReadResult is the tool that reads offloaded results.
const ReadResult = "read_result"

var cursor = regexp.MustCompile(`^(next(.*(token|marker|page|cursor|link|key|offset|url))?|lastevaluated.*|(continuation|pagination|page)token|(end)?cursor|marker|continue|after)$`)

// IsCursor reports whether a member's name is one that APIs give to what leads to the next page.
func IsCursor(name string) bool { return len(name) <= MaxLength && cursor.MatchString(Fold(name)) }
