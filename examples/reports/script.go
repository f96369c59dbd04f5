package main

import "github.com/hookgen/hookgen/runtime"

const (
	question = "What do the sales reports filed since 1 September 2026 add up to?"
	answer   = "Two reports were filed: north sold 1,200 and south 950, so 2,150 in all."
)

// script stands in for a model. The from-time is a string here and a time.Time in the hook.
var script = []runtime.Call{
	{ID: "1", Name: "search_tools", Arguments: []byte(`{"query": "list keys and read a file"}`)},
	{ID: "2", Name: "s3_list_keys", Arguments: []byte(`{"prefix": "sales/", "from_time": "2026-09-01T00:00:00Z"}`)},
	{ID: "3", Name: "s3_read_key", Arguments: []byte(`{"key": "sales/2026-09-north.csv"}`)},
	{ID: "4", Name: "s3_read_key", Arguments: []byte(`{"key": "sales/2026-09-south.csv"}`)},
}
