//go:build corpus

package calls_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/internal/schematest"
)

// A node is a schema, as a model would read it.
type node struct {
	Type, Format, ContentEncoding, Description string
	Properties                                 map[string]*node
	Required                                   []string
	Items, AdditionalProperties                *node
	AnyOf                                      []*node
	Enum                                       []string
	Minimum, Maximum                           *int64
	MinItems, MaxProperties                    int
}

// An author writes random values that a schema allows, and notes ways to break each.
type author struct {
	*rand.Rand
	breaks []func()
	// stuck says that something required has no form that the schema spells out.
	stuck bool
}

// spelledOut reports whether the schema alone tells how to write a value.
func (n *node) spelledOut() bool {
	for _, inner := range []*node{n.Items, n.AdditionalProperties} {
		if inner != nil && !inner.spelledOut() {
			return false
		}
	}
	return !strings.Contains(n.Description, "Same form as") && !strings.Contains(n.Description, "The JSON of") && !strings.Contains(n.Description, "The text of")
}

func (a *author) value(n *node, depth int, set func(any)) {
	if len(n.AnyOf) > 0 {
		a.plain(n.AnyOf[a.IntN(len(n.AnyOf))], depth, set)
		return
	}
	a.plain(n, depth, set)
	var wrong any = map[string]any{"an": "object"}
	if n.Type == "object" || n.Type == "array" {
		wrong = true
	}
	a.breaks = append(a.breaks, func() { set(wrong) })
	switch {
	case n.Enum != nil, n.Format == "date-time", n.Type == "boolean":
		a.breaks = append(a.breaks, func() { set("neither this nor that") })
	case n.Maximum != nil:
		a.breaks = append(a.breaks, func() { set(json.Number(fmt.Sprint(*n.Maximum + 1))) })
	case n.Type == "integer":
		a.breaks = append(a.breaks, func() { set(json.Number("1.5")) })
	}
}

func (a *author) plain(n *node, depth int, set func(any)) {
	switch n.Type {
	case "object":
		set(a.object(n, depth+1))
	case "array":
		items := make([]any, max(n.MinItems, a.IntN(3)))
		for i := range items {
			a.value(n.Items, depth+1, func(v any) { items[i] = v })
		}
		set(items)
	case "boolean":
		set(a.IntN(2) == 0)
	case "integer":
		number := a.Int64N(100_000) - 50_000
		if n.Minimum != nil {
			number = a.Int64N(128)
		}
		set(json.Number(fmt.Sprint(number)))
	case "number":
		set(json.Number(fmt.Sprint(float64(a.IntN(4000)-2000) / 8)))
	default:
		set(a.text(n))
	}
}

func (a *author) text(n *node) string {
	switch {
	case n.Enum != nil:
		return n.Enum[a.IntN(len(n.Enum))]
	case n.Format == "date-time":
		return time.Unix(a.Int64N(4e9), 0).In(time.FixedZone("", (a.IntN(20)-10)*3600)).Format(time.RFC3339)
	case n.ContentEncoding == "base64":
		return base64.StdEncoding.EncodeToString([]byte{byte(a.Int()), 0xff, 0, byte(a.Int())}[:a.IntN(5)])
	case strings.Contains(n.Description, "A duration such as"):
		return (time.Duration(a.IntN(1e7)) * time.Millisecond).String()
	case strings.Contains(n.Description, "A quantity such as"):
		return []string{"500m", "2Gi", "3"}[a.IntN(3)]
	case strings.HasSuffix(n.Description, "A URL."):
		return "https://example.com/a?b=c"
	}
	return []string{"plain", "", `a<b && "c" \ 語`, "2024", "true", "null", "[1]", " padded\n"}[a.IntN(8)]
}

func (a *author) object(n *node, depth int) map[string]any {
	members := map[string]any{}
	add := func(name string, schema *node) { a.value(schema, depth, func(v any) { members[name] = v }) }
	if n.Properties == nil {
		key := "key"
		if strings.Contains(n.Description, "Keys are integers") {
			key = "7"
		}
		if n.AdditionalProperties != nil && a.IntN(4) > 0 {
			add(key, n.AdditionalProperties)
		} else if n.AdditionalProperties == nil {
			members[key] = "free"
		}
		return members
	}

	names := slices.Sorted(maps.Keys(n.Properties))
	if n.MaxProperties == 1 {
		names = slices.DeleteFunc(names, func(name string) bool { return !n.Properties[name].spelledOut() })
		if a.stuck = a.stuck || len(names) == 0; len(names) > 0 {
			name := names[a.IntN(len(names))]
			add(name, n.Properties[name])
			a.breaks = append(a.breaks, func() { delete(members, name) })
		}
		return members
	}
	for _, name := range names {
		schema, required := n.Properties[name], slices.Contains(n.Required, name)
		if base, rule, isTwin := strings.Cut(schema.Description, " as plain text. "); isTwin && n.Properties[base] != nil {
			if _, given := members[base]; given {
				continue
			}
			required = strings.Contains(rule, "required")
		} else if required {
			a.breaks = append(a.breaks, func() { delete(members, name) })
		}
		a.stuck = a.stuck || required && !schema.spelledOut()
		if schema.spelledOut() && (required || a.IntN(depth+1) == 0) {
			add(name, schema)
		}
	}
	return members
}

func TestWhatTheSchemaAllowsArrivesAndTheRestIsRefused(t *testing.T) {
	const rounds = 6
	var r recording
	for _, client := range recorders(t, &r) {
		t.Run(client.Name, func(t *testing.T) {
			var accepted, refused, skipped int
			for i, tool := range client.Tools {
				validator, err := schematest.Compile(tool)
				check(t, err)
				var root node
				check(t, json.Unmarshal(tool.InputSchema, &root))
				for round := range uint64(rounds) {
					a := author{Rand: rand.New(rand.NewPCG(uint64(i), round))}
					arguments := a.object(&root, 1)
					if a.stuck {
						skipped++
						continue
					}
					check(t, validator.Validate(arguments))
					r = recording{}
					result := try(t, client.Session, tool.Name, encode(t, arguments))
					if err := r.arrived(arguments); err != nil {
						t.Errorf("%s %.600s\n%v\n%.300s", tool.Name, encode(t, arguments), err, result.Content)
						break
					}
					if accepted++; len(a.breaks) == 0 {
						continue
					}

					a.breaks[a.IntN(len(a.breaks))]()
					if validator.Validate(arguments) == nil { // inside a value of any type
						continue
					}
					r = recording{}
					if result := try(t, client.Session, tool.Name, encode(t, arguments)); r.called || !result.IsError {
						t.Errorf("%s took %.600s\n%v", tool.Name, encode(t, arguments), validator.Validate(arguments))
						break
					}
					refused++
				}
			}
			t.Logf("%d tools: %d values arrived, %d broken ones were refused, %d could not be written from the schema", len(client.Tools), accepted, refused, skipped)
			if accepted == 0 || refused == 0 || skipped > accepted/10 {
				t.Error("too little was tried")
			}
		})
	}
}
