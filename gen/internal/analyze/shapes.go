package analyze

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"

	"github.com/hookgen/hookgen/gen/internal/model"
)

// maxTypeDepth is far above any real type. It ends a generic type that expands without end.
const maxTypeDepth = 1000

// A rule fills in a shape if the type is of its kind, and reports whether it was.
type rule func(a *analyzer, s *model.Shape, t types.Type) bool

// rules returns the rules in the order in which they are tried. A new kind of type is one more.
func rules() []rule {
	return []rule{
		(*analyzer).knownShape,
		(*analyzer).pointerShape,
		(*analyzer).wrapperShape,
		(*analyzer).enumShape,
		(*analyzer).unmarshalerShape,
		(*analyzer).basicShape,
		(*analyzer).collectionShape,
		(*analyzer).objectShape,
		(*analyzer).interfaceShape,
	}
}

// shape returns how JSON fills a type. It is complete once the outermost call returns.
func (a *analyzer) shape(t types.Type) *model.Shape {
	// Aliases count as types of their own, because only an alias may be public, or in the table.
	key := t.String()
	if s := a.shapes[key]; s != nil {
		return s
	}
	spelled, err := a.nameable(t)
	s := &model.Shape{Type: spelled, Nameless: err != nil}
	a.shapes[key] = s

	a.depth++
	defer func() { a.depth-- }()
	if a.depth > maxTypeDepth {
		a.block(s, "types nest more than %d deep", maxTypeDepth)
	} else if !slices.ContainsFunc(rules(), func(try rule) bool { return try(a, s, t) }) {
		a.block(s, "%s is %s", spell(t), kindOf(t))
	}
	if s.Nameless && (s.Block != nil || needsName(s)) {
		a.block(s, "%v", err)
		s.Block.Culprit = nil
	}
	// A collection is read by a function of argconv, but one inside another needs a generated one.
	if inner := s.Elem; s.Kind != model.JSON && inner != nil && inner.Nameless && isCollection(inner) {
		_, err := a.nameable(inner.Type)
		a.block(s, "%v", err)
	}
	return s
}

// needsName reports whether a shape is read by a generated function, which must spell its type.
// Readers in argconv infer theirs.
func needsName(s *model.Shape) bool {
	_, isLeaf := model.Leaves[s.Kind]
	return !isLeaf && !isCollection(s) || s.Kind == model.ByteArray
}

func isCollection(s *model.Shape) bool {
	return s.Kind == model.Pointer || s.Kind == model.List || s.Kind == model.Array || s.Kind == model.Map
}

func (a *analyzer) block(s *model.Shape, format string, args ...any) {
	s.Kind, s.Elem, s.Key, s.Fields = model.Unfillable, nil, nil, nil
	s.Block = &model.Block{Reason: fmt.Sprintf(format, args...), Culprit: typeName(s.Type)}
}

func kindOf(t types.Type) string {
	switch t.Underlying().(type) {
	case *types.Signature:
		return "a function"
	case *types.Chan:
		return "a channel"
	case *types.Interface:
		return "an open interface"
	case *types.Struct:
		return "a struct with no exported fields"
	}
	return "a type that JSON does not have"
}

func (a *analyzer) pointerShape(s *model.Shape, t types.Type) bool {
	pointer, ok := t.Underlying().(*types.Pointer)
	if !ok {
		return false
	}
	if _, double := pointer.Elem().Underlying().(*types.Pointer); double {
		a.block(s, "%s is a pointer to a pointer", spell(t))
		return true
	}
	s.Kind = model.Pointer
	s.Elem = a.shape(pointer.Elem())
	return true
}

func (a *analyzer) basicShape(s *model.Shape, t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	switch {
	case !ok || basic.Kind() == types.Uintptr:
		return false
	case basic.Info()&types.IsString != 0:
		s.Kind = model.String
	case basic.Info()&types.IsBoolean != 0:
		s.Kind = model.Bool
	case basic.Info()&types.IsFloat != 0:
		s.Kind = model.Float
	case basic.Info()&types.IsInteger != 0:
		s.Kind = model.Int
		s.Min, s.Max = bounds(basic)
	}
	return s.Kind != model.Unfillable
}

// bounds returns the limits that a model might really cross. Wider ones would only cost tokens.
func bounds(integer *types.Basic) (least, most string) {
	bits := map[types.BasicKind]int{types.Int8: 7, types.Uint8: 8, types.Int16: 15, types.Uint16: 16}[integer.Kind()]
	if bits > 0 {
		least, most = strconv.Itoa(-1<<bits), strconv.Itoa(1<<bits-1)
	}
	if integer.Info()&types.IsUnsigned != 0 {
		least = "0"
	}
	return least, most
}

func (a *analyzer) collectionShape(s *model.Shape, t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Slice:
		if s.Kind = model.Bytes; !isByte(t.Elem()) {
			s.Kind = model.List
			s.Elem = a.shape(t.Elem())
		}
	case *types.Array:
		if s.Length = int(t.Len()); isByte(t.Elem()) {
			s.Kind, s.Note = model.ByteArray, fmt.Sprintf("Exactly %d bytes, as base64.", s.Length)
		} else {
			s.Kind = model.Array
			s.Elem = a.shape(t.Elem())
		}
	case *types.Map:
		a.mapShape(s, t)
	default:
		return false
	}
	return true
}

func (a *analyzer) mapShape(s *model.Shape, t *types.Map) {
	s.Kind = model.Map
	switch key := a.shape(t.Key()); key.Kind {
	case model.Enum: // keys are data: a newer server may know more of them
		s.Key = &model.Shape{Kind: model.String, Type: key.Type}
		s.Note = "Keys: " + listed(key.Values) + "."
	case model.Constants:
		s.Key, s.Note = key, "Keys: "+listed(constantNames(key.Constants))+"."
	case model.Int:
		s.Key, s.Note = key, "Keys are integers."
	case model.String, model.Text, model.Time, model.Bool, model.Any:
		s.Key = key
	default:
		a.block(s, "a key of type %s cannot be a JSON name", spell(t.Key()))
		return
	}
	s.Elem = a.shape(t.Elem())
}

// readerMethods are those of the reader that argconv makes.
var readerMethods = []string{
	"Read([]byte)(int,error)", "ReadAt([]byte,int64)(int,error)", "ReadByte()(byte,error)", "ReadRune()(rune,int,error)", "UnreadByte()(error)",
	"UnreadRune()(error)", "Seek(int64,int)(int64,error)", "WriteTo(io.Writer)(int64,error)", "Close()(error)",
}

func (a *analyzer) interfaceShape(s *model.Shape, t types.Type) bool {
	methods, ok := t.Underlying().(*types.Interface)
	switch {
	case !ok:
		return false
	case methods.Empty():
		s.Kind = model.Any
	case isReader(methods):
		s.Kind = model.Reader
	default:
		return a.unionShape(s, t)
	}
	return true
}

func isReader(methods *types.Interface) bool {
	for function := range methods.Methods() {
		if !slices.Contains(readerMethods, outline(function)) {
			return false
		}
	}
	return readsBytes(methods) || hasMethod(methods, "ReadAt")
}

func readsBytes(t types.Type) bool {
	read, _ := method(t, "Read")
	return read != nil && outline(read) == readerMethods[0]
}
