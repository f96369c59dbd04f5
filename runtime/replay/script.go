package replay

// A script holds the records that have yet to be replayed. Writes must come in their order. The
// reads and failures between two writes may come in any, as reads run concurrently.
type script struct {
	records   map[cue][]*record
	stretched map[string]bool // by tool: some record of it has a stretched digest
	writes    int             // in all
	replayed  int             // writes
}

type cue struct {
	writesBefore int
	digest       string
	failed       bool
}

func newScript(records []record) *script {
	s := &script{records: map[cue][]*record{}, stretched: map[string]bool{}}
	for i, r := range records {
		at := cue{s.writes, r.Digest, r.Failed}
		s.records[at] = append(s.records[at], &records[i])
		s.stretched[r.Tool] = s.stretched[r.Tool] || r.Stretched
		if r.Write {
			s.writes++
		}
	}
	return s
}

func (s *script) take(id identity, failed bool) *record {
	// Which digest a call was given depends on the secrets known at the time, so both are tried.
	at := cue{s.replayed, id.digest, failed}
	if len(s.records[at]) == 0 && s.stretched[id.tool] {
		at.digest = id.stretched()
	}
	if len(s.records[at]) == 0 {
		return nil
	}
	r := s.records[at][0]
	s.records[at] = s.records[at][1:]
	if r.Write {
		s.replayed++
	}
	return r
}

func (s *script) writesLeft() int { return s.writes - s.replayed }
