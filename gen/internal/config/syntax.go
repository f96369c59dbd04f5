package config

import (
	"bytes"
	"go/token"
	"regexp"
	"strconv"

	"github.com/hookgen/hookgen/gen/internal/diag"
)

var yamlError = regexp.MustCompile(`(?s)^(?:yaml: )?(?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)$`)

// The YAML library names the symptom; these name the usual cause. The first that fits counts.
var causes = []struct {
	symptom *regexp.Regexp
	// sign, if there is one, must be in the file, and gives the line.
	sign  *regexp.Regexp
	cause string
}{
	{regexp.MustCompile(`UTF-8|Unicode|control characters`), nil, "save the file as UTF-8"},
	{regexp.MustCompile(`cannot start any token|expected`), regexp.MustCompile("(?m)^```"), "remove the lines of the Markdown fence"},
	{regexp.MustCompile(`cannot start any token|tab character`), regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile(`cannot start any token`), nil, "put text that starts with a sign such as @ in quotes"},
	{regexp.MustCompile(`unknown anchor|alphabetic or numeric`), nil, `put a name that starts with * in quotes, as in "*MD5"`},
	{regexp.MustCompile(`mapping values|expected`), regexp.MustCompile(`(?m)(^ *-?|:)\x{a0}`), "this line has a no-break space, as text copied from a web page can; type a plain one"},
	{regexp.MustCompile(`mapping values are not allowed`), nil, `check the indentation, and put text that holds ": " in quotes`},
}

func syntaxProblem(path string, data []byte, err error) diag.Problem {
	parts := yamlError.FindStringSubmatch(err.Error())
	line, _ := strconv.Atoi(parts[1])
	message := parts[2]
	for _, c := range causes {
		if !c.symptom.MatchString(message) || c.sign != nil && !c.sign.Match(data) {
			continue
		}
		if c.sign != nil {
			line = 1 + bytes.Count(data[:c.sign.FindIndex(data)[0]], []byte("\n"))
		}
		message += "; " + c.cause
		break
	}
	return diag.Problem{Pos: token.Position{Filename: path, Line: line}, Message: message}
}
