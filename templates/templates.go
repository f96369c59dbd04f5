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
)

//go:embed *.tmpl
var files embed.FS

var parsed = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"markdown": markdown, "line": line, "join": strings.Join}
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
