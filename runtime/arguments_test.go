package runtime_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"net/netip"
	"reflect"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/fixture"
	"github.com/hookgen/hookgen/runtime/internal/fixture/tools"
)

func generated(t testing.TB, options runtime.Options) (*runtime.Session, *fixture.Client) {
	client := new(fixture.Client)
	return newRegistry(t, options, tools.New(client, tools.Pinned{Bucket: "acme"})).NewSession(), client
}

// A depth is a place where the fixture takes Values.
type depth struct {
	format, path string
	find         func(fixture.Values) fixture.Values
}

var depths = []depth{
	{`%s`, "", func(v fixture.Values) fixture.Values { return v }},
	{`{"Children":[{},{"ByName":{"k":{"Child":%s}}}]}`, `Children[1].ByName["k"].Child.`, func(v fixture.Values) fixture.Values {
		return *v.Children[1].ByName["k"].Child
	}},
}

// recorder keeps the converted arguments of the last call.
func recorder(into *json.RawMessage) runtime.Options {
	return withHooks(runtime.Hook{AroundTool: func(ctx context.Context, call runtime.Invocation, next nextFunc) (runtime.Result, error) {
		*into = call.Arguments
		return next(ctx)
	}})
}

type values = fixture.Values

var accepted = map[string]values{
	`{"MaxKeys":"25","Quiet":"true","Ratio":" 2.5"}`:   {MaxKeys: new(int32(25)), Quiet: new(true), Ratio: new(2.5)},
	`{"Keys":"[\"a\"]","Owner":" {\"Name\":\"b\"} "}`:  {Keys: []string{"a"}, Owner: &fixture.Owner{Name: new("b")}},
	`"{\"Keys\":\"[1]\"}"`:                             {Keys: []string{"1"}},
	`{"Prefix":"[\"a\"]","Extra":"{}"}`:                {Prefix: new(`["a"]`), Extra: "{}"},
	`{"Prefix":2024,"Keys":[1.50,-1e3]}`:               {Prefix: new("2024"), Keys: []string{"1.50", "-1e3"}},
	`{"MaxKeys":5.0,"ID":1e2}`:                         {MaxKeys: new(int32(5)), ID: new(int64(100))},
	`{"MaxKeys":-2147483648,"ID":7205759403792793601}`: {MaxKeys: new(int32(math.MinInt32)), ID: new(int64(7205759403792793601))},
	`{"ID":"7205759403792793601.0"}`:                   {ID: new(int64(7205759403792793601))},
	`{"Extra":{"a":[7205759403792793601,18446744073709551615,0.5,true,null]}}`: {
		Extra: map[string]any{"a": []any{int64(7205759403792793601), uint64(math.MaxUint64), 0.5, true, nil}},
	},
	`{"Raw":{ "a": [7205759403792793601, 1.0] }}`:                             {Raw: []byte(`{"a":[7205759403792793601,1.0]}`)},
	`{"Prefix":null,"Keys":null,"Child":null,"Extra":null,"Data":null}`:       {},
	`{"Since":"","MaxKeys":"","Class":"","Wait":" ","Quiet":"","Address":""}`: {},
	`{"Keys":[],"Labels":{},"Prefix":"","MaxKeys":0,"Quiet":false,"Data":""}`: {
		Keys: []string{}, Labels: map[string]string{}, Prefix: new(""), MaxKeys: new(int32(0)), Quiet: new(false), Data: []byte{},
	},
	`{"max_keys":1,"PREFIX":"a"}`:                {MaxKeys: new(int32(1)), Prefix: new("a")},
	`{"maxKeys":1,"class":"glacier"}`:            {MaxKeys: new(int32(1)), Class: fixture.ClassGlacier},
	`{"Class":"deep-archive"}`:                   {Class: fixture.ClassDeep},
	`{"Labels":{"max_keys":"a","MaxKeys":"b"}}`:  {Labels: map[string]string{"max_keys": "a", "MaxKeys": "b"}},
	`{"Counts":{"-1":2},"Address":"192.0.2.1"}`:  {Counts: map[int]uint8{-1: 2}, Address: new(netip.MustParseAddr("192.0.2.1"))},
	`{"Wait":"1h30m"}`:                           {Wait: new(90 * time.Minute)},
	`{"Wait":"PT90S"}`:                           {Wait: new(90 * time.Second)},
	`{"Wait":"P1DT0.5H"}`:                        {Wait: new(24*time.Hour + 30*time.Minute)},
	`{"Wait":0}`:                                 {Wait: new(time.Duration(0))},
	`{"Data":"+/8="}`:                            {Data: []byte{0xfb, 0xff}},
	`{"Data":"-_8"}`:                             {Data: []byte{0xfb, 0xff}},
	`{"Data":"aGVs\r\nbG8=\n"}`:                  {Data: []byte("hello")},
	`{"data_text":"filetoupload"}`:               {Data: []byte("filetoupload")},
	`{"Data":null,"DataText":"\u00e9"}`:          {Data: []byte("é")},
	`{"Item":{"a":{"s":"x","L":null}}}`:          {Item: map[string]fixture.Attribute{"a": &fixture.AttributeMemberS{Value: "x"}}},
	"\r\n{ \"Prefix\" :\t\"a\\r\\nb\" }\r\n":     {Prefix: new("a\r\nb")},
	`{"Prefix":"[masked] *** [REDACTED] [cut]"}`: {Prefix: new("[masked] *** [REDACTED] [cut]")},
}

