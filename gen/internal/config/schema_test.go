package config

import (
	"bytes"
	"os"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v3"
)

const schemaFile = "../../../docs/hookgen.schema.json"

func TestSchemaFileIsCurrent(t *testing.T) {
	want, err := Schema()
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(schemaFile); err != nil || !bytes.Equal(got, want) {
		t.Errorf("run: go tool hookgen schema > docs/hookgen.schema.json (%v)", err)
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	schema, err := jsonschema.NewCompiler().Compile(schemaFile)
	if err != nil {
		t.Fatal(err)
	}
	s3, err := os.ReadFile("../../../generated/s3/hookgen.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for text, valid := range map[string]bool{
		string(s3): true,
		minimal + "read_only: true\napproval: [Put]\ntypes: {a.B: {json: [string]}}\n": true,
		"client: a.B\n":                            false,
		minimal + "pined_arguments: [A]\n":         false,
		minimal + "read_only: Get\n":               false,
		minimal + "schema_budget: 0\n":             false,
		minimal + "methods: {Get: {keyword: a}}\n": false,
	} {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		_, problems := Parse(DefaultName, []byte(text), nil)
		if err := schema.Validate(document); (err == nil) != valid || (len(problems) == 0) != valid {
			t.Errorf("%q: the schema says %v, and the reader %v", text, err, problems)
		}
	}
}
