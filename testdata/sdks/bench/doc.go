// Package bench measures the runtime beside its peers, on a toolset generated from the S3 client:
//
//	go test -run '^$' -bench . ./testdata/sdks/bench
//
// Each benchmark alternates between the two sides and reports the median of their ratios, which
// holds on a loaded machine where times do not.
package bench

//go:generate go tool hookgen