func TestSpellingsThatAreAccepted(t *testing.T) {
	for arguments, want := range accepted {
		for _, depth := range depths {
			var converted json.RawMessage
			plain, plainClient := generated(t, runtime.Options{})
			recording, client := generated(t, recorder(&converted))
			arguments := fmt.Sprintf(depth.format, arguments)
			wantOutcomes(t, step(t, plain, "put "+arguments), runtime.Succeeded)
			wantOutcomes(t, step(t, recording, "put "+arguments), runtime.Succeeded)
			wantOutcomes(t, step(t, recording, "put "+string(converted)), runtime.Succeeded)
			for _, input := range append(plainClient.Received, client.Received...) {
				if got := depth.find(input.Values); !reflect.DeepEqual(got, want) || *input.Bucket != "acme" || input.ACL != nil {
					t.Errorf("%s, understood as %s, gives %+v", arguments, converted, got)
				}
			}
		}
	}
}

func TestNoArguments(t *testing.T) {
	for _, arguments := range []string{``, `""`, " \n", `" "`, `null`, `"null"`, `{}`, `"{}"`} {
		session, client := generated(t, runtime.Options{})
		if result := call(t, session, "put", arguments); result.IsError || !reflect.DeepEqual(client.Received[0].Values, values{}) {
			t.Errorf("%q gives %s", arguments, result.Content)
		}
	}
}

func TestTimes(t *testing.T) {
	for text, want := range map[string]string{
		"2026-09-01":                "2026-09-01T00:00:00Z",
		"2026-09-01T08:09:10":       "2026-09-01T08:09:10Z",
		"2026-09-01 08:09":          "2026-09-01T08:09:00Z",
		"2026-09-01T08:09:10.5Z":    "2026-09-01T08:09:10.5Z",
		"2026-09-01t08:09:10,5z":    "2026-09-01T08:09:10.5Z",
		"2026-09-01T08:09:10+0200":  "2026-09-01T06:09:10Z",
		"2026-09-01T08:09:10+02":    "2026-09-01T06:09:10Z",
		"2026-09-01T08:09:10-02:30": "2026-09-01T10:39:10Z",
		"2026-09-01 08:09:10 UTC":   "2026-09-01T08:09:10Z",
		"20260901T080910Z":          "2026-09-01T08:09:10Z",
	} {
		for _, depth := range depths {
			session, client := generated(t, runtime.Options{})
			wantOutcomes(t, step(t, session, "put "+fmt.Sprintf(depth.format, `{"Since":"`+text+`"}`)), runtime.Succeeded)
			if got := depth.find(client.Received[0].Values).Since.UTC().Format(time.RFC3339Nano); got != want {
				t.Errorf("%s gives %s, want %s", text, got, want)
			}
		}
	}
}

func TestReaderIsSeekable(t *testing.T) {
	for _, arguments := range []string{`{"Body":"aGk="}`, `{"BodyText":"hi"}`} {
		session, client := generated(t, runtime.Options{})
		wantAll(t, call(t, session, "put", arguments).Content, `"BodyText":"hi"`)
		if size, err := client.Received[0].Body.(io.Seeker).Seek(0, io.SeekEnd); size != 2 || err != nil {
			t.Errorf("%s has size %d, %v", arguments, size, err)
		}
	}
}

