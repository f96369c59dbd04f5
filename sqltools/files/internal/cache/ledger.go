package cache

import (
	"encoding/json"
	"os"
)

const ledgerSuffix = ".ledger"

// A ledger records a shelf's pieces, by file and part.
type ledger map[string]map[string]entry

type entry struct {
	Size int64 `json:"size"`
	Done bool  `json:"done,omitempty"`
}

// loadLedger takes a missing or damaged ledger for an empty one, so that its
// pieces are fetched again.
func loadLedger(path string) ledger {
	var l ledger
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &l) != nil || l == nil {
		return ledger{}
	}
	return l
}

func (l ledger) save(path string) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}

func (l ledger) set(piece Piece, e entry) {
	if l[piece.File] == nil {
		l[piece.File] = map[string]entry{}
	}
	l[piece.File][piece.Part] = e
}

func (l ledger) size() (total int64) {
	for _, parts := range l {
		for _, part := range parts {
			total += part.Size
		}
	}
	return total
}
