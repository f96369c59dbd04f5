package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
	"github.com/google/jsonschema-go/jsonschema"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/argconv"
)

var sixArguments = []byte(`{"Bucket":"acme-reports","Key":"finance/2026/q3.csv","Range":"bytes=0-1023",` +
	`"IfModifiedSince":"2026-09-01T08:09:10Z","PartNumber":1,"ChecksumMode":"ENABLED"}`)

type fake struct {
	object *s3.GetObjectOutput
	page   *s3.ListObjectsV2Output
}

func (f fake) GetObject(context.Context, *s3.GetObjectInput, ...func(*s3.Options)) (*s3.GetObjectOutput, error) {
	return f.object, nil
}

func (f fake) ListObjectsV2(context.Context, *s3.ListObjectsV2Input, ...func(*s3.Options)) (*s3.ListObjectsV2Output, error) {
	return f.page, nil
}

func (fake) DeleteObjects(context.Context, *s3.DeleteObjectsInput, ...func(*s3.Options)) (*s3.DeleteObjectsOutput, error) {
	return &s3.DeleteObjectsOutput{}, nil
}

func caller(b *testing.B, options runtime.Options, client fake, name string, arguments []byte) func() {
	session := newRegistry(b, options, New(client)).NewSession()
	return func() {
		result, err := session.Call(context.Background(), runtime.Call{ID: "1", Name: name, Arguments: arguments})
		if check(b, err); result.IsError {
			check(b, errors.New(result.Content))
		}
	}
}

func BenchmarkConvert(b *testing.B) {
	var run runtime.Run // kept, so that the input is built on the heap as in a real call
	beside(b, func() {
		_, err := argconv.Convert(sixArguments, argconv.Options{}, func(d *argconv.Decoder) { run = convertGetObject(d, nil, struct{}{}) })
		check(b, err)
	}, func() {
		check(b, json.Unmarshal(sixArguments, new(s3.GetObjectInput)))
	})
	if run == nil {
		b.Fatal("nothing was converted")
	}
}

// The peer takes the MCP SDK's steps for a typed tool, on encoding/json, and does not validate the result.
func BenchmarkCall(b *testing.B) {
	client := fake{object: &s3.GetObjectOutput{
		ContentLength: new(int64(1024)), ContentType: new("text/csv"), ETag: new(`"d8c2eafd90c266e19ab9dcacc479f8af"`),
		LastModified: new(time.Date(2026, 9, 2, 0, 0, 0, 0, time.UTC)),
	}}
	var schema jsonschema.Schema
	check(b, json.Unmarshal(newRegistry(b, runtime.Options{}, New(client)).Search("s3_get_object", 1)[0].InputSchema, &schema))
	resolved, err := schema.Resolve(nil)
	check(b, err)

	beside(b, caller(b, runtime.Options{}, client, "s3_get_object", sixArguments), func() {
		arguments := map[string]any{}
		check(b, json.Unmarshal(sixArguments, &arguments))
		check(b, resolved.ApplyDefaults(&arguments))
		check(b, resolved.Validate(&arguments))
		validated, err := json.Marshal(arguments)
		check(b, err)
		input := new(s3.GetObjectInput)
		check(b, json.Unmarshal(validated, input))
		output, _ := client.GetObject(context.Background(), input)
		_, err = json.Marshal(output)
		check(b, err)
	})
}

func pageOf(objects int) fake {
	page := &s3.ListObjectsV2Output{NextContinuationToken: new("next")}
	for i := range objects {
		page.Contents = append(page.Contents, types.Object{
			Key: new(fmt.Sprintf("finance/2026/%06d.csv", i)), ETag: new(`"d8c2eafd90c266e19ab9dcacc479f8af"`), Size: new(int64(1024)),
			LastModified: new(time.Date(2026, 9, 2, 0, 0, 0, 0, time.UTC)), StorageClass: types.ObjectStorageClassStandard,
		})
	}
	return fake{page: page}
}

func BenchmarkTenfoldArguments(b *testing.B) {
	tenfold(b, 1000, func(keys int) func() {
		objects := strings.Repeat(`{"Key":"finance/2026/q3.csv"},`, keys)
		return caller(b, runtime.Options{}, fake{}, "s3_delete_objects", []byte(`{"Bucket":"b","Delete":{"Objects":[`+objects[:len(objects)-1]+`]}}`))
	})
}

func BenchmarkTenfoldResult(b *testing.B) {
	for name, budget := range map[string]func(objects int) int{
		"whole": func(int) int { return 16 << 20 },
		"half":  func(objects int) int { return 80 * objects },
	} {
		b.Run(name, func(b *testing.B) {
			tenfold(b, 500, func(objects int) func() {
				return caller(b, runtime.Options{MaxResultBytes: budget(objects)}, pageOf(objects), "s3_list_objects_v2", []byte(`{"Bucket":"b"}`))
			})
		})
	}
}

func BenchmarkTenfoldSecrets(b *testing.B) {
	tenfold(b, 100, func(n int) func() {
		secrets := make([]string, n)
		for i := range secrets {
			secrets[i] = fmt.Sprintf("%x-token", uint64(i+1)*0x9e3779b97f4a7c15)
		}
		return caller(b, runtime.Options{Secrets: secrets}, pageOf(300), "s3_list_objects_v2", []byte(`{"Bucket":"b"}`))
	})
}