// In what a message must say, @ stands for the path of the Values.
var refused = map[string][]string{
	`{"MaxKeys":5.5}`:                              {"@MaxKeys: got 5.5", "-2147483648 to 2147483647"},
	`{"MaxKeys":3000000000}`:                       {"@MaxKeys", "-2147483648 to 2147483647"},
	`{"ID":1e999999999}`:                           {"@ID", "9223372036854775807"},
	`{"ID":"1,000"}`:                               {"@ID", "such as 25"},
	`{"Counts":{"a":1,"2":-1}}`:                    {"@Counts", `got "a"`, `@Counts["2"]`, "0 to 255"},
	`{"Ratio":"NaN"}`:                              {"@Ratio", "such as 2.5"},
	`{"Quiet":1}`:                                  {"@Quiet", "true or false"},
	`{"Prefix":true}`:                              {"@Prefix", "a string"},
	`{"Prefix":["a"]}`:                             {"@Prefix: got a list"},
	`{"Keys":"a"}`:                                 {"@Keys", "a list"},
	`{"Keys":"\"[]\""}`:                            {"@Keys", "a list"},
	`{"Keys":[null]}`:                              {"@Keys[0]: got null"},
	`{"Owner":{"Name":null}}`:                      {"@Owner.Name: is required", "a string"},
	`{"Owner":{}}`:                                 {"@Owner.Name: is required"},
	`{"Class":"cold"}`:                             {"@Class", `"GLACIER"`, `"STANDARD"`},
	`{"Address":"nowhere"}`:                        {"@Address: is not valid"},
	`{"Prefx":"a"}`:                                {"@Prefx: is unknown; did you mean Prefix?"},
	`{"Prefix":"a","Prefix":"a"}`:                  {"@Prefix: is given twice"},
	`{"MaxKeys":null,"max_keys":2}`:                {"@MaxKeys: is given twice"},
	`{"Labels":{"a":"1","\u0061":"2"}}`:            {"@Labels[", "given twice"},
	`{"Extra":[{"a":1,"a":2}]}`:                    {`@Extra[0]["a"]: is given twice`},
	`{"Since":"03/02/2026"}`:                       {"@Since", `such as "2026-09-01"`},
	`{"Since":"yesterday"}`:                        {"@Since", `such as "2026-09-01"`},
	`{"Since":"2026-02-30"}`:                       {"@Since", "a real date"},
	`{"Since":1788250150}`:                         {"@Since", "ISO 8601"},
	`{"Since":"20260901"}`:                         {"@Since", "ISO 8601"},
	`{"Since":"2026-09-01 08:09 EST"}`:             {"@Since", "ISO 8601"},
	`{"Wait":60}`:                                  {"@Wait", "with its unit"},
	`{"Wait":"P1M"}`:                               {"@Wait", `"90s"`},
	`{"Data":"hello world"}`:                       {"@Data", "base64", "plain text as DataText"},
	`{"Body":"hello"}`:                             {"@Body", "plain text as BodyText"},
	`{"Data":"aGk=","DataText":"hi"}`:              {"@Data", "give one of them"},
	`{"Item":{"a":{}}}`:                            {`@Item["a"]: got no member`, "exactly one of", "BS"},
	`{"Item":{"a":{"S":"x","L":[]}}}`:              {`@Item["a"]`, " and ", "exactly one of"},
	`{"Item":{"a":"x"}}`:                           {`@Item["a"]`, "exactly one of"},
	`{"Keys":"[\"a\",\"b\""}`:                      {"cut off"},
	`{"Keys":["a",]}`:                              {"not valid JSON"},
	`{"Prefix":"\ud83d"}`:                          {"@Prefix: not valid JSON"},
	`{"MaxKeys":"a","Keys":[{}],"Since":1}`:        {"@MaxKeys", "@Keys[0]", "@Since"},
	`{"Prefix":"a=[hookgen:masked]"}`:              {"@Prefix", "overwrite the real value"},
	`{"BodyText":"a[hookgen:cut 9 more bytes]"}`:   {"@BodyText", "overwrite the real value"},
	`{"Data":"/1tob29rZ2VuOm1hc2tlZF0="}`:          {"@Data", "overwrite the real value"},
	`{"Raw":{"[hookgen:cut more members]":null}}`:  {"@Raw", "overwrite the real value"},
	`{"Extra":[1,"[hookgen:cut 2 more items]"]}`:   {"@Extra[1]", "overwrite the real value"},
	`{"Password":["hunter2"],"Pasword":"hunter2"}`: {"@Password", "did you mean Password?"},
}

func wantRefusal(t *testing.T, options runtime.Options, arguments string, parts ...string) {
	t.Helper()
	session, client := generated(t, options)
	result := call(t, session, "put", arguments)
	if result.Outcome != runtime.Retry || !result.IsError || client.Received != nil {
		t.Errorf("%.200s gives %.200s", arguments, result.Content)
	}
	wantAll(t, result.Content, parts...)
	wantNone(t, result.Content, "hunter2")
}

