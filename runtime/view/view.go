// Package view lets generated code tell the result encoder what only a client's source shows.
// Other programs have no need of it.
package view

import (
	"encoding/json"
	"reflect"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/runtime/internal/encode"
)

// A View says how to show one type in results.
type View = encode.View

// As shows a T as what show returns.
func As[T any](show func(T) any) View {
	return encode.As(reflect.TypeFor[T](), untyped(show))
}

// Member shows a T inside a union as an object with the one member name.
func Member[T any](name string, show func(T) any) View {
	return encode.Member(reflect.TypeFor[T](), name, untyped(show))
}

// Names shows integer constants by name, a zero that has none as nil, and other values as numbers.
func Names[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64](byName map[string]T) View {
	byValue := make(map[T]string, len(byName))
	for name, value := range byName {
		byValue[value] = name
	}
	return As(func(v T) any {
		if name, ok := byValue[v]; ok {
			return name
		}
		if v == 0 { // unset
			return nil
		}
		if v < 0 {
			return int64(v)
		}
		return uint64(v)
	})
}

// Only shows, of a struct field of type T or *T, just the named fields that are not zero.
// With none named, the field is left out.
func Only[T any](fields ...string) View { return encode.Only(reflect.TypeFor[T](), fields) }

// If returns value when it is valid, else nil.
func If[T any](valid bool, value T) any {
	if !valid {
		return nil
	}
	return value
}

// Try returns value, or a note in its place when there is an error.
func Try[T any](value T, err error) any {
	if err != nil {
		return marker.Cut("cannot be shown: " + err.Error())
	}
	return value
}

// JSON is [Try] for a method that returns JSON text.
func JSON(data []byte, err error) any { return Try(json.RawMessage(data), err) }

func untyped[T any](show func(T) any) func(reflect.Value) any {
	return func(v reflect.Value) any { return show(v.Interface().(T)) }
}
