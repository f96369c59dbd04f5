package cache

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
)

const (
	parallelWrites = 8
	saveEvery      = time.Second // how much work a kill can lose
)

// A Shelf holds the files of one table. Nothing is removed from it while it is
// open, in this process or another.
type Shelf struct {
	cache  *Cache
	dir    string
	inUse  *flock.Flock
	ledger ledger

	inherited bool
}

// A Piece is a file, or a part of one, that can be written on its own.
type Piece struct {
	// File is a relative path that changes whenever the content does.
	File string
	Part string

	// Size is the number of bytes, or an estimate of it.
	Size int64

	// Write puts the piece into the file at path, and returns its true size.
	Write func(ctx context.Context, path string) (int64, error)
}

func (c *Cache) shelf(name string) *Shelf {
	dir := c.ShelfDir(name)
	return &Shelf{cache: c, dir: dir, inUse: flock.New(dir + ".use.lock")}
}

// Open returns the shelf with the given [Name], which the caller must close.
// Unless the shelf is in use, it first removes all but the current files.
func (c *Cache) Open(ctx context.Context, name string, current []string) (*Shelf, error) {
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return nil, err
	}
	s := c.shelf(name)
	if _, err := s.prune(current); err != nil {
		return nil, err
	}
	if _, err := s.inUse.TryRLockContext(ctx, lockPoll); err != nil {
		return nil, err
	}
	s.load()
	s.inherited = len(s.ledger) > 0
	_ = os.Chtimes(s.ledgerPath(), time.Time{}, time.Now()) // a new shelf has no ledger yet
	return s, nil
}

// Close lets the shelf's files be removed.
func (s *Shelf) Close() error { return s.inUse.Close() }

// Inherited reports whether the shelf held anything when it was opened.
func (s *Shelf) Inherited() bool { return s.inherited }

// Path returns where a piece's file is.
func (s *Shelf) Path(file string) string { return filepath.Join(s.dir, file) }

// Paths returns the Path of each file.
func (s *Shelf) Paths(files []string) []string {
	paths := make([]string, len(files))
	for i, file := range files {
		paths[i] = s.Path(file)
	}
	return paths
}

// Fill writes those pieces that are not on the shelf. If they do not fit, it
// returns a [*FullError].
func (s *Shelf) Fill(ctx context.Context, pieces []Piece) error {
	if len(s.missing(pieces)) == 0 {
		return nil
	}
	writing := flock.New(s.dir + ".fill.lock")
	if _, err := writing.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer writing.Close()

	s.load() // another writer may have been first
	pieces = s.missing(pieces)
	for _, piece := range pieces {
		s.ledger.set(piece, entry{Size: piece.Size})
	}
	if err := s.cache.claim(ctx, s, s.ledger); err != nil {
		return err
	}

	var mu sync.Mutex
	saved := time.Now()
	finish := func(piece Piece, size int64) error {
		mu.Lock()
		defer mu.Unlock()
		s.ledger.set(piece, entry{Size: size, Done: true})
		if size <= piece.Size && time.Since(saved) < saveEvery {
			return nil
		}
		saved = time.Now()
		err := s.cache.claim(context.WithoutCancel(ctx), s, s.ledger)
		if err != nil && size > piece.Size {
			delete(s.ledger, piece.File)
			return errors.Join(err, os.Remove(s.Path(piece.File)))
		}
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(parallelWrites)
	for _, piece := range pieces {
		group.Go(func() error {
			size, err := s.write(groupCtx, piece)
			if err != nil {
				return err
			}
			return finish(piece, size)
		})
	}
	// What was finished is kept after a failure too, so the next try resumes.
	return errors.Join(group.Wait(), s.ledger.save(s.ledgerPath()))
}

func (s *Shelf) missing(pieces []Piece) (missing []Piece) {
	for _, piece := range pieces {
		if !s.ledger[piece.File][piece.Part].Done {
			missing = append(missing, piece)
		}
	}
	return missing
}

func (s *Shelf) write(ctx context.Context, piece Piece) (int64, error) {
	if err := ctx.Err(); err != nil {
		return 0, err
	}
	path := s.Path(piece.File)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return 0, err
	}
	size, err := piece.Write(ctx, path)
	if err != nil {
		return 0, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return 0, err
	}
	return size, errors.Join(file.Sync(), file.Close())
}

func (s *Shelf) ledgerPath() string { return s.dir + ledgerSuffix }

// load reads the ledger, less the files that a cleaner has removed since.
func (s *Shelf) load() {
	s.ledger = loadLedger(s.ledgerPath())
	maps.DeleteFunc(s.ledger, func(file string, _ map[string]entry) bool {
		_, err := os.Stat(s.Path(file))
		return err != nil
	})
}

// prune removes all but the given files, and reports false if it could not
// because the shelf is in use.
func (s *Shelf) prune(keep []string) (bool, error) {
	if locked, err := s.inUse.TryLock(); !locked {
		return false, err
	}
	defer s.inUse.Close()

	all, kept := loadLedger(s.ledgerPath()), ledger{}
	for _, file := range keep {
		if parts, ok := all[file]; ok {
			kept[file] = parts
		}
	}
	// Files go before their entries: a kill in between leaves nothing uncounted.
	switch len(kept) {
	case 0:
		if err := os.RemoveAll(s.dir); err != nil {
			return false, err
		}
		if err := os.Remove(s.ledgerPath()); !errors.Is(err, fs.ErrNotExist) {
			return err == nil, err
		}
		return true, nil
	case len(all):
		return true, nil
	}
	for file := range all {
		if kept[file] == nil && filepath.IsLocal(file) {
			top, _, _ := strings.Cut(file, string(filepath.Separator))
			if err := os.RemoveAll(s.Path(top)); err != nil {
				return false, err
			}
		}
	}
	return true, kept.save(s.ledgerPath())
}
