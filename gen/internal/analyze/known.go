package analyze

import (
	"cmp"
	"go/types"
	"path"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/load"
	"github.com/hookgen/hookgen/gen/internal/model"
)

// A known type is one that no rule of shape or convention covers. The config's types add rows.
type known struct {
	// name is qualified, and may hold a * for one element of the path.
	name string
	kind model.Kind
	// from is a function. Without a package, it stands beside the type.
	from        load.Ref
	to          string
	toJSON      bool   // what to returns is JSON text
	label       string // names what to returns
	json        []string
	fields      bool
	omit        bool
	alone       []string // the fields to show of an omitted type when it is all that a method returns
	description string
	// at is where the config has the row.
	at config.Name
}

const wellKnownProto = "google.golang.org/protobuf/types/known/"

var builtIn = []known{
	{name: "time.Time", kind: model.Time},
	{name: "time.Duration", kind: model.Duration},
	{name: "encoding/json.RawMessage", kind: model.Raw},
	{name: "net/url.URL", from: load.Ref{Name: "Parse"}, to: "String", description: "A URL."},
	{name: "net/http.Response", omit: true, alone: []string{"StatusCode", "Body"}},
	{name: "database/sql.Result", to: "RowsAffected", label: "rows_affected"},

	{name: "github.com/aws/smithy-go/middleware.Metadata", omit: true},
	{name: "github.com/aws/aws-sdk-go-v2/service/*/document.Interface", from: load.Ref{Name: "NewLazyDocument"}, to: "MarshalSmithyDocument", toJSON: true},

	{name: wellKnownProto + "timestamppb.Timestamp", from: load.Ref{Name: "New"}, to: "AsTime"},
	{name: wellKnownProto + "durationpb.Duration", from: load.Ref{Name: "New"}, to: "AsDuration"},
	{name: wellKnownProto + "structpb.Struct", from: load.Ref{Name: "NewStruct"}, to: "AsMap"},
	{name: wellKnownProto + "structpb.ListValue", from: load.Ref{Name: "NewList"}, to: "AsSlice"},
	{name: wellKnownProto + "structpb.Value", from: load.Ref{Name: "NewValue"}, to: "AsInterface"},

	{name: "k8s.io/apimachinery/pkg/api/resource.Quantity", json: []string{"string"}, description: "A quantity such as 500m or 2Gi."},
	{name: "k8s.io/apimachinery/pkg/util/intstr.IntOrString", json: []string{"integer", "string"}},
	{name: "k8s.io/apimachinery/pkg/apis/meta/v1.FieldsV1", json: []string{"object"}},
	{name: "k8s.io/apimachinery/pkg/runtime.RawExtension", json: []string{"object"}},
}

// builtInMisses count for a client whose package declares or imports them.
var builtInMisses = []load.Ref{
	{Package: "database/sql", Name: "ErrNoRows"},
	{Package: "github.com/jackc/pgx/v5", Name: "ErrNoRows"},
	{Package: "github.com/redis/go-redis/v9", Name: "Nil"},
}

// conventions are the methods whose signatures rules look at.
var conventions = []string{"All", "Result", "UnmarshalJSON", "UnmarshalText", "WriteTo"}

func (a *analyzer) row(name load.Ref) *known {
	qualified := name.String()
	for i, row := range a.table {
		if matches, _ := path.Match(row.name, qualified); matches {
			return &a.table[i]
		}
	}
	return nil
}

// known returns the row for a type, looking at each alias on the way to it, and the name that matched.
func (a *analyzer) known(t types.Type) (*known, *types.TypeName) {
	for name := typeName(t); name != nil && name.Pkg() != nil; name = typeName(t) {
		if row := a.row(refOf(name)); row != nil {
			a.matched[row.at] = true
			return row, name
		}
		alias, ok := t.(*types.Alias)
		if !ok {
			break
		}
		t = alias.Rhs()
	}
	return nil, nil
}

func (k *known) maker(of load.Ref) load.Ref {
	return load.Ref{Package: cmp.Or(k.from.Package, of.Package), Name: k.from.Name}
}

// knownShape fills in a shape from its row, and reports whether the row says how.
func (a *analyzer) knownShape(s *model.Shape, t types.Type) bool {
	row, name := a.known(deref(t))
	if row == nil {
		return false
	}
	if row.from.Name != "" {
		return a.viaShape(s, t, row, name)
	}
	if isPointer(t) {
		return false
	}
	s.Note = row.description
	switch {
	case row.kind != model.Unfillable:
		s.Kind = row.kind
	case row.json != nil && hasMethod(t, "UnmarshalJSON"):
		a.jsonShape(s, t)
		s.JSONTypes = row.json
	case row.json != nil:
		a.problemf(row.at, "json needs a type with an UnmarshalJSON method, and %s has none; use from instead", name.Name())
	}
	return s.Kind != model.Unfillable
}

func (a *analyzer) viaShape(s *model.Shape, t types.Type, row *known, name *types.TypeName) bool {
	from, _ := a.program.Lookup(row.maker(refOf(name))).(*types.Func)
	if from == nil {
		a.problemf(row.at, "from must name a function, and %s is none", row.maker(refOf(name)))
		return false
	}
	params, results := from.Signature().Params(), from.Signature().Results()
	canFail := results.Len() == 2 && isError(results.At(1).Type())
	if params.Len() != 1 || from.Signature().Variadic() || results.Len() != 1 && !canFail || !a.visible(from) ||
		!types.Identical(deref(results.At(0).Type()), deref(t)) || types.Identical(deref(params.At(0).Type()), deref(t)) {
		a.problemf(row.at, "from must be an exported function of one argument that returns %s, with or without an error; %s is %s", name.Name(), from.Name(), spell(from.Type()))
		return false
	}
	if !types.Identical(results.At(0).Type(), t) {
		if !isPointer(t) {
			a.block(s, "%s is held by value and %s makes a pointer", spell(t), from.Name())
		}
		return !isPointer(t)
	}
	s.Kind, s.From, s.CanFail, s.Note = model.Via, model.Ref{Package: from.Pkg(), Name: from.Name()}, canFail, row.description
	s.Elem = a.shape(params.At(0).Type())
	return true
}
