package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/directive"
)

const configName = "hookgen.yaml"

// findConfigs returns the toolsets that the arguments of check name. Those of go:generate lines
// come first, since their flags decide what was generated.
func findConfigs(base gen.Config, patterns []string) ([]gen.Config, error) {
	if base.Client != "" || base.File != "" {
		return []gen.Config{base}, nil
	}
	if len(patterns) == 0 {
		patterns = []string{"."}
	}
	var fromLines, fromFiles []gen.Config
	for _, pattern := range patterns {
		lines, files, err := configsAt(pattern)
		if err != nil {
			return nil, err
		}
		fromLines, fromFiles = append(fromLines, lines...), append(fromFiles, files...)
	}

	var configs []gen.Config
	seen := map[string]bool{}
	for _, c := range slices.Concat(fromLines, fromFiles) {
		output, err := filepath.Abs(cmp.Or(c.Dir, filepath.Dir(c.File)))
		if err != nil {
			return nil, err
		}
		if !seen[output] {
			c.BuildTags, c.Progress = append(c.BuildTags, base.BuildTags...), base.Progress
			seen[output], configs = true, append(configs, c)
		}
	}
	return configs, nil
}

func configsAt(pattern string) (fromLines, fromFiles []gen.Config, err error) {
	root, deep := strings.CutSuffix(pattern, "...")
	root = filepath.Clean(root)
	if info, err := os.Stat(root); err != nil {
		return nil, nil, err
	} else if !info.IsDir() {
		return nil, []gen.Config{{File: root}}, nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name != "." && (!deep || directive.Ignored(entry.Name())) {
			return fs.SkipDir
		}
		dir := filepath.Join(root, name)
		if _, err := os.Stat(filepath.Join(dir, configName)); err == nil {
			fromFiles = append(fromFiles, gen.Config{File: filepath.Join(dir, configName)})
		}
		configs, err := configsOfLines(dir)
		fromLines = append(fromLines, configs...)
		return err
	})
	if err == nil && len(fromLines)+len(fromFiles) == 0 {
		// A check of nothing must not pass.
		err = fmt.Errorf("found no %s, and no go:generate line that runs hookgen, in %s", configName, pattern)
	}
	return fromLines, fromFiles, err
}

func configsOfLines(dir string) ([]gen.Config, error) {
	lines, err := directive.In(dir)
	var configs []gen.Config
	for _, line := range lines {
		var in invocation
		if err := in.parse(line.Args); err != nil {
			return nil, fmt.Errorf("%s: %s", line.Place, err.Error())
		}
		switch c := &in.config; {
		case in.command.name != "generate":
			continue
		case c.Client != "":
			c.Dir = dir
		case !filepath.IsAbs(c.File):
			c.File = filepath.Join(dir, cmp.Or(c.File, configName))
		}
		configs = append(configs, in.config)
	}
	return configs, err
}
