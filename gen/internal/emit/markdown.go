package emit

import (
	"bytes"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/gen/internal/schema"
	"github.com/hookgen/hookgen/templates"
)

// Markdown returns the content of TOOLS.md. The tools must have their schemas.
func Markdown(set *model.Toolset) ([]byte, error) {
	type section struct {
		*model.Tool
		Arguments []schema.Argument
	}
	page := struct {
		Header, Name, Credit string
		Tools                []section
	}{Header: Header, Name: set.Name, Credit: set.Credit}
	for _, tool := range set.Tools {
		arguments, err := schema.Arguments(tool.InputSchema)
		if err != nil {
			return nil, err
		}
		s := section{Tool: tool}
		for _, argument := range arguments {
			if strings.Count(argument.Path, ".") < 3 { // tools.json has the rest
				s.Arguments = append(s.Arguments, argument)
			}
		}
		page.Tools = append(page.Tools, s)
	}
	var text bytes.Buffer
	err := templates.Render(&text, "tools.md.tmpl", page)
	return text.Bytes(), err
}
