package offload

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"time"

	"github.com/hookgen/hookgen/runtime"
)

// A Store holds results under keys of 64 hexadecimal digits, each written once. It must be safe for
// concurrent use, and may forget. Neither it nor its caller changes the bytes.
type Store interface {
	Put(ctx context.Context, key string, data []byte) error
	// Get returns an error that matches [io/fs.ErrNotExist] for a key that is unknown or has expired.
	Get(ctx context.Context, key string) ([]byte, error)
}

const (
	format = 1
	// header is the first line of a stored result: the format, and the CRC-32 of the content after it.
	header = "hookgen-result %d %08x"

	storeTimeout = 30 * time.Second
)

func (o *offloader) save(ctx context.Context, content string) (handle string, err error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	handle = rand.Text()
	data := fmt.Appendf(nil, header+"\n%s", format, crc32.ChecksumIEEE([]byte(content)), content)
	return handle, o.store.Put(ctx, o.key(ctx, handle), data)
}

func (o *offloader) load(ctx context.Context, handle string) (string, error) {
	data, err := o.store.Get(ctx, o.key(ctx, handle))
	if err != nil {
		return "", err
	}
	line, content, _ := strings.Cut(string(data), "\n")
	var version int
	var checksum uint32
	_, err = fmt.Sscanf(line, header, &version, &checksum)
	switch {
	case version > format:
		return "", fmt.Errorf("the stored result has format %d and this version reads up to %d; upgrade github.com/hookgen/hookgen", version, format)
	case err != nil || checksum != crc32.ChecksumIEEE([]byte(content)):
		return "", errors.New("the stored result is damaged")
	}
	// Secrets may have been added since, and a range could split one.
	return runtime.Mask(ctx, content), nil
}

// key binds a handle to the reader, so that no other can so much as address the result, and the
// model's text never becomes a path. It is part of the stored format.
func (o *offloader) key(ctx context.Context, handle string) string {
	owner, session := runtime.SessionOwner(ctx), runtime.SessionID(ctx)
	if o.ShareByOwner && owner != "" {
		session = ""
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%x/%x/%s", owner, session, handle))
	return hex.EncodeToString(sum[:])
}
