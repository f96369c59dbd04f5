//go:build corpus

package calls_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"
	goredis "github.com/redis/go-redis/v9"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// This file compares JSON with Go values by reflection. It shares no code with the generator.

// arrived says how the parameters of a call differ from its arguments: each must be there, and nothing else set.
func (r *recording) arrived(arguments map[string]any) error {
	if !r.called {
		return errors.New("the client was not called")
	}
	rest := maps.Clone(arguments)
	var structs []reflect.Value
	for i, value := range r.values {
		if _, isContext := value.(context.Context); isContext {
			continue
		}
		param := reflect.ValueOf(&r.values[i]).Elem()
		name := r.names[i]
		if inner := reflect.Indirect(param.Elem()); inner.Kind() == reflect.Struct && inner.FieldByNameFunc(func(field string) bool { return strings.EqualFold(field, name) }).IsValid() {
			if _, nested := rest[name].(map[string]any); !nested { // the argument is the field of that name
				name = ""
			}
		}
		if given, err := take(rest, name, param); err != nil {
			return err
		} else if !given && param.Elem().IsValid() {
			structs = append(structs, param.Elem())
		}
	}
	for _, param := range structs {
		if inner := reflect.Indirect(param); inner.Kind() == reflect.Struct {
			if err := takeFields(rest, inner); err != nil {
				return err
			}
		} else if !param.IsZero() {
			return fmt.Errorf("%v was set without being given", param)
		}
	}
	return nothingLeft(rest)
}

func nothingLeft(rest map[string]any) error {
	if len(rest) > 0 {
		return fmt.Errorf("%v did not arrive", slices.Collect(maps.Keys(rest)))
	}
	return nil
}

// take compares the member with a name, or its text twin, and removes it.
func take(members map[string]any, name string, v reflect.Value) (given bool, err error) {
	for _, key := range []string{name, name + "Text", name + "_text"} {
		want, ok := members[key]
		if text, isText := want.(string); key != name {
			_, isReader := v.Interface().(io.Reader)
			if ok = isText && (isReader || isBytes(v)); ok {
				want = base64.StdEncoding.EncodeToString([]byte(text))
			}
		}
		if ok {
			delete(members, key)
			if err := equal(want, v); err != nil {
				return true, fmt.Errorf("%s: %w", key, err)
			}
			return true, nil
		}
	}
	return false, nil
}

func isBytes(v reflect.Value) bool {
	for v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	return v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8
}

func takeFields(members map[string]any, v reflect.Value) error {
	for field, value := range v.Fields() {
		if !field.IsExported() {
			continue
		}
		var given bool
		for _, tag := range []string{field.Tag.Get("json"), field.Tag.Get("url"), field.Tag.Get("protobuf_oneof"), field.Name} {
			if name, _, _ := strings.Cut(tag, ","); !given && name != "" && name != "-" {
				var err error
				if given, err = take(members, name, value); err != nil {
					return err
				}
			}
		}
		switch inner := reflect.Indirect(value); {
		case given:
		case field.Anonymous && inner.Kind() == reflect.Struct:
			if err := takeFields(members, inner); err != nil {
				return err
			}
		case !value.IsZero():
			return fmt.Errorf("%s was set without being given", field.Name)
		}
	}
	return nil
}

func equal(want any, v reflect.Value) error {
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface || v.Kind() == reflect.Slice || v.Kind() == reflect.Map) && v.IsNil() {
		return fmt.Errorf("got nil, want %v", want)
	}
	if got, ok := wireForm(want, v); ok {
		if fmt.Sprint(got) != fmt.Sprint(want) {
			return fmt.Errorf("got %v, want %v", got, want)
		}
		return nil
	}
	members, isObject := want.(map[string]any)
	switch v.Kind() {
	case reflect.Pointer:
		return equal(want, v.Elem())
	case reflect.Interface:
		if v.Type().NumMethod() == 0 {
			return equal(want, v.Elem())
		}
		return equalMember(members, v.Elem().Elem())
	case reflect.Slice, reflect.Array:
		items, _ := want.([]any)
		if len(items) != v.Len() {
			return fmt.Errorf("got %v, want %v", v, want)
		}
		var faults []error
		for i, item := range items {
			faults = append(faults, equal(item, v.Index(i)))
		}
		return errors.Join(faults...)
	case reflect.Map:
		rest := maps.Clone(members)
		for key, value := range v.Seq2() {
			if given, err := take(rest, fmt.Sprint(key), value); err != nil || !given {
				return errors.Join(err, fmt.Errorf("at key %v", key))
			}
		}
		return nothingLeft(rest)
	case reflect.Struct:
		if valid := v.FieldByName("Valid"); !isObject && valid.IsValid() && valid.Bool() {
			return equal(want, v.Field(0))
		}
		if !isObject && v.NumField() == 1 {
			return equal(want, v.Field(0))
		}
		rest := maps.Clone(members)
		if err := takeFields(rest, v); err != nil || !isObject {
			return errors.Join(err, fmt.Errorf("in %s", v.Type()))
		}
		return nothingLeft(rest)
	}
	return fmt.Errorf("cannot compare %s", v.Type())
}

