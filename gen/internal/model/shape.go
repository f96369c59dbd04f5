package model

import (
	"go/token"
	"go/types"
	"iter"
)

// A Kind is one way in which JSON fills a Go type.
type Kind int

// The kinds of shape.
const (
	Unfillable Kind = iota

	String
	PathPart // a string that must not climb out of a path
	Bool
	Int
	Float
	Time
	Duration
	Bytes
	ByteArray
	Reader
	Text // through UnmarshalText
	JSON // through UnmarshalJSON
	Raw
	Any
	Enum      // one of Values
	Constants // an integer, by the names of Constants

	Pointer
	List
	Array
	Map
	PinnedKey // a map whose only key is Pin
	Wrapper   // a struct around its field Inner, or with no Inner a conversion of Elem
	Nullable  // a struct of Inner and Valid
	Via       // made of Elem by From

	Object
	Union
)

// A Leaf is a kind that one function of argconv reads. Its schema and its reader stand side by side
// so that they cannot disagree.
type Leaf struct {
	Reader string
	// Type is the JSON type, or "" for any.
	Type, Format string
	// Note is added to descriptions, because some providers drop all other keywords.
	Note string
	// ReaderOrText and TextReader read a member that has a plain-text twin, and the twin.
	ReaderOrText, TextReader string
}

// Leaves holds every kind that has no other shape inside.
var Leaves = map[Kind]Leaf{
	String:    {Reader: "String", Type: "string"},
	PathPart:  {Reader: "PathPart", Type: "string"},
	Bool:      {Reader: "Bool", Type: "boolean"},
	Int:       {Reader: "Int", Type: "integer"},
	Float:     {Reader: "Float", Type: "number"},
	Time:      {Reader: "Time", Type: "string", Format: "date-time"},
	Duration:  {Reader: "Duration", Type: "string", Note: "A duration such as 90s or 1h30m."},
	Bytes:     {Reader: "Bytes", Type: "string", Note: "As base64.", ReaderOrText: "BytesOrText", TextReader: "TextBytes"},
	ByteArray: {Reader: "ByteArray", Type: "string"},
	Reader:    {Reader: "Reader", Type: "string", Note: "As base64.", ReaderOrText: "ReaderOrText", TextReader: "TextReader"},
	Text:      {Reader: "UnmarshalText", Type: "string"},
	JSON:      {Reader: "UnmarshalJSON"},
	Raw:       {Reader: "Raw"},
	Any:       {Reader: "Any"},
	Enum:      {Reader: "Enum", Type: "string"},
	Constants: {Reader: "Constant", Type: "string"},
}

// A Shape says how JSON fills one Go type. Tools share shapes, and shapes may form cycles.
type Shape struct {
	Kind Kind
	// Type is spelled so that the generated package can name it, unless Nameless.
	Type     types.Type
	Nameless bool
	// Generic marks a union whose interface is unexported, so that its reader takes a type parameter.
	Generic bool
	// Variant names the method for whose settings a shared shape was copied.
	Variant string
	Note    string

	// Elem is the shape inside. A JSON leaf has its struct here, only so that pins are looked for in it.
	Elem, Key *Shape
	Length    int
	Inner     string
	From      Ref
	CanFail   bool // From returns an error too
	Pin       *Pin

	Values    []string
	Constants []Constant
	// JSONTypes narrows a leaf that would take any JSON.
	JSONTypes []string
	// Min and Max bound an integer, where they are not "".
	Min, Max string

	Fields []Field

	// Block is set when no JSON can fill the shape.
	Block *Block
}

// A Constant is a named integer.
type Constant struct {
	Name string
	Ref  Ref
}

// A Block is the reason why a shape cannot be filled.
type Block struct {
	// Path leads through required fields to the culprit.
	Path   []string
	Pos    token.Position
	Reason string
	// Culprit is the type that a row of the types table could teach, if there is one.
	Culprit *types.TypeName
	// Intended says that the client's author keeps the field off the wire.
	Intended bool
}

// A Field is a member of an object or a union.
type Field struct {
	Name        string
	GoName      string
	Description string
	Pos         token.Position
	Shape       *Shape
	// Path selects the Go field. In a union it starts at the Member, and may be empty.
	Path []Step
	// Member is the type that stands for a union's member, with ByAddress if its pointer does.
	Member    types.Type
	ByAddress bool

	Required   bool
	AlwaysSent bool // even its zero value goes over the wire
	Sensitive  bool
	Hidden     bool
	Pin        *Pin
	// Group marks a struct whose fields would stand at this level but for a clash, or a second struct parameter.
	Group bool
	// Unreachable says that generated code cannot select it.
	Unreachable bool
	// Twin names the plain-text alternative to base64.
	Twin string
}

// A Step selects one Go field.
type Step struct {
	Name string
	// Allocate marks an embedded pointer.
	Allocate bool
}

// Open reports whether the config leaves the field to the model.
func (f *Field) Open() bool { return !f.Hidden && f.Pin == nil }

// Offered yields the fields that a model may give.
func (s *Shape) Offered() iter.Seq[*Field] {
	return func(yield func(*Field) bool) {
		for i := range s.Fields {
			if f := &s.Fields[i]; f.Open() && f.Shape.Block == nil && !yield(f) {
				return
			}
		}
	}
}

// Inside yields the shapes that a converter for s reads directly.
func (s *Shape) Inside() iter.Seq[*Shape] {
	return func(yield func(*Shape) bool) {
		if s.Key != nil && !yield(s.Key) || s.Elem != nil && s.Kind != JSON && !yield(s.Elem) {
			return
		}
		for f := range s.Offered() {
			if !yield(f.Shape) {
				return
			}
		}
	}
}

// Deref returns what a pointer points to, or else s.
func (s *Shape) Deref() *Shape {
	if s.Kind == Pointer {
		return s.Elem
	}
	return s
}

// Holder returns the object or union inside any pointers, lists and maps, or nil if there is none.
func (s *Shape) Holder() *Shape {
	const deepest = 16 // type Tree map[string]Tree has no end
	for i := 0; i < deepest && s.Elem != nil && s.Kind != JSON; i++ {
		s = s.Elem
	}
	if s.Kind != Object && s.Kind != Union {
		return nil
	}
	return s
}
