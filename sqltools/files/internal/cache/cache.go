// Package cache keeps local copies of data under a size cap, in a folder that
// several processes may share and that any of them may be killed in.
//
// Each table has a shelf: a folder of files, and a ledger of the pieces in
// them. A piece is entered in the ledger before it is written, so the cap
// counts it, and marked done only once it is on disk, so nothing half-written
// is ever read. Room is made by clearing the shelves unused for longest.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockPoll = 5 * time.Millisecond

// A Cache is a folder with a cap.
type Cache struct {
	Dir      string
	MaxBytes int64
}

// A FullError says that the data in use does not fit under the cap.
type FullError struct {
	Need, Free, Max int64
}

func (e *FullError) Error() string {
	return fmt.Sprintf("it needs %d bytes in the local cache, which has room for %d (CacheBytes is %d)", e.Need, e.Free, e.Max)
}

// version is part of every name. Raise it when a file of the same name would
// hold something else: the old files are then never read, and age out.
const version = 1

// Name returns a file name that stands for the given parts.
func Name(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %q", version, parts))
	return hex.EncodeToString(sum[:16])
}

// ShelfDir returns the folder of the shelf with the given [Name].
func (c *Cache) ShelfDir(name string) string { return filepath.Join(c.Dir, name) }

// Clear empties a shelf unless it is in use, and reports whether it did.
func (c *Cache) Clear(name string) (bool, error) {
	return c.shelf(name).prune(nil)
}

// claim enters pieces in a shelf's ledger after making room for them.
func (c *Cache) claim(ctx context.Context, own *Shelf, claimed ledger) error {
	lock := flock.New(filepath.Join(c.Dir, "claim.lock"))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()

	others, used, err := c.survey(own)
	if err != nil {
		return err
	}
	need := claimed.size()
	for _, other := range others {
		if used+need <= c.MaxBytes || need > c.MaxBytes {
			break
		}
		cleared, err := other.shelf.prune(nil)
		if err != nil {
			return err
		}
		if cleared {
			used -= other.size
		}
	}
	if used+need > c.MaxBytes {
		free := max(c.MaxBytes-used, 0)
		if need > c.MaxBytes {
			free = c.MaxBytes
		}
		return &FullError{Need: need, Free: free, Max: c.MaxBytes}
	}
	return claimed.save(own.ledgerPath())
}

type usage struct {
	shelf    *Shelf
	size     int64
	lastUsed time.Time
}

// survey returns the other shelves, least recently used first, and their size.
func (c *Cache) survey(own *Shelf) (others []usage, total int64, err error) {
	entries, err := os.ReadDir(c.Dir)
	if err != nil {
		return nil, 0, err
	}
	for _, entry := range entries {
		name, ok := strings.CutSuffix(entry.Name(), ledgerSuffix)
		if !ok || c.ShelfDir(name) == own.dir {
			continue
		}
		other := usage{shelf: c.shelf(name)}
		other.size = loadLedger(other.shelf.ledgerPath()).size()
		if info, err := entry.Info(); err == nil {
			other.lastUsed = info.ModTime()
		}
		others = append(others, other)
		total += other.size
	}
	slices.SortFunc(others, func(a, b usage) int { return a.lastUsed.Compare(b.lastUsed) })
	return others, total, nil
}