func TestSpellingsThatAreRefused(t *testing.T) {
	for arguments, parts := range refused {
		for _, depth := range depths {
			want := strings.ReplaceAll(strings.Join(parts, "\n"), "@", "- "+depth.path)
			wantRefusal(t, runtime.Options{}, fmt.Sprintf(depth.format, arguments), strings.Split(want, "\n")...)
		}
	}
	for arguments, message := range map[string]string{
		`{"Keys":["a","b"`: "cut off", `{"Prefix":"a`: "cut off", `"`: "cut off", `{}{}`: "more text", `[]`: "an object", `{'a':1}`: "not valid JSON",
		`{"Bucket":"acme"}`: "set by the program", `{"BUCKET":null}`: "set by the program", `{"\u0042ucket":"b"}`: "set by the program",
		`{"ACL":"public"}`: "not available", `{"acl":"public"}`: "not available",
	} {
		wantRefusal(t, runtime.Options{}, arguments, message)
	}
}

func TestReadMayHoldAMarker(t *testing.T) {
	session, _ := generated(t, runtime.Options{})
	wantOutcomes(t, step(t, session, `check {"Prefix":"[hookgen:masked]"}`), runtime.Succeeded)
}

func TestPinHoldsAgainstAHook(t *testing.T) {
	options := withHooks(before(func(call *runtime.Call) error {
		call.Arguments = []byte(`{"Bucket":"other"}`)
		return nil
	}))
	wantRefusal(t, options, `{}`, "set by the program")
}

func nested(open, middle, end string, n int) string {
	return strings.Repeat(open, n) + middle + strings.Repeat(end, n)
}

func TestWhatIsWithinTheLimitsPasses(t *testing.T) {
	session, _ := generated(t, runtime.Options{})
	for _, arguments := range []string{
		nested(`{"Child":`, `{}`, `}`, 63),
		`{"Prefix":"` + strings.Repeat("a", 8<<20-len(`{"Prefix":""}`)) + `"}`,
		`{"Extra":[` + strings.Repeat("0.5,", 1<<20) + `0]}`,
	} {
		if result := call(t, session, "put", arguments); result.IsError {
			t.Errorf("%.50s gives %s", arguments, result.Content)
		}
	}
}

func TestLimitsRefuseInBoundedMemory(t *testing.T) {
	wrapped := `{}`
	for range 4 {
		quoted, _ := json.Marshal(wrapped)
		wrapped = `{"Child":` + string(quoted) + `}`
	}
	for _, test := range []struct {
		arguments, message string
		mebibytes          uint64
	}{
		{`{"Prefix":"` + strings.Repeat("a", 8<<20) + `"}`, "limit of 8 MiB", 1},
		{nested(`{"Child":`, `{}`, `}`, 64), "64 levels", 1},
		{`{"Extra":` + strings.Repeat("[", 7<<20), "64 levels", 1},
		{`{"Unknown":` + strings.Repeat("[", 7<<20), "64 levels", 1},
		{`{"Keys":[` + strings.Repeat("true,", 1<<20) + `true]}`, "and more; mend these first", 1},
		{`{"` + strings.Repeat("k", 7<<20) + `":1}`, "is unknown", 1},
		{wrapped, "Child.Child.Child.Child: got", 1},
		{`{"Children":[` + strings.Repeat("{},", 2<<20) + `{}]}`, "64 MiB of memory", 300},
	} {
		session, _ := generated(t, runtime.Options{})
		arguments := []byte(test.arguments)
		var start, end goruntime.MemStats
		goruntime.ReadMemStats(&start)
		result, _ := session.Call(t.Context(), runtime.Call{Name: "put", Arguments: arguments})
		goruntime.ReadMemStats(&end)
		wantAll(t, result.Content, "nothing was run", test.message)
		if used := end.TotalAlloc - start.TotalAlloc; used > test.mebibytes<<20 || len(result.Content) > 4<<10 {
			t.Errorf("%.40s allocated %d MiB and gave %d bytes", arguments, used>>20, len(result.Content))
		}
	}
}

// Whatever is accepted is understood in one spelling, which is understood as itself.
func FuzzArguments(f *testing.F) {
	for arguments := range accepted {
		f.Add([]byte(arguments))
	}
	for arguments := range refused {
		f.Add([]byte(arguments))
	}
	var converted json.RawMessage
	session, client := generated(f, recorder(&converted))
	f.Fuzz(func(t *testing.T, arguments []byte) {
		client.Received = nil
		sent := bytes.Clone(arguments)
		result, err := session.Call(t.Context(), runtime.Call{Name: "put", Arguments: sent})
		if err != nil || result.IsError != (client.Received == nil) || !bytes.Equal(sent, arguments) {
			t.Fatalf("got %+v and %v", result, err)
		}
		if first := converted; !result.IsError {
			again := call(t, session, "put", string(first))
			if !json.Valid(first) || !json.Valid([]byte(result.Content)) || !bytes.Equal(first, converted) || again.Content != result.Content {
				t.Errorf("understood as %s, giving %s; then as %s, giving %s", first, result.Content, converted, again.Content)
			}
		}
	})
}
