// Package generate_test measures the generator. Each run is a process of its own, as it is for a user.
package generate_test

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/go/packages"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/testdata/sdks/internal/corpus"
)

const (
	roleVariable = "HOOKGEN_BENCH_ROLE"
	s3Package    = "github.com/aws/aws-sdk-go-v2/service/s3"
	ec2Package   = "github.com/aws/aws-sdk-go-v2/service/ec2"
)

// TestMain plays one role, if it is given one, and prints the process's status.
func TestMain(m *testing.M) {
	var err error
	switch role := os.Getenv(roleVariable); role {
	case "":
		os.Exit(m.Run())
	case "generate":
		_, err = gen.Generate(context.Background(), gen.Config{})
	default:
		var loaded []*packages.Package
		if loaded, err = packages.Load(&packages.Config{Mode: packages.LoadAllSyntax}, role); packages.PrintErrors(loaded) > 0 {
			os.Exit(1)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
	status, _ := os.ReadFile("/proc/self/status") // elsewhere than on Linux, memory reads as 0
	fmt.Printf("%s", status)
}

type usage struct {
	time time.Duration
	peak float64 // MB
}

var peakLine = regexp.MustCompile(`VmHWM:\s*(\d+)`)

func (u *usage) add(b *testing.B, dir, role string, env ...string) {
	for _, output := range []string{"toolset_gen.go", "tools.json", "TOOLS.md"} {
		_ = os.Remove(filepath.Join(dir, output))
	}
	self, err := os.Executable()
	check(b, err)
	command := exec.CommandContext(b.Context(), self)
	command.Dir, command.Stderr, command.Env = dir, os.Stderr, append(append(command.Environ(), env...), roleVariable+"="+role, "PWD="+dir)
	start := time.Now()
	status, err := command.Output()
	u.time += time.Since(start)
	check(b, err)
	if match := peakLine.FindSubmatch(status); match != nil {
		kilobytes, _ := strconv.ParseFloat(string(match[1]), 64)
		u.peak = max(u.peak, kilobytes/1000)
	}
}

func besideLoading(b *testing.B, dir, pkg string) {
	var warmUp, ours, cold, peer usage
	warmUp.add(b, dir, pkg)
	for b.Loop() {
		peer.add(b, dir, pkg)
		cold.add(b, dir, "generate", "GOCACHE="+b.TempDir())
		ours.add(b, dir, "generate")
	}
	b.ReportMetric(float64(ours.time)/float64(b.N), "ns/op")
	b.ReportMetric(float64(ours.time)/float64(peer.time), "of-peer-time")
	b.ReportMetric(float64(cold.time)/float64(peer.time), "of-peer-time-with-empty-cache")
	b.ReportMetric(ours.peak, "MB")
	b.ReportMetric(peer.peak, "peer-MB")
}

func BenchmarkGenerateNineS3Methods(b *testing.B) {
	dir := corpus.Scratch(b)
	write(b, dir, "hookgen.yaml", "client: "+s3Package+".Client\nallowed_methods: [ListObjectsV2, GetObject, HeadObject, PutObject, "+
		"DeleteObject, DeleteObjects, GetObjectTagging, HeadBucket, GetBucketTagging]\n")
	besideLoading(b, dir, s3Package)
}

func BenchmarkGenerateAllOfEC2(b *testing.B) {
	dir := corpus.Scratch(b)
	corpus.Named(b, "ec2").Configure(b, dir)
	besideLoading(b, dir, ec2Package)
}

func BenchmarkGenerateTenTimesTheTools(b *testing.B) {
	small, large := madeUpClient(b, 300), madeUpClient(b, 3000)
	var one, ten usage
	for b.Loop() {
		one.add(b, small, "generate")
		ten.add(b, large, "generate")
	}
	b.ReportMetric(float64(ten.time)/float64(one.time), "times-the-time")
	b.ReportMetric(ten.peak/max(one.peak, 1), "times-the-memory")
}

func madeUpClient(b *testing.B, methods int) string {
	var source, allowed strings.Builder
	for i := range methods {
		fmt.Fprintf(&allowed, "  - Get%d\n", i)
		fmt.Fprintf(&source, `
// Get%[1]d returns one thing.
func (Store) Get%[1]d(in *In%[1]d) (*Part%[1]d, error) { return nil, nil }

type In%[1]d struct {
	// The name of the thing.
	Name  *string
	Parts []Part%[1]d
}

type Part%[1]d struct{ Size, Weight int }
`, i)
	}
	dir := corpus.Scratch(b)
	write(b, dir, "store.go", "package store\n\ntype Store struct{}\n"+source.String())
	write(b, dir, "hookgen.yaml", "client: Store\nallowed_methods:\n"+allowed.String())
	return dir
}

// BenchmarkCompile builds the generated package alone, with its SDK already compiled.
func BenchmarkCompile(b *testing.B) {
	for _, name := range []string{"s3", "ec2"} {
		b.Run(name, func(b *testing.B) {
			dir := corpus.Scratch(b)
			config, _ := corpus.Named(b, name).Configure(b, dir)
			_, err := gen.Generate(b.Context(), config)
			check(b, err)
			build := func() {
				write(b, dir, "changed.go", fmt.Sprintf("package %s\n\nconst _ = %d\n", name, time.Now().UnixNano()))
				if output, err := exec.CommandContext(b.Context(), "go", "-C", dir, "build", ".").CombinedOutput(); err != nil {
					b.Fatalf("%v\n%s", err, output)
				}
			}
			build()
			for b.Loop() {
				build()
			}
			source, err := os.ReadFile(filepath.Join(dir, "toolset_gen.go"))
			check(b, err)
			b.ReportMetric(float64(bytes.Count(source, []byte("\n")))/float64(bytes.Count(source, []byte("\nfunc convert"))), "lines/tool")
		})
	}
}

func write(b *testing.B, dir, name, content string) {
	check(b, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666))
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}
