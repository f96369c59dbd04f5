package replay

import (
	"crypto/rand"
	"encoding/hex"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

const saltLength = 32

// A file is a journal on disk. Records are added after the last one that this attempt replayed or
// added, in place of whatever an earlier attempt wrote there.
type file struct {
	*os.File
	salt string
	end  position
	err  error // why nothing more can be added
}

func openFile(path string) (*file, []record, error) {
	opened, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, nil, errors.Unwrap(err) // the caller names the path
	}
	f := &file{File: opened}
	records, err := f.load()
	if err != nil {
		return nil, nil, errors.Join(err, opened.Close())
	}
	return f, records, nil
}

func (f *file) load() ([]record, error) {
	if heldElsewhere(f.File) {
		return nil, errors.New("another attempt has it open; wait for that one to end")
	}
	data, err := io.ReadAll(f)
	if err != nil {
		return nil, err
	}
	c, err := parse(data)
	if err != nil {
		return nil, err
	}
	if c.salt == "" {
		return nil, f.begin()
	}
	f.salt, f.end = c.salt, c.start
	return c.records, nil
}

func (f *file) begin() error {
	salt := make([]byte, saltLength/2)
	_, _ = rand.Read(salt) // never fails
	f.salt = hex.EncodeToString(salt)
	header := []byte(headerLine(f.salt))
	if err := f.write(header, position{int64(len(header)), crc32.ChecksumIEEE(header)}); err != nil {
		return err
	}
	// The file's name must outlast a power cut too. Not every system can sync a directory.
	if dir, err := os.Open(filepath.Dir(f.Name())); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}

// keep saves the records up to end from being replaced.
func (f *file) keep(end position) {
	if end.offset > f.end.offset {
		f.end = end
	}
}

func (f *file) append(r record) error {
	if f.err == nil {
		f.err = f.write(r.encode(f.end))
	}
	return f.err
}

func (f *file) write(text []byte, end position) error {
	if err := f.Truncate(f.end.offset); err != nil {
		return err
	}
	if _, err := f.WriteAt(append(text, '\n'), f.end.offset); err != nil {
		return err
	}
	f.end = end
	return f.Sync()
}

func (f *file) close() error {
	f.err = os.ErrClosed
	return f.Close()
}
