package openaitools_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/tidwall/gjson"

	"github.com/hookgen/hookgen/adapters/internal/ledger"
	"github.com/hookgen/hookgen/adapters/openaitools"
	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/runtime"
)

func withOptional(property string) []byte {
	return []byte(`{"type":"object","properties":{"p":` + property + `}}`)
}

var strictForms = map[string]string{
	`{"type":"string","format":"date-time"}`:                      `{"type":["string","null"],"format":"date-time"}`,
	`{"type":"string","format":"uri","contentEncoding":"base64"}`: `{"type":["string","null"]}`,
	`{"type":"integer","enum":[7205759403792793601],"minimum":0}`: `{"type":["integer","null"],"enum":[7205759403792793601,null],"minimum":0}`,
	`{"type":"string","const":"a"}`:                               `{"type":["string","null"],"enum":["a",null]}`,
	`{"type":["string","null"]}`:                                  `{"type":["string","null"]}`,
	`{"anyOf":[{"type":"string"},{"type":"number"}]}`:             `{"anyOf":[{"type":"string"},{"type":"number"},{"type":"null"}]}`,
	`{"type":"array","items":{"type":"object","properties":{}}}`:  `{"type":["array","null"],"items":{"type":"object","properties":{},"required":[],"additionalProperties":false}}`,
	`{"type":"object","required":["z"],"minProperties":1,"properties":{"z":{"type":"string"},"a":{"type":"string"}}}`: `{"type":["object","null"],` +
		`"properties":{"z":{"type":"string"},"a":{"type":["string","null"]}},"required":["z","a"],"additionalProperties":false}`,
}

func TestStrictSchema(t *testing.T) {
	for property, want := range strictForms {
		strict, err := openaitools.StrictSchema(withOptional(property))
		if got := gjson.GetBytes(strict, "properties.p").Raw; err != nil || got != want {
			t.Errorf("%s:\n got %s, %v\nwant %s", property, got, err, want)
		}
	}
}

func TestNoStrictForm(t *testing.T) {
	deep := `{"type":"string"}`
	for range 10 {
		deep = string(withOptional(deep))
	}
	for property, want := range map[string]string{
		`{"type":"object","additionalProperties":{"type":"string"}}`:     "arguments.p is a map",
		`{"type":"array","items":{"type":"object"}}`:                     "arguments.p[] is a map",
		`{"type":[],"anyOf":[]}`:                                         "arguments.p has no type",
		`{"type":"array"}`:                                               "arguments.p[] has no type",
		`{"description":"Any JSON."}`:                                    "arguments.p has no type",
		`{"type":"string","oneOf":[]}`:                                   "oneOf",
		`{"type":"integer","enum":[` + strings.Repeat("1,", 999) + `1]}`: "1001 enum values",
		deep: "more than 10 objects deep",
	} {
		if _, err := openaitools.StrictSchema(withOptional(property)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.80s: got %v, want %s", property, err, want)
		}
	}
}

func TestStrictFormsOfS3(t *testing.T) {
	registry, err := runtime.NewRegistry(runtime.Options{}, s3tools.New(new(s3.Client), s3tools.Pinned{Bucket: "demo"}))
	if err != nil {
		t.Fatal(err)
	}
	for _, definition := range registry.Definitions() {
		strict, err := openaitools.StrictSchema(definition.InputSchema)
		if err == nil {
			err = checkStrict(gjson.ParseBytes(strict))
		}
		if hasMap := gjson.GetBytes(definition.InputSchema, "properties.Metadata").Exists(); (err != nil) != hasMap {
			t.Errorf("%s: %v", definition.Name, err)
		}
	}
}

func TestStrictNullsAreAbsent(t *testing.T) {
	bank := new(ledger.Bank)
	registry, err := runtime.NewRegistry(runtime.Options{}, ledger.New(bank).Edit(func(d *runtime.Definition) bool {
		d.NeedsApproval = false
		return true
	}))
	if err != nil {
		t.Fatal(err)
	}
	arguments := json.RawMessage(`{"to":1,"cents":5,"speed":null,"memo":null,"pin":null}`)
	result, err := registry.NewSession().Call(t.Context(), runtime.Call{Name: "bank_pay", Arguments: arguments})
	if got := bank.Payments(); err != nil || len(got) != 1 || got[0] != (ledger.Payment{To: 1, Cents: 5}) {
		t.Errorf("payments = %v after %v, %v", got, result, err)
	}
}

func FuzzStrictSchema(f *testing.F) {
	for property := range strictForms {
		f.Add(withOptional(property))
	}
	f.Fuzz(func(t *testing.T, schema []byte) {
		strict, err := openaitools.StrictSchema(schema)
		if err != nil || !utf8.Valid(schema) { // a registry takes only UTF-8
			return
		}
		if again, err := openaitools.StrictSchema(strict); err != nil || string(again) != string(strict) {
			t.Errorf("the strict form %s has another: %s, %v", strict, again, err)
		}
	})
}
