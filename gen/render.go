package gen

import (
	"encoding/json"
	"strings"
	"text/tabwriter"

	"github.com/hookgen/hookgen/templates"
)

// These functions fail only on a fault of their own, which any test shows.

func render[T any](template string, data T) string {
	var text strings.Builder
	if err := templates.Render(&text, template, data); err != nil {
		panic(err)
	}
	return text.String()
}

func indented[T any](data T) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(data); err != nil {
		panic(err)
	}
	return text.String()
}

// table is render for text whose columns are parted by tabs.
func table[T any](template string, data T) string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	if _, err := columns.Write([]byte(render(template, data))); err != nil {
		panic(err)
	}
	if err := columns.Flush(); err != nil {
		panic(err)
	}
	return text.String()
}
