package sqltools

import (
	"context"
	"errors"
	"reflect"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools/internal/sql"
)

// New returns the tools over one engine. They include check_query if the engine
// is a [Checker].
func New(engine Engine, options Options) (*runtime.Toolset, error) {
	if isNil(engine) {
		return nil, errNilEngine
	}
	_, checks := engine.(Checker)
	return newToolset(func(context.Context) (Engine, error) { return engine, nil }, checks, options)
}

// NewPerCall returns tools that ask pick for the engine of each call: one
// toolset, many tenants. An error from pick stops the run. The tools include
// check_query if the type E is a [Checker], as *postgres.Engine is.
func NewPerCall[E Engine](pick func(context.Context) (E, error), options Options) (*runtime.Toolset, error) {
	if pick == nil {
		return nil, errors.New("sqltools: the function that picks the engine is nil")
	}
	checks := reflect.TypeFor[E]().Implements(reflect.TypeFor[Checker]())
	return newToolset(func(ctx context.Context) (Engine, error) { return pick(ctx) }, checks, options)
}

func newToolset(pick func(context.Context) (Engine, error), checks bool, options Options) (*runtime.Toolset, error) {
	options, err := options.withDefaults()
	if err != nil {
		return nil, err
	}
	toolset := sql.NewPerCall(func(ctx context.Context) (sql.Client, error) {
		engine, err := pick(ctx)
		if err == nil && isNil(engine) {
			err = errNilEngine
		}
		return hook{engine, options}, err
	}).Edit(func(tool *runtime.Definition) (keep bool) {
		if tool.Name == "query" && options.AllowWrites {
			tool.ReadOnly = false
			tool.Description += " It may also insert, update and delete rows."
		}
		return checks || tool.Name != "check_query"
	})
	toolset.MaxRetries = options.MaxRetries
	return toolset, nil
}

var errNilEngine = errors.New("sqltools: the engine is nil")

// isNil also sees the nil pointer that a lookup in a map of engines gives.
func isNil(engine Engine) bool {
	value := reflect.ValueOf(engine)
	return !value.IsValid() || value.Kind() == reflect.Pointer && value.IsNil()
}
