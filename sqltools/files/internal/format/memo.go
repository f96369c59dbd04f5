package format

import "sync"

// A Memo remembers what a loader worked out about its current files. The zero
// value is ready, and safe for concurrent use.
type Memo[T any] struct {
	mu    sync.Mutex
	known map[string]T
}

// All returns a value for each key, calling compute with the index of each that
// is new. It forgets every other key.
func (m *Memo[T]) All(keys []string, compute func(i int) (T, error)) ([]T, error) {
	values, current := make([]T, len(keys)), make(map[string]T, len(keys))
	for i, key := range keys {
		m.mu.Lock()
		value, ok := m.known[key]
		m.mu.Unlock()
		if !ok {
			var err error
			if value, err = compute(i); err != nil {
				return nil, err
			}
			m.remember(key, value) // at once: the time may run out before the last
		}
		values[i], current[key] = value, value
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.known = current
	return values, nil
}

func (m *Memo[T]) remember(key string, value T) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.known == nil {
		m.known = map[string]T{}
	}
	m.known[key] = value
}
