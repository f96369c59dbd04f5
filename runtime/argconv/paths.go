package argconv

import (
	"regexp"
	"strings"
)

// PathPart is [String] for a value that may follow a pin in a URL or a file's path. It refuses one
// that climbs out, such as "../other/key": many servers resolve that to a place beside the pin.
func PathPart[T ~string](d *Decoder, v *T) {
	if String(d, v); climbsOut(string(*v)) {
		d.problem(`leads out of its place through ".."; give it without that`)
	}
}

// A client may or may not escape a value, so it is judged both as it is and as a server would decode it.
var (
	escapedDot       = regexp.MustCompile(`(?i)%(25)*2e`)
	escapedSeparator = regexp.MustCompile(`(?i)%(25)*(2f|5c)|\\`)
)

func climbsOut(value string) bool {
	if !strings.Contains(value, "..") && !strings.Contains(value, "%") {
		return false
	}
	dotted := escapedDot.ReplaceAllLiteralString(value, ".")
	return climbs(value) || climbs(dotted) || climbs(escapedSeparator.ReplaceAllLiteralString(dotted, "/"))
}

func climbs(path string) bool {
	depth := 0
	for segment := range strings.SplitSeq(path, "/") {
		if end := strings.IndexAny(segment, "?#;"); end >= 0 {
			segment = segment[:end]
		}
		switch strings.TrimSpace(segment) {
		case "", ".":
		case "..":
			if depth--; depth < 0 {
				return true
			}
		default:
			depth++
		}
	}
	return false
}
