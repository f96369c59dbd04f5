package gen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/hookgen/hookgen/gen/internal/analyze"
	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/emit"
	"github.com/hookgen/hookgen/gen/internal/load"
	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/gen/internal/schema"
	"github.com/hookgen/hookgen/internal/manifest"
)

// A job takes one config through the stages.
type job struct {
	Config
	file               *config.File
	output             analyze.Output
	problems, warnings diag.List
	// fallbackPackage comes before the folder's name.
	fallbackPackage string

	set      *model.Toolset
	manifest *manifest.Manifest
	files    map[string][]byte
}

func runOne(ctx context.Context, c Config) (*job, error) {
	jobs, err := run(ctx, []Config{c})
	if err != nil {
		return nil, err
	}
	return jobs[0], nil
}

func run(ctx context.Context, configs []Config) ([]*job, error) {
	var jobs []*job
	for _, c := range configs {
		j := &job{Config: c}
		j.file, j.problems = c.read()
		jobs = append(jobs, j)
	}
	return jobs, runJobs(ctx, jobs)
}

func runJobs(ctx context.Context, jobs []*job) error {
	// Jobs of one module, with the same build tags, see the same packages.
	var order []string
	groups := map[string][]*job{}
	for _, j := range jobs {
		if j.file == nil || !j.readFolder() {
			continue
		}
		key := fmt.Sprint(moduleRoot(j.file.Dir), j.file.BuildTags)
		if groups[key] == nil {
			order = append(order, key)
		}
		groups[key] = append(groups[key], j)
	}
	for _, key := range order {
		workspace, err := list(ctx, groups[key])
		for _, j := range groups[key] {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err != nil {
				j.problems.Addf(token.Position{}, "%v", err)
			} else {
				j.generate(workspace)
			}
		}
	}
	var failures []error
	for _, j := range jobs {
		failures = append(failures, j.problems.Err())
	}
	return cmp.Or(ctx.Err(), errors.Join(failures...))
}

var notInName = regexp.MustCompile(`[^\pL\pN_]`)

// readFolder finds the output's package, and reports whether the job can go on.
func (j *job) readFolder() bool {
	folder, err := load.ReadFolder(j.path(goFile), config.Texts(j.file.BuildTags))
	wanted := j.file.Package
	switch {
	case err != nil:
		j.problems.Addf(token.Position{}, "%v", err)
		return false
	case moduleRoot(j.file.Dir) == "":
		j.problems.Addf(token.Position{}, "%s is in no Go module; run: go mod init NAME", j.file.Dir)
		return false
	case wanted.Text != "" && folder.Package != "" && wanted.Text != folder.Package:
		j.problems.Addf(j.file.At(wanted), "package is %s, but the Go files in this folder are in package %s; make them agree", wanted, folder.Package)
	}
	folder.Package = cmp.Or(folder.Package, wanted.Text, j.fallbackPackage, notInName.ReplaceAllString(strings.ToLower(filepath.Base(j.file.Dir)), ""))
	if !token.IsIdentifier(folder.Package) {
		if wanted.Text == "" {
			j.problems.Addf(j.file.At(wanted), "the folder's name %q makes no package name; rename the folder, or add to hookgen.yaml: package: NAME", filepath.Base(j.file.Dir))
		}
		return false
	}
	j.output.Folder = folder
	return true
}

func moduleRoot(dir string) string {
	for ; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		if dir == filepath.Dir(dir) {
			return ""
		}
	}
}

func list(ctx context.Context, jobs []*job, optional ...string) (*load.Workspace, error) {
	first := jobs[0]
	first.progress("listing packages")
	listing := load.Listing{Dir: first.file.Dir, BuildTags: config.Texts(first.file.BuildTags), Optional: optional, Outputs: map[string]string{}}
	for _, j := range jobs {
		listing.Outputs[j.path(goFile)] = j.output.Package
		listing.Patterns = slices.Concat(listing.Patterns, []string{j.file.Dir}, analyze.Patterns(j.file))
	}
	workspace, err := load.List(ctx, listing)
	for _, j := range jobs {
		if err == nil {
			j.output.ImportPath, err = workspace.ImportPath(j.file.Dir)
		}
	}
	return workspace, err
}

func (j *job) generate(workspace *load.Workspace) {
	j.progress("reading " + j.file.Client.Text)
	set, warnings, problems := analyze.Toolset(workspace, j.file, j.output)
	j.set, j.warnings, j.problems = set, warnings, append(j.problems, problems...)
	if j.checkOwnership(); len(j.problems) > 0 {
		return
	}
	j.progress(fmt.Sprintf("writing %d tools", len(set.Tools)))
	if err := j.print(set); err != nil {
		j.problems.Addf(token.Position{}, "%v", err)
	}
}

func (j *job) print(set *model.Toolset) error {
	var source, listing, page []byte
	var group errgroup.Group
	group.Go(func() (err error) {
		source, err = emit.Go(set, manifestFile)
		return err
	})
	group.Go(func() (err error) {
		j.manifest = &manifest.Manifest{Format: manifest.Format, Name: set.Name, Summary: set.Summary}
		for _, tool := range set.Tools {
			if tool.InputSchema, err = schema.Of(tool.Input); err != nil {
				return err
			}
			j.manifest.Tools = append(j.manifest.Tools, tool.Tool)
			j.warnOfSize(tool)
		}
		if listing, err = j.manifest.Bytes(); err != nil {
			return err
		}
		page, err = emit.Markdown(set)
		return err
	})
	err := group.Wait()
	j.files = map[string][]byte{goFile: source, manifestFile: listing, markdownFile: page}
	return err
}