func equalMember(members map[string]any, tagged reflect.Value) error {
	for name, want := range members {
		if strings.HasSuffix(strings.ToLower(tagged.Type().Name()), strings.ToLower(strings.ReplaceAll(name, "_", ""))) ||
			strings.Contains(tagged.Type().Field(0).Tag.Get("protobuf"), ",name="+name+",") {
			return equal(want, tagged.Field(0))
		}
	}
	return fmt.Errorf("got the member %s, want %v", tagged.Type(), members)
}

// wireForm spells a value that is not compared by its structure, as the JSON of it would be spelled.
func wireForm(want any, v reflect.Value) (any, bool) {
	text, isText := want.(string)
	switch got := v.Interface().(type) {
	case time.Time:
		for _, layout := range []string{time.RFC3339, "2006-01-02T15:04:05", time.DateOnly} {
			if instant, err := time.Parse(layout, text); err == nil && instant.Equal(got) {
				return text, true
			}
		}
		return got, true
	case time.Duration:
		return got, true
	case *timestamppb.Timestamp:
		return wireForm(want, reflect.ValueOf(got.AsTime()))
	case *durationpb.Duration:
		return got.AsDuration(), true
	case metav1.Time, *metav1.Time, metav1.MicroTime, *metav1.MicroTime:
		return nil, false
	case io.Reader:
		data, _ := io.ReadAll(got)
		return base64.StdEncoding.EncodeToString(data), true
	case interface{ MarshalSmithyDocument() ([]byte, error) }:
		return parsed(got.MarshalSmithyDocument())
	case interface{ AsMap() map[string]any }:
		return parsed(json.Marshal(got.AsMap()))
	case json.RawMessage:
		return parsed(got, nil)
	case json.Marshaler:
		if strings.HasPrefix(reflect.Indirect(v).Type().PkgPath(), "k8s.io/apimachinery") {
			return parsed(got.MarshalJSON())
		}
	}
	switch {
	case v.Kind() == reflect.Slice && isBytes(v):
		return base64.StdEncoding.EncodeToString(v.Bytes()), true
	case v.Kind() == reflect.String:
		return v.String(), true
	case v.Kind() == reflect.Bool:
		return v.Bool(), true
	case v.CanFloat():
		return v.Float(), true
	case (v.CanInt() || v.CanUint()) && isText && v.Type().PkgPath() != "":
		return constantName(text, v), true
	case v.CanInt():
		return v.Int(), true
	case v.CanUint():
		return v.Uint(), true
	}
	return nil, false
}

func parsed(data []byte, err error) (value any, ok bool) {
	decoder := json.NewDecoder(strings.NewReader(string(data)))
	decoder.UseNumber()
	if err = errors.Join(err, decoder.Decode(&value)); err != nil {
		return err, true
	}
	return value, true
}

// constantName finds an integer constant's name in constants, or else by its String method.
func constantName(want string, v reflect.Value) string {
	got := fmt.Sprint(v.Interface())
	if constants[want] == v.Interface() || strings.EqualFold(strings.ReplaceAll(got, ".", ""), want) {
		return want
	}
	return got
}

var constants = map[string]any{
	"Diff": github.Diff, "Patch": github.Patch, "Invalid": goredis.Invalid,
	"FTRerankDefault": goredis.FTRerankDefault, "FTRerankDisabled": goredis.FTRerankDisabled, "FTRerankEnabled": goredis.FTRerankEnabled,
}
