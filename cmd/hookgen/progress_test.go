package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	for _, test := range []struct {
		name     string
		terminal bool
		reading  time.Duration
		want     string
	}{
		{"short", true, patience / 2, ""},
		{"long", true, 2 * patience, "hookgen: reading...\nhookgen: writing...\n"},
		{"long, into a log", false, 2 * patience, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			p := startProgress(&out, test.terminal)
			p.enter("listing")
			p.enter("reading")
			time.Sleep(test.reading)
			p.enter("writing")
			p.stop()
			time.Sleep(2 * patience)
			if out.String() != test.want {
				t.Errorf("%s: got %q", test.name, &out)
			}
		})
	}
}
