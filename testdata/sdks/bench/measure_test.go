package bench

import (
	"log/slog"
	goruntime "runtime"
	"slices"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime"
)

// A cost is that of one run.
type cost struct{ nanoseconds, allocations, bytes float64 }

// measure runs work for long enough to include its share of garbage collection.
func measure(work func()) cost {
	var start, end goruntime.MemStats
	goruntime.GC()
	goruntime.ReadMemStats(&start)
	started, runs := time.Now(), 0
	for batch := 1; time.Since(started) < 40*time.Millisecond; batch += batch/4 + 1 {
		for range batch {
			work()
		}
		runs += batch
	}
	elapsed := time.Since(started)
	goruntime.ReadMemStats(&end)
	n := float64(runs)
	return cost{float64(elapsed) / n, float64(end.Mallocs-start.Mallocs) / n, float64(end.TotalAlloc-start.TotalAlloc) / n}
}

// alternate returns the last costs of two kinds of work with their median times, and the median of
// the second's time over the first's.
func alternate(b *testing.B, first, second func()) (a, z cost, ratio float64) {
	first()
	second()
	var firsts, seconds, ratios []float64
	for b.Loop() {
		a, z = measure(first), measure(second)
		firsts, seconds, ratios = append(firsts, a.nanoseconds), append(seconds, z.nanoseconds), append(ratios, z.nanoseconds/a.nanoseconds)
	}
	a.nanoseconds, z.nanoseconds = median(firsts), median(seconds)
	b.ReportMetric(a.nanoseconds, "ns/op")
	return a, z, median(ratios)
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

func beside(b *testing.B, ours, peer func()) {
	own, other, ratio := alternate(b, ours, peer)
	b.ReportMetric(other.nanoseconds, "peer-ns/op")
	b.ReportMetric(ratio, "times-as-fast")
	b.ReportMetric(own.allocations, "allocations")
	b.ReportMetric(other.allocations, "peer-allocations")
}

// tenfold compares a job of size n with one of ten times that.
func tenfold(b *testing.B, n int, job func(size int) func()) {
	small, large, ratio := alternate(b, job(n), job(10*n))
	b.ReportMetric(ratio, "times-the-time")
	b.ReportMetric(large.bytes/small.bytes, "times-the-memory")
}

func newRegistry(b *testing.B, options runtime.Options, toolsets ...*runtime.Toolset) *runtime.Registry {
	options.Logger = slog.New(slog.DiscardHandler)
	registry, err := runtime.NewRegistry(options, toolsets...)
	check(b, err)
	return registry
}

func check(b *testing.B, err error) {
	if err != nil {
		b.Helper()
		b.Fatal(err)
	}
}
