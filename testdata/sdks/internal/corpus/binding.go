package corpus

import (
	"sync"
	"testing"

	"github.com/hookgen/hookgen/internal/manifest"
	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/argconv"
)

var manifests sync.Map // by client name

// Binding returns a client's tools without their converters, which spares compiling them. They can
// be registered and searched, but not called.
func Binding(tb testing.TB, name string) runtime.Binding[struct{}, struct{}] {
	tb.Helper()
	data, ok := manifests.Load(name)
	if !ok {
		data, _ = manifests.LoadOrStore(name, Manifest(tb, name))
	}
	binding := runtime.Binding[struct{}, struct{}]{Manifest: data.([]byte), Methods: map[string]func(*argconv.Decoder, struct{}, struct{}) runtime.Run{}}
	parsed, err := manifest.Parse(binding.Manifest)
	must(tb, err)
	for _, tool := range parsed.Tools {
		binding.Methods[tool.Method] = func(*argconv.Decoder, struct{}, struct{}) runtime.Run {
			panic("corpus: " + tool.Name + " has no converter")
		}
	}
	return binding
}
