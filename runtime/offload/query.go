package offload

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/theory/jsonpath"
	"github.com/theory/jsonpath/spec"
)

// query returns what an RFC 9535 path selects in content. It applies the library's selectors one
// value at a time: the library's own walk cannot be stopped, has no bound on memory, and visits
// members in random order, which would make paging skip some.
func query(ctx context.Context, path, content string) (values []any, err error) {
	defer func() {
		if recover() != nil { // the library does, for a pattern that is a missing member
			values, err = nil, errors.New("a function in the path cannot take its arguments; give it members that exist")
		}
	}()
	parsed, err := jsonpath.Parse(strings.TrimSpace(path))
	if err != nil {
		return nil, fmt.Errorf("%w; give a path such as $.Items[0:10] or $.Items[?@.Size>9].Name", err)
	}
	var root any
	decoder := json.NewDecoder(strings.NewReader(content))
	decoder.UseNumber()
	if !json.Valid([]byte(content)) || decoder.Decode(&root) != nil {
		return nil, errors.New("this result is text, not JSON; leave path out")
	}
	values = []any{root}
	for _, segment := range parsed.Query().Segments() {
		if slices.ContainsFunc(segment.Selectors(), isCostlyFilter) {
			return nil, errors.New("inside a filter, paths must start at @ and cannot hold .., a union or another filter")
		}
		// A value takes at least two bytes, so only a path that repeats values selects more.
		s := selection{Segment: segment, most: len(content)/2 + 1000}
		for _, value := range values {
			if err := s.visit(ctx, value); err != nil {
				return nil, err
			}
		}
		values = s.selected
	}
	return values, nil
}

var (
	stringLiteral = regexp.MustCompile(`"(\\.|[^"\\])*"`)
	// Each of these can multiply the work of one filter test, during which nothing can stop it.
	costlyInFilter = regexp.MustCompile(`\$|\.\.|\[\?|\[[^\]]*,`)
)

func isCostlyFilter(selector spec.Selector) bool {
	_, isFilter := selector.(*spec.FilterSelector)
	return isFilter && costlyInFilter.MatchString(stringLiteral.ReplaceAllString(selector.String(), ""))
}

// A selection gathers what one segment of a path selects.
type selection struct {
	*spec.Segment
	most     int
	selected []any
}

func (s *selection) visit(ctx context.Context, value any) error {
	for _, selector := range s.Selectors() {
		switch selector.(type) {
		case spec.WildcardSelector, *spec.FilterSelector:
			for _, child := range children(value) {
				if err := s.add(ctx, selector.Select([]any{child}, nil)); err != nil {
					return err
				}
			}
		default:
			if err := s.add(ctx, selector.Select(value, nil)); err != nil {
				return err
			}
		}
	}
	if s.IsDescendant() {
		for _, child := range children(value) {
			if err := s.visit(ctx, child); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *selection) add(ctx context.Context, values []any) error {
	if s.selected = append(s.selected, values...); len(s.selected) > s.most {
		return errors.New("the path selects more values than the result holds; select each one once")
	}
	return ctx.Err()
}

func children(value any) []any {
	items, _ := value.([]any)
	if object, ok := value.(map[string]any); ok {
		for _, name := range slices.Sorted(maps.Keys(object)) {
			items = append(items, object[name])
		}
	}
	return items
}
