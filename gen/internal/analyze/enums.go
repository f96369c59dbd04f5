package analyze

import (
	"cmp"
	"fmt"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/internal/names"
)

const (
	// An enum with more values is open: listing them would cost more than it helps.
	mostEnumValues = 40
	examples       = 5
)

// constantsOf returns a type's exported constants in the order of the source, one for each value.
func (a *analyzer) constantsOf(t types.Type) []*types.Const {
	name := typeName(types.Unalias(t))
	if name == nil || name.Pkg() == nil || !isBasic(t, types.IsString|types.IsInteger) {
		return nil
	}
	if a.constants[name.Pkg()] == nil {
		a.constants[name.Pkg()] = a.indexConstants(name.Pkg())
	}
	return a.constants[name.Pkg()][name]
}

func (a *analyzer) indexConstants(pkg *types.Package) map[*types.TypeName][]*types.Const {
	index := map[*types.TypeName][]*types.Const{}
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && c.Exported() && c.Val().Kind() != constant.Unknown {
			of := typeName(types.Unalias(c.Type()))
			index[of] = append(index[of], c)
		}
	}
	for of, constants := range index {
		slices.SortFunc(constants, func(x, y *types.Const) int { return inSourceOrder(a.program.Position(x), a.program.Position(y)) })
		seen := map[string]bool{}
		index[of] = slices.DeleteFunc(constants, func(c *types.Const) bool {
			repeated := seen[c.Val().ExactString()]
			seen[c.Val().ExactString()] = true
			return repeated
		})
	}
	return index
}

// inSourceOrder compares positions. A token.Pos depends on which file happened to be parsed first.
func inSourceOrder(x, y token.Position) int {
	return cmp.Or(cmp.Compare(x.Filename, y.Filename), cmp.Compare(x.Offset, y.Offset))
}

func (a *analyzer) enumShape(s *model.Shape, t types.Type) bool {
	constants := a.constantsOf(t)
	if len(constants) == 0 {
		return false
	}
	if !isBasic(t, types.IsString) {
		return a.integerEnumShape(s, t, constants)
	}
	var values []string
	for _, c := range constants {
		if value := constant.StringVal(c.Val()); value != "" { // "" means unset
			values = append(values, value)
		}
	}
	switch {
	case len(values) == 0:
		return false
	case a.isOpen(t, len(values)) || s.Nameless:
		s.Kind, s.Note = model.String, "For example "+examplesOf(values)+"."
	default:
		s.Kind, s.Values = model.Enum, values
	}
	return true
}

// isOpen reports whether a type's constants are only some of its values.
func (a *analyzer) isOpen(t types.Type, count int) bool {
	name := typeName(types.Unalias(t))
	for _, open := range a.config.OpenEnums {
		if pkg, bare := open.Split(); bare == name.Name() && (pkg == "" || pkg == name.Pkg().Name() || pkg == name.Pkg().Path()) {
			a.matched[open] = true
			return true
		}
	}
	switch {
	case count > mostEnumValues:
		return true
	case hasMethod(t, "Values") || hasMethod(t, "EnumDescriptor") || hasLine(a.program.Doc(name), "+enum"):
		return false
	}
	// Where a package marks its enums, as Kubernetes does, the unmarked types are open.
	return count == 1 || a.program.Marks(name.Pkg(), "+enum")
}

func (a *analyzer) integerEnumShape(s *model.Shape, t types.Type, constants []*types.Const) bool {
	if named := a.namedIntegers(t); named != nil {
		s.Kind, s.Constants = model.Constants, named
		return true
	}
	if a.decodesItself(t, "UnmarshalText") || a.decodesItself(t, "UnmarshalJSON") {
		return false
	}
	var pairs []string
	for _, c := range constants {
		pairs = append(pairs, fmt.Sprintf("%s (%s)", c.Val(), c.Name()))
	}
	s.Note = "For example " + examplesOf(pairs) + "."
	return a.basicShape(s, t)
}

// namedIntegers returns the names by which a model reads and writes an integer enum, or nil for any other type.
func (a *analyzer) namedIntegers(t types.Type) []model.Constant {
	constants := a.constantsOf(t)
	isProto := hasMethod(t, "EnumDescriptor")
	if _, err := a.nameable(t); err != nil || len(constants) == 0 || !isBasic(t, types.IsInteger) || !a.visible(constants[0]) || a.isOpen(t, len(constants)) {
		return nil
	}
	if !isProto && (a.areFlagsOrUnits(constants) || a.decodesItself(t, "UnmarshalText") || a.decodesItself(t, "UnmarshalJSON")) {
		return nil
	}
	named := make([]model.Constant, len(constants))
	for i, c := range constants {
		named[i] = model.Constant{Name: c.Name(), Ref: model.Ref{Package: c.Pkg(), Name: c.Name()}}
		if isProto {
			named[i].Name = protoValueName(typeName(types.Unalias(t)).Name(), c.Name())
		}
	}
	return named
}

// protoValueName undoes protoc's prefix: the enum's name, or for a nested enum its message's.
func protoValueName(enum, value string) string {
	if name, ok := strings.CutPrefix(value, enum+"_"); ok {
		return name
	}
	return strings.TrimPrefix(value, enum[:strings.LastIndex(enum, "_")+1])
}

// areFlagsOrUnits recognises constants that are meant to be added up or multiplied.
func (a *analyzer) areFlagsOrUnits(constants []*types.Const) bool {
	var sizes []uint64
	for _, c := range constants {
		size, positive := constant.Uint64Val(c.Val())
		if a.program.Computed(c) {
			return true
		}
		if positive && size > 0 {
			sizes = append(sizes, size)
		}
	}
	slices.Sort(sizes)
	for i := 1; i < len(sizes); i++ {
		if sizes[i]%sizes[i-1] != 0 {
			return false
		}
	}
	return len(sizes) > 2 || len(sizes) == 2 && sizes[1] >= 1000*sizes[0]
}

func constantNames(constants []model.Constant) []string {
	var list []string
	for _, c := range constants {
		list = append(list, c.Name)
	}
	return list
}

// examplesOf picks the first values, which stay the same when an upgrade adds more.
func examplesOf(values []string) string {
	if len(values) <= 2*examples {
		return listed(values)
	}
	return listed(values[:examples])
}

func listed(words []string) string { return strings.Join(words, ", ") }

func hasLine(comment string, wanted ...string) bool {
	for line := range strings.Lines(comment) {
		if slices.Contains(wanted, strings.TrimSpace(line)) {
			return true
		}
	}
	return false
}

func sameName(x, y string) bool { return names.Fold(x) == names.Fold(y) }
