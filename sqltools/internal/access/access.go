// Package access holds what the database engines share: the parsed form of
// [sqltools.Access], and the refusals, so that they read alike on every engine.
package access

import (
	"errors"
	"fmt"

	"github.com/hookgen/hookgen/sqltools"
)

// MaxRowBytes bounds a row that a database may hand over.
const MaxRowBytes = 16 << 20

// Rules is a valid [sqltools.Access].
type Rules struct {
	AllTables bool
	Tables    map[Name]bool
	Functions map[Name]bool
}

// Parse validates access. Every name passes through canonical, which gives the
// spelling that the engine looks it up by.
func Parse(access sqltools.Access, canonical func(Name) (Name, error)) (Rules, error) {
	switch {
	case access.AllTables && access.AllowedTables != nil:
		return Rules{}, errors.New("both AllTables and AllowedTables are set: keep one")
	case !access.AllTables && len(access.AllowedTables) == 0:
		return Rules{}, errors.New("AllowedTables is empty: name the tables, or set AllTables")
	}
	tables, err := parseNames(access.AllowedTables, canonical)
	if err != nil {
		return Rules{}, fmt.Errorf("AllowedTables: %w", err)
	}
	functions, err := parseNames(access.AllowedFunctions, canonical)
	if err != nil {
		return Rules{}, fmt.Errorf("AllowedFunctions: %w", err)
	}
	return Rules{AllTables: access.AllTables, Tables: tables, Functions: functions}, nil
}

func parseNames(texts []string, canonical func(Name) (Name, error)) (map[Name]bool, error) {
	names := make(map[Name]bool, len(texts))
	for _, text := range texts {
		// Read loosely, "a, b" and "sales.*" would silently match nothing.
		name, ok := ParseName(text)
		if !ok || !strictName.MatchString(text) {
			return nil, fmt.Errorf("%q is not a name: write one name or schema.name, without wildcards, and put a part that holds a space or punctuation in double quotes", text)
		}
		name, err := canonical(name)
		if err != nil {
			return nil, err
		}
		names[name] = true
	}
	return names, nil
}
