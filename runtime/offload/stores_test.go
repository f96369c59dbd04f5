package offload_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	goruntime "runtime"
	"strings"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/offload"
)

func key(n int) string { return fmt.Sprintf("%064x", n) }

func put(t *testing.T, store offload.Store, n, size int) {
	t.Helper()
	if err := store.Put(t.Context(), key(n), make([]byte, size)); err != nil {
		t.Fatal(err)
	}
}

func has(t *testing.T, store offload.Store, n int) bool {
	t.Helper()
	_, err := store.Get(t.Context(), key(n))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return err == nil
}

func TestMemoryForgetsTheLongestUnread(t *testing.T) {
	store := offload.Memory(10_000)
	put(t, store, 1, 4000)
	put(t, store, 2, 4000)
	has(t, store, 1)
	put(t, store, 3, 4000)
	if err := store.Put(t.Context(), key(4), make([]byte, 10_000)); err == nil {
		t.Error("a result larger than the store was taken")
	}
	if !has(t, store, 1) || has(t, store, 2) || !has(t, store, 3) {
		t.Error("want 1 and 3 kept")
	}
}

func TestDirIsPrivate(t *testing.T) {
	if goruntime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dir := filepath.Join(t.TempDir(), "a", "results")
	put(t, openDir(t, dir), 1, 1)
	file, _ := onlyFile(t, dir)
	for _, path := range []string{dir, file} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others (%v)", path, err)
		}
	}
}

func TestDirNeverShowsPartOfAResult(t *testing.T) {
	const size = 4 << 20
	store := openDir(t, t.TempDir())
	done := make(chan error, 1)
	go func() { done <- store.Put(t.Context(), key(1), make([]byte, size)) }()
	for len(done) == 0 {
		if data, err := store.Get(t.Context(), key(1)); err == nil && len(data) != size {
			t.Fatalf("read %d bytes", len(data))
		}
	}
	if err := <-done; err != nil || !has(t, store, 1) {
		t.Fatal(err)
	}
}

func TestDirExpiry(t *testing.T) {
	dir := t.TempDir()
	store := openDir(t, dir)
	put(t, store, 2, 1)
	old := time.Now().Add(-61 * time.Minute)
	for _, name := range []string{key(1) + ".result", key(3) + ".result.123", "notes.result"} {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, old, old)); err != nil {
			t.Fatal(err)
		}
	}
	if has(t, store, 1) || !has(t, store, 2) {
		t.Error("want just the old result to have expired")
	}
	openDir(t, dir)
	if left, _ := fs.Glob(os.DirFS(dir), "*"); strings.Join(left, " ") != key(2)+".result notes.result" {
		t.Errorf("left: %v", left)
	}
}

func TestDirDeletesAsResultsAreAdded(t *testing.T) {
	dir := t.TempDir()
	store, err := offload.Dir(dir, time.Millisecond)
	if err != nil {
		t.Fatal(err)
	}
	put(t, store, 1, 1)
	time.Sleep(50 * time.Millisecond)
	put(t, store, 2, 1)
	onlyFile(t, dir)
}

func TestDirRefuses(t *testing.T) {
	dir := t.TempDir()
	if err := openDir(t, filepath.Join(dir, "results")).Put(t.Context(), "../escaped", nil); err == nil {
		t.Error("a path was taken for a key")
	}
	if _, err := offload.Dir(dir, 0); err == nil {
		t.Error("a store that keeps nothing was opened")
	}
}

func TestResultOfFormat1StillOpens(t *testing.T) {
	dir := t.TempDir() // a copy is new, so it has not expired
	if err := os.CopyFS(dir, os.DirFS("../../testdata/compat/v1/results")); err != nil {
		t.Fatal(err)
	}
	for handle, share := range map[string]bool{"2GBRSMFNOVB2KD3IN2RI2QF4PQ": false, "RCBNTNIE5FYJENER4JBFKBLJ2Z": true} {
		registry := hooktest.Registry(t, hooked(openDir(t, dir), offload.Options{ShareByOwner: share}))
		r := reader{t, registry.NewSession(runtime.WithOwner("ann"), runtime.WithID("run-1")), handle}
		if got := r.page(`"path":"$.Items[2].Key"`).Text; got != "reports/0002.csv" {
			t.Errorf("got %q", got)
		}
	}
}
