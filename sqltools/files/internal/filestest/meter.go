package filestest

import (
	"context"
	"io"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/hookgen/hookgen/sqltools/files"
)

// A Meter is a store that notes what is asked of another.
type Meter struct {
	files.Store

	// BeforeRead, unless nil, runs before each read, and may fail it.
	BeforeRead func(offset int64) error

	mu    sync.Mutex
	usage Usage
}

// Usage is what a store was asked for.
type Usage struct {
	Requests int
	Bytes    int64
	read     map[string]bool
}

// Keys returns those of the objects that were read, in order.
func (u Usage) Keys() []string { return slices.Sorted(maps.Keys(u.read)) }

// Meter puts a meter before the place's store.
func (p *Place) Meter() *Meter {
	meter := &Meter{Store: p.Store}
	p.Store = meter
	return meter
}

// Take returns the usage since the last call.
func (m *Meter) Take() (usage Usage) {
	m.mu.Lock()
	defer m.mu.Unlock()
	usage, m.usage = m.usage, Usage{}
	return usage
}

func (m *Meter) note(key string, length int64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.usage.Requests++
	if length > 0 {
		if m.usage.read == nil {
			m.usage.read = map[string]bool{}
		}
		m.usage.Bytes += length
		m.usage.read[key] = true
	}
}

// Stat counts a request.
func (m *Meter) Stat(ctx context.Context, bucket, key string) (files.Object, error) {
	m.note(key, 0)
	return m.Store.Stat(ctx, bucket, key)
}

// List counts a request.
func (m *Meter) List(ctx context.Context, bucket, prefix string) iter.Seq2[files.Object, error] {
	m.note(prefix, 0)
	return m.Store.List(ctx, bucket, prefix)
}

// Read counts a request and its bytes.
func (m *Meter) Read(ctx context.Context, bucket string, object files.Object, offset, length int64) (io.ReadCloser, error) {
	if m.BeforeRead != nil {
		if err := m.BeforeRead(offset); err != nil {
			return nil, err
		}
	}
	m.note(object.Key, length)
	return m.Store.Read(ctx, bucket, object, offset, length)
}
