package argconv_test

import (
	"fmt"
	"time"

	"github.com/hookgen/hookgen/runtime/argconv"
)

// A generated converter has this form.
func Example() {
	var input struct {
		MaxKeys int32
		Since   time.Time
	}
	fields := argconv.Fields{Required: []string{"MaxKeys"}, Optional: []string{"Since"}}
	read := func(d *argconv.Decoder) {
		for name := range d.Fields(&fields) {
			switch name {
			case "MaxKeys":
				argconv.Int(d, &input.MaxKeys)
			case "Since":
				argconv.Time(d, &input.Since)
			}
		}
	}

	_, err := argconv.Convert([]byte(`{"max_keys": "25", "Since": "2026-09-01"}`), argconv.Options{}, read)
	fmt.Println(input.MaxKeys, input.Since, err)
	_, err = argconv.Convert([]byte(`{"Since": "yesterday"}`), argconv.Options{}, read)
	fmt.Println(err)
	// Output:
	// 25 2026-09-01 00:00:00 +0000 UTC <nil>
	// invalid arguments; nothing was run:
	// - Since: got "yesterday"; expected a real date in ISO 8601, such as "2026-09-01" or "2026-09-01T08:09:10Z"
	// - MaxKeys: is required; give a whole number from -2147483648 to 2147483647, such as 25
}
