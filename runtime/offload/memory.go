package offload

import (
	"container/list"
	"context"
	"fmt"
	"io/fs"
	"sync"
)

// Memory returns a store of at most maxBytes. When it is full, the results that have gone unread
// the longest make room.
func Memory(maxBytes int) Store {
	return &memory{maxBytes: maxBytes, byKey: map[string]*list.Element{}}
}

type memory struct {
	maxBytes int

	mu    sync.Mutex
	used  int
	byUse list.List // of entry, the latest first
	byKey map[string]*list.Element
}

type entry struct {
	key  string
	data []byte
}

// size includes the bookkeeping, or many small results would outgrow the bound.
func (e entry) size() int { return len(e.key) + len(e.data) + 128 }

func (m *memory) Put(_ context.Context, key string, data []byte) error {
	added := entry{key, data}
	if added.size() > m.maxBytes {
		return fmt.Errorf("a result of %d bytes does not fit a memory store of %d; give offload.Memory more", len(data), m.maxBytes)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for m.used+added.size() > m.maxBytes {
		oldest := m.byUse.Remove(m.byUse.Back()).(entry)
		delete(m.byKey, oldest.key)
		m.used -= oldest.size()
	}
	m.byKey[key] = m.byUse.PushFront(added)
	m.used += added.size()
	return nil
}

func (m *memory) Get(_ context.Context, key string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	element := m.byKey[key]
	if element == nil {
		return nil, fs.ErrNotExist
	}
	m.byUse.MoveToFront(element)
	return element.Value.(entry).data, nil
}
