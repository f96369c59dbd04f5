// Package model describes a toolset. Analysis makes every decision and records it here; the schema,
// the Go code and the Markdown only print it.
package model

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/hookgen/hookgen/internal/manifest"
)

// A Toolset is one generated package.
type Toolset struct {
	Package    string
	ImportPath string
	BuildTags  []string
	// Taken holds the names that the user's files in the package declare.
	Taken map[string]token.Position
	API   API

	Name    string
	Summary string
	// Client is the type whose methods are called, as a program would pass it.
	Client types.Type
	// Credit is the module whose comments the descriptions come from, or "" for the user's own.
	Credit string

	Pins   []*Pin
	Tools  []*Tool
	Views  []View
	Misses []Ref
}

// API holds the exported names of the generated package.
type API struct{ New, NewPerCall, Client, Pinned string }

// Locals are the variables of generated functions. They hide nothing that the code must name.
var Locals = []string{"client", "ctx", "d", "err", "in", "member", "name", "out", "pick", "pinned", "v", "value"}

// A Ref names a function, a variable or a constant.
type Ref struct {
	Package *types.Package
	Name    string
}

// A Pin is a field of the generated Pinned struct.
type Pin struct {
	Name  string
	Field string
	Type  types.Type
	Empty Emptiness
	// Sensitive says that its value is masked wherever a call repeats it.
	Sensitive bool
	// Tracked says that some tool has an Expectation of it.
	Tracked bool
}

// An Expectation is that a call gives at least one of the objects that carry a pin.
type Expectation struct {
	Pin     *Pin
	Holders []string
}

// Emptiness says which value of a pin would confine nothing.
type Emptiness int

// The ways to be empty.
const (
	NeverEmpty Emptiness = iota
	EmptyString
	EmptyCollection
	EmptyNil
)

// A Tool is one method.
type Tool struct {
	// Tool lacks only its InputSchema.
	manifest.Tool
	// Pos is where the config allows the method.
	Pos       token.Position
	Signature *types.Signature
	// Input is an object. Its fields' paths start at a struct of the Params, or at the only one.
	Input   *Shape
	Params  []Param
	Returns Returns
	Expects []Expectation
	LeftOut []LeftOut
}

// A Param is what a call passes in one position. Variadic options have none.
type Param struct {
	Context bool
	Name    string
	Type    types.Type
	// Whole says that it is the method's only argument and its fields are the tool's.
	Whole     bool
	ByAddress bool
	Spread    bool
}

// Returns says how a method's results become a value and an error.
type Returns struct {
	// Unwrap names the method of the only result that gives the real ones.
	Unwrap string
	Values []Value
	// Named says that the kept values are shown as an object, under their names.
	Named bool
}

// A Value is one of a method's results.
type Value struct {
	Name  string
	Field string
	Type  types.Type
	Role  Role
	// Inline lends the value's cursors to the result.
	Inline bool
	// ByAddress keeps a union's static type, which an interface value would lose.
	ByAddress bool
}

// A Role is what becomes of a result.
type Role int

// The roles.
const (
	Shown Role = iota
	Dropped
	Error
	// TypedError has a type of its own, whose nil must not become an error that is not nil.
	TypedError
)

// Kept returns the values that the model sees.
func (r Returns) Kept() []Value {
	return slices.DeleteFunc(slices.Clone(r.Values), func(v Value) bool { return v.Role != Shown })
}

// LeftOut is an optional argument that no JSON can fill.
type LeftOut struct{ Path, Reason string }

// A View tells the result encoder how to show a type.
type View struct {
	Kind ViewKind
	Type types.Type
	// Member is a union member's name, or the label of what a method returns.
	Member string
	// Name is a field's or a method's.
	Name      string
	Fields    []*types.Var
	Constants []Constant
	// To is the type that ViewConverted converts to.
	To types.Type
}

// A ViewKind is one way to show a type.
type ViewKind int

// The kinds of view.
const (
	ViewField      ViewKind = iota // as its field Name
	ViewConverted                  // as the type To
	ViewNullable                   // as its field Name when Valid
	ViewMethod                     // as what its method Name returns
	ViewTryMethod                  // the same, with an error
	ViewJSONMethod                 // the same, as JSON text
	ViewMember                     // inside a union, as Member with its field Name, or itself
	ViewNames                      // by the names of its Constants
	ViewOnly                       // inside a struct, as just its Fields that are set
	ViewFields                     // as an object of its Fields
)
