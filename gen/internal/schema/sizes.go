package schema

import (
	"cmp"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A Size is how much of a printed schema one argument takes.
type Size struct {
	Path  string
	Bytes int
}

// Sizes lists the arguments, the largest first. One that is nearly the whole schema gives way to its members.
func Sizes(printed jsontext.Value) []Size {
	sizes := sizesBelow(printed, "", len(printed)*3/4)
	slices.SortFunc(sizes, func(a, b Size) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Path, b.Path)) })
	return sizes
}

func sizesBelow(printed jsontext.Value, prefix string, nearlyAll int) []Size {
	var node struct {
		Properties map[string]jsontext.Value `json:"properties"`
		Items      jsontext.Value            `json:"items"`
	}
	if json.Unmarshal(printed, &node) != nil {
		return nil
	}
	if node.Items != nil {
		return sizesBelow(node.Items, prefix, nearlyAll)
	}
	var sizes []Size
	for name, property := range node.Properties {
		var members []Size
		if len(property) > nearlyAll {
			members = sizesBelow(property, prefix+name+".", nearlyAll)
		}
		if members == nil {
			members = []Size{{prefix + name, len(property)}}
		}
		sizes = append(sizes, members...)
	}
	return sizes
}
