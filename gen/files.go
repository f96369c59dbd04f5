package gen

import (
	"bytes"
	"errors"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/emit"
	"github.com/hookgen/hookgen/internal/manifest"
)

const (
	goFile       = "toolset_gen.go"
	manifestFile = "tools.json"
	markdownFile = "TOOLS.md"
)

var outputs = []string{manifestFile, goFile, markdownFile}

func (j *job) path(name string) string { return filepath.Join(j.file.Dir, name) }

// existing returns an output as it is on disk, but for what Git or an editor does to line ends. It is nil if there is none.
func (j *job) existing(name string) ([]byte, error) {
	data, err := os.ReadFile(j.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return bytes.ReplaceAll(bytes.TrimPrefix(data, []byte("\uFEFF")), []byte("\r\n"), []byte("\n")), err
}

// checkOwnership refuses to overwrite what hookgen did not write.
func (j *job) checkOwnership() {
	contents := map[string][]byte{}
	for _, name := range outputs {
		var err error
		if contents[name], err = j.existing(name); err != nil {
			j.problems.Addf(token.Position{}, "%v", err)
		}
	}
	signed := func(name string) bool { return bytes.Contains(contents[name], []byte(emit.Header)) }
	for _, name := range outputs {
		ours := signed(name)
		if name == manifestFile { // JSON has no comments, but it is written with the other two
			_, err := manifest.Parse(contents[name])
			ours = err == nil || signed(goFile) || signed(markdownFile)
		}
		if !ours && len(bytes.TrimSpace(contents[name])) > 0 {
			j.problems.Addf(token.Position{Filename: j.path(name), Line: 1}, "hookgen did not write this file and will not overwrite it; rename it, or give the toolset a folder of its own")
		}
	}
}

// stale lists the outputs that differ from what is on disk.
func (j *job) stale() ([]string, error) {
	var names []string
	for _, name := range outputs {
		old, err := j.existing(name)
		if err != nil {
			return nil, err
		}
		if !bytes.Equal(old, j.files[name]) {
			names = append(names, name)
		}
	}
	return names, nil
}

// write puts every stale file in place only once all are on disk, so that a full disk spoils none.
func (j *job) write() error {
	names, err := j.stale()
	if err != nil || len(names) == 0 {
		return err
	}
	staging, err := os.MkdirTemp(j.file.Dir, ".hookgen-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(staging) // the go command ignores a folder of that name
	for _, name := range names {
		if err := os.WriteFile(filepath.Join(staging, name), j.files[name], 0o666); err != nil {
			return err
		}
	}
	for _, name := range names {
		if err := os.Rename(filepath.Join(staging, name), j.path(name)); err != nil {
			return err
		}
	}
	return nil
}

// create writes files that must not exist yet: all of them, or none.
func (j *job) create(names []string) (err error) {
	var made []string
	defer func() {
		if err != nil {
			for _, path := range slices.Backward(made) {
				err = errors.Join(err, os.Remove(path))
			}
		}
	}()
	for _, name := range names {
		for i, c := range name {
			if c == '/' && os.Mkdir(j.path(name[:i]), 0o777) == nil { // any other failure shows below
				made = append(made, j.path(name[:i]))
			}
		}
		file, err := os.OpenFile(j.path(name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		made = append(made, file.Name())
		_, err = file.Write(j.files[name])
		if err := errors.Join(err, file.Close()); err != nil {
			return err
		}
	}
	return nil
}
