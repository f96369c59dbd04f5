package replay_test

import (
	"os"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/replay"
)

func TestTornAtAnyByte(t *testing.T) {
	w := newWorld(t)
	w.attempt(`w x`)
	whole := w.read()
	lines := slices.Collect(strings.Lines(whole))
	for size := range len(whole) {
		want := ``
		if size < len(lines[0]+lines[1])-len("\n") {
			want = `w x`
		} else if size < len(whole)-len("\n") {
			want = `x`
		}
		w.write(whole[:size])
		w.expect(`w x`, want)
		w.expect(`w x`, ``)
	}
}

func TestZerosAfterAPowerCut(t *testing.T) {
	w := newWorld(t)
	w.attempt(`w x`)
	whole := w.read()
	for kept, want := range map[int]string{len(whole): ``, len(whole) - 1: ``, len(whole) - 20: `x`} {
		w.write(whole[:kept] + strings.Repeat("\x00", 20))
		w.expect(`w x r`, strings.TrimSpace(want+` r`))
		w.expect(`w x r`, ``)
	}
}

func TestNoFlippedBitRepeatsAWrite(t *testing.T) {
	w := newWorld(t)
	w.attempt(`w x`)
	whole := w.read()
	for i := range len(whole) - len("\n") {
		damaged := []byte(whole)
		damaged[i] ^= 1 << (i % 8)
		w.write(string(damaged))
		if _, err := replay.Open(w.path); err == nil || w.read() != string(damaged) {
			t.Fatalf("damage at byte %d was taken or changed: %v", i, err)
		}
	}
	w.write(whole[:len(whole)-1] + "*")
	w.expect(`w x`, ``)
}

func TestDamageIsAClearError(t *testing.T) {
	w := newWorld(t)
	w.attempt(`w r x`)
	l := slices.Collect(strings.Lines(w.read()))
	for data, want := range map[string]string{
		l[0] + l[1] + l[3]:                 "line 3 is damaged",
		l[0] + l[2] + l[1] + l[3]:          "line 2 is damaged",
		l[0] + l[1] + l[2][:30] + "\n":     "line 3 is damaged",
		l[0] + l[1] + l[2][:30] + l[3]:     "line 3 is damaged",
		l[1] + l[2]:                        "not a journal",
		"my notes":                         "not a journal",
		"\n" + l[0]:                        "not a journal",
		"hookgen-journal 2 anything\nelse": "format 2",
	} {
		w.write(data)
		_, err := replay.Open(w.path)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), w.path) || w.read() != data {
			t.Errorf("%q: got %v, want %q and the file as it was", data, err, want)
		}
	}
}

func TestAsAnEditorSavesIt(t *testing.T) {
	w := newWorld(t)
	w.attempt(`w r`)
	whole := w.read()
	for _, saved := range []string{"\uFEFF" + strings.ReplaceAll(whole, "\n", "\r\n"), whole + "\n\n"} {
		w.write(saved)
		w.expect(`w r x`, `x`)
		w.expect(`w r x`, ``)
	}
}

func TestPrivateAndLocked(t *testing.T) {
	if goruntime.GOOS == "windows" {
		t.Skip("Windows has neither permission bits nor flock")
	}
	w := newWorld(t)
	w.open()
	if info, err := os.Stat(w.path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the journal is open to others (%v)", err)
	}
	if _, err := replay.Open(w.path); err == nil || !strings.Contains(err.Error(), "another attempt") {
		t.Errorf("a second Open: %v", err)
	}
}

func format1(t testing.TB) string {
	return (&world{TB: t, path: "../../testdata/compat/v1/journal"}).read()
}

// compatRun made the journal of format 1.
func compatRun(w *world) (contents []string) {
	w.options.Defer, w.failing = map[string]bool{"test": true}, "s"
	session, journal := w.open(runtime.WithOwner("ann"))
	defer journal.Close()
	for _, call := range [][2]string{{runtime.SearchToolName, `{"query":"x"}`}, {"r", `{"b":"語","a":1.50}`}, {"x", `{"password":"hunter2"}`}, {"s", `{}`}, {"w", `{}`}} {
		contents = append(contents, hooktest.Call(w, session, call[0], call[1]).Content)
	}
	return contents
}

func TestJournalOfFormat1StillReplays(t *testing.T) {
	w := newWorld(t)
	w.write(format1(t))
	if contents := compatRun(w); !slices.Equal(w.ran, []string{"s"}) || contents[1] != `{"echo":{"b":"語","a":1.50},"n":1}` || w.read() != format1(t) {
		t.Errorf("ran %v and gave %v", w.ran, contents)
	}
}
