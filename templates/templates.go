// Package templates holds the text that hookgen fills in: TOOLS.md, a starter config, a server's
// main, a report. It is for the generator; other programs have no need of it.
package templates

import (
	"embed"
	"io"
	"strings"
	"sync"
	"text/template"
	"unicode"

	"go.yaml.in/yaml/v3"
)

//go:embed *.tmpl
var files embed.FS

var parsed = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"markdown": markdown, "line": line, "brief": brief, "yaml": yamlScalar, "join": strings.Join}
	return template.Must(template.New("").Funcs(functions).ParseFS(files, "*.tmpl"))
})

// Render fills in the template in the named file.
func Render(w io.Writer, name string, data any) error { return parsed().ExecuteTemplate(w, name, data) }

var escapes = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "#", `\#`, "~", `\~`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "@", "&#64;")

// markdown keeps text from becoming markup, a mention or a second line.
func markdown(text string) string { return escapes.Replace(line(text)) }

// line keeps text on one line, and control characters from a terminal.
func line(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// brief is the first sentence of text, cut to fit beside other columns.
func brief(text string) string {
	const longest = 80
	sentence, _, more := strings.Cut(line(text), ". ")
	if runes := []rune(sentence); len(runes) > longest {
		return string(runes[:longest-3]) + "..."
	} else if more {
		return sentence + "."
	}
	return sentence
}

// yamlScalar quotes text that YAML would read as something else, such as a method called Null.
func yamlScalar(text string) (string, error) {
	data, err := yaml.Marshal(line(text))
	return strings.TrimSpace(string(data)), err
}
