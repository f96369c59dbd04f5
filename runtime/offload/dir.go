package offload

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"time"
)

// Dir returns a store of one file for each result, which only this user can read. It creates the
// directory if need be; several processes may share it. A result expires after keep. Expired files
// are deleted now and as results are added; other files in the directory are left alone.
func Dir(path string, keep time.Duration) (Store, error) {
	if keep <= 0 {
		return nil, errors.New("offload: the time to keep results must be positive, such as 24*time.Hour")
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		return nil, fmt.Errorf("offload: %w", err)
	}
	d := &dir{path: path, keep: keep}
	d.sweep()
	return d, nil
}

type dir struct {
	path string
	keep time.Duration

	mu    sync.Mutex
	swept time.Time
}

// ownFile matches results, and the temporary files that a crash leaves behind.
var ownFile = regexp.MustCompile(`^[0-9a-f]{64}\.result(\.\d+)?$`)

func (d *dir) Put(_ context.Context, key string, data []byte) error {
	name := key + ".result"
	if !ownFile.MatchString(name) {
		return fmt.Errorf("key %q is not 64 hexadecimal digits", key)
	}
	d.sweep()
	file, err := os.CreateTemp(d.path, name+".*")
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(file.Name(), filepath.Join(d.path, name))
	}
	if err != nil {
		_ = os.Remove(file.Name()) // else a sweep does
	}
	return err
}

func (d *dir) Get(_ context.Context, key string) ([]byte, error) {
	name := key + ".result"
	if !ownFile.MatchString(name) || d.expired(name) {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(filepath.Join(d.path, name))
}

func (d *dir) expired(name string) bool {
	info, err := os.Stat(filepath.Join(d.path, name))
	return err == nil && time.Since(info.ModTime()) > d.keep
}

// sweep deletes expired files, at most ten times in a result's life. What fails is tried next time.
func (d *dir) sweep() {
	if !d.mu.TryLock() {
		return
	}
	defer d.mu.Unlock()
	if time.Since(d.swept) < d.keep/10 {
		return
	}
	d.swept = time.Now()
	files, _ := os.ReadDir(d.path)
	for _, file := range files {
		if ownFile.MatchString(file.Name()) && d.expired(file.Name()) {
			_ = os.Remove(filepath.Join(d.path, file.Name()))
		}
	}
}
