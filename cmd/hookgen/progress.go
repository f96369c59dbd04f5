package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

// A run that ends sooner says nothing of its stages.
const patience = time.Second

// progress tells a person at a terminal what a long run is doing.
type progress struct {
	timer *time.Timer

	mu    sync.Mutex
	out   io.Writer
	stage string
	late  bool
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

func startProgress(out io.Writer, terminal bool) *progress {
	if !terminal {
		out = io.Discard
	}
	p := &progress{out: out}
	p.timer = time.AfterFunc(patience, func() { p.update(func() { p.late = true }) })
	return p
}

func (p *progress) enter(stage string) { p.update(func() { p.stage = stage }) }

func (p *progress) stop() {
	p.timer.Stop()
	p.enter("")
}

func (p *progress) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if change(); p.late && p.stage != "" {
		fmt.Fprintf(p.out, "hookgen: %s...\n", p.stage)
	}
}
