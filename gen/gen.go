// Package gen writes typed tools for language models from the methods of a Go client. It is the
// library behind the hookgen command, which most users run through go generate instead.
package gen

import (
	"cmp"
	"context"
	"path/filepath"

	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/diag"
)

// A Config says where a toolset's settings are. The zero value means hookgen.yaml in the current folder.
type Config struct {
	// File is a hookgen.yaml. The output goes beside it.
	File string

	// Client, AllowedMethods and ToolPrefix take the place of a file, and mean what its keys of
	// those names do.
	Client         string
	AllowedMethods []string
	ToolPrefix     string

	// Dir stands for the current folder where there is no File.
	Dir string

	// BuildTags are added to those of the file.
	BuildTags []string
	// Progress, if not nil, is told of each stage as it starts.
	Progress func(stage string)
}

// Generate writes toolset_gen.go, tools.json and TOOLS.md, and reports how the tools have changed.
// An error lists every problem, each with its position, and means that no file was touched.
func Generate(ctx context.Context, c Config) (*Report, error) {
	j, err := runOne(ctx, c)
	if err != nil {
		return nil, err
	}
	report, err := compare(j)
	if err != nil {
		return nil, err
	}
	if err := j.write(); err != nil {
		return nil, err
	}
	return report, nil
}

// Check reports what [Generate] would change, and writes nothing. Packages that several configs
// share are read once.
func Check(ctx context.Context, configs ...Config) (*Report, error) {
	jobs, err := run(ctx, configs)
	if err != nil {
		return nil, err
	}
	return compare(jobs...)
}

// ConfigSchema returns the JSON Schema of hookgen.yaml, for editors.
func ConfigSchema() ([]byte, error) { return config.Schema() }

func (c Config) read() (*config.File, diag.List) {
	if c.Client == "" {
		return config.Read(cmp.Or(c.File, filepath.Join(c.Dir, config.DefaultName)), c.BuildTags)
	}
	file, err := c.withoutFile()
	if err != nil {
		return nil, diag.List{{Message: err.Error()}}
	}
	return file.Validated()
}

func (c Config) withoutFile() (*config.File, error) {
	dir, err := filepath.Abs(c.Dir)
	file := &config.File{
		Dir:            dir,
		Client:         config.Name{Text: c.Client},
		AllowedMethods: config.Names(c.AllowedMethods...),
		ToolPrefix:     config.Name{Text: c.ToolPrefix},
	}
	file.AddBuildTags(c.BuildTags)
	return file, err
}

func (c Config) progress(stage string) {
	if c.Progress != nil {
		c.Progress(stage)
	}
}
