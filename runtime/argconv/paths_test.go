package argconv_test

import (
	"encoding/json"
	"testing"

	"github.com/hookgen/hookgen/runtime/argconv"
)

func TestPathPartRefusesOnlyWhatClimbsOut(t *testing.T) {
	for value, climbs := range map[string]bool{
		"a/b.csv": false, "a/../b": false, "a..b": false, "...": false, "see ../docs": false, "100%": false, "": false,
		"..": true, "../other/k": true, "/../other": true, "a/../../b": true, "a//./../..": true, `..\x`: true,
		"%2e%2E/other": true, "..%2fother": true, "%252e%252e%252fother": true, "..?x=": true, "..;/other": true,
		"a%2fb/../../other": true, `a\b/%2e%2e/%2e%2e`: true,
	} {
		raw, _ := json.Marshal(map[string]string{"key": value})
		var got string
		_, err := argconv.Convert(raw, argconv.Options{}, func(d *argconv.Decoder) {
			for range d.Fields(&argconv.Fields{Required: []string{"key"}}) {
				argconv.PathPart(d, &got)
			}
		})
		if (err != nil) != climbs || got != value {
			t.Errorf("%q gave %q and %v", value, got, err)
		}
	}
}
