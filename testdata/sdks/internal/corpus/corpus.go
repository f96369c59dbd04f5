// Package corpus generates toolsets for every method of large, real clients.
package corpus

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/names"
)

// A Client is one entry of the corpus. Its name is its package's and its tools' prefix.
type Client struct {
	Name, Type string
	// Beside is a folder whose Go files are copied into the output's package.
	Beside string
}

const (
	aws    = "github.com/aws/aws-sdk-go-v2/service/"
	github = "github.com/google/go-github/v93/github."
	k8s    = "k8s.io/client-go/kubernetes/typed/"
	grpc   = "google.golang.org/grpc/"
)

// Clients is the corpus.
var Clients = []Client{
	{Name: "s3", Type: aws + "s3.Client"},
	{Name: "dynamodb", Type: aws + "dynamodb.Client"},
	{Name: "sqs", Type: aws + "sqs.Client"},
	{Name: "lambda", Type: aws + "lambda.Client"},
	{Name: "iam", Type: aws + "iam.Client"},
	{Name: "ec2", Type: aws + "ec2.Client"},
	{Name: "bedrockruntime", Type: aws + "bedrockruntime.Client"},
	{Name: "issues", Type: github + "IssuesService"},
	{Name: "repositories", Type: github + "RepositoriesService"},
	{Name: "pulls", Type: github + "PullRequestsService"},
	{Name: "redis", Type: "github.com/redis/go-redis/v9.Client"},
	{Name: "pods", Type: k8s + "core/v1.PodInterface"},
	{Name: "deployments", Type: k8s + "apps/v1.DeploymentInterface"},
	{Name: "health", Type: grpc + "health/grpc_health_v1.HealthClient"},
	{Name: "channelz", Type: grpc + "channelz/grpc_channelz_v1.ChannelzClient"},
	{Name: "eventlog", Type: "github.com/hookgen/hookgen/testdata/sdks/internal/eventlog.Client"},
	{Name: "queries", Type: "Queries", Beside: "internal/queries"},
}

// Root returns the folder of the module that holds the SDKs.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// Scratch returns an empty folder in the module, which the go command's patterns skip.
func Scratch(tb testing.TB) string {
	tb.Helper()
	parent := filepath.Join(Root(), "_generated")
	must(tb, os.MkdirAll(parent, 0o777))
	dir, err := os.MkdirTemp(parent, "scratch")
	must(tb, err)
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

// Configure writes a hookgen.yaml into dir that allows every method that can be a tool. It returns
// the file, and all methods.
func (c Client) Configure(tb testing.TB, dir string) (gen.Config, []gen.Method) {
	tb.Helper()
	must(tb, os.MkdirAll(dir, 0o777))
	if c.Beside != "" {
		must(tb, os.CopyFS(dir, os.DirFS(filepath.Join(Root(), c.Beside))))
	}
	methods, err := gen.List(tb.Context(), gen.Config{Client: c.Type, Dir: dir})
	must(tb, err)
	type rename struct{ Name string }
	settings := struct {
		Package string            `yaml:"package"`
		Client  string            `yaml:"client"`
		Prefix  string            `yaml:"tool_prefix"`
		Allowed []string          `yaml:"allowed_methods"`
		Methods map[string]rename `yaml:"methods"`
	}{Package: c.Name, Client: c.Type, Prefix: c.Name, Methods: map[string]rename{}}
	taken := map[string]bool{}
	for i, method := range methods {
		// A few methods need only a name: theirs is too long, or differs from another's by case.
		name := c.Name + "_" + names.Snake(method.Name)
		if len(name) > names.MaxLength || taken[name] {
			settings.Methods[method.Name] = rename{fmt.Sprintf("%.58s_%d", name, i)}
		}
		if taken[name] = true; strings.Contains(method.Refusal, "the tool name") {
			methods[i].Refusal = ""
		}
		if methods[i].Refusal == "" {
			settings.Allowed = append(settings.Allowed, method.Name)
		}
	}
	text, err := yaml.Marshal(settings)
	must(tb, err)
	config := gen.Config{File: filepath.Join(dir, "hookgen.yaml")}
	must(tb, os.WriteFile(config.File, text, 0o666))
	return config, methods
}

// Named returns a client of the corpus.
func Named(tb testing.TB, name string) Client {
	tb.Helper()
	for _, c := range Clients {
		if c.Name == name {
			return c
		}
	}
	tb.Fatalf("the corpus has no client %q", name)
	return Client{}
}

// Manifest returns the tools.json of all methods of a client.
func Manifest(tb testing.TB, name string) []byte {
	tb.Helper()
	dir := Scratch(tb)
	config, _ := Named(tb, name).Configure(tb, dir)
	_, err := gen.Generate(tb.Context(), config)
	must(tb, err)
	data, err := os.ReadFile(filepath.Join(dir, "tools.json"))
	must(tb, err)
	return data
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
