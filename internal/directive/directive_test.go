package directive

import (
	"fmt"
	"testing"
)

func TestParse(t *testing.T) {
	t.Setenv("TOOLS", "tools.yaml")
	for line, want := range map[string]string{
		"//go:generate hookgen\r\n":                                                 "[] true",
		"//go:generate\t../bin/hookgen -config $TOOLS":                              `["-config" "tools.yaml"] true`,
		`//go:generate go tool hookgen -allowed-methods "Get, Put"`:                 `["-allowed-methods" "Get, Put"] true`,
		"//go:generate go run -mod=mod github.com/hookgen/hookgen/cmd/hookgen@v1.0": "[] true",
		"//go:generate mockgen -package hookgen":                                    "[] false",
		"//go:generate go tool mockgen -package hookgen":                            "[] false",
		"// go:generate hookgen":                                                    "[] false",
		"//go:generated hookgen":                                                    "[] false",
		"//go:generate":                                                             "[] false",
	} {
		args, ok := parse(line)
		if got := fmt.Sprintf("%q %v", args, ok); got != want {
			t.Errorf("%q: got %s; want %s", line, got, want)
		}
	}
}
