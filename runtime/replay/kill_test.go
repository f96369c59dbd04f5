package replay_test

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/internal/hooktest"
	"github.com/hookgen/hookgen/runtime/replay"
)

const journalVariable = "HOOKGEN_TEST_AGENT_JOURNAL"

// TestAgent is the process that TestKilledMidRun kills. It prints each payment as it makes it. Inside
// each call, and after each, it waits for a line from its parent.
func TestAgent(t *testing.T) {
	path := os.Getenv(journalVariable)
	if path == "" {
		t.Skip("run by TestKilledMidRun")
	}
	parent := bufio.NewScanner(os.Stdin)
	report := func(event string) {
		fmt.Println(event)
		parent.Scan()
	}
	journal, err := replay.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	session := hooktest.Registry(t, runtime.Options{}, runtime.Tool{
		Definition: runtime.Definition{Name: "pay", Description: "Pay an invoice.", Deferred: true},
		Run: func(_ context.Context, arguments json.RawMessage) (any, error) {
			var payment struct{ Invoice int }
			err := json.Unmarshal(arguments, &payment)
			report(fmt.Sprint("paid ", payment.Invoice))
			return nil, err
		},
	}).NewSession(runtime.WithHooks(journal.Hook()))

	tool := hooktest.Call(t, session, runtime.SearchToolName, `{"query":"pay an invoice"}`).Found[0]
	for invoice := 1; invoice <= 4; invoice++ {
		hooktest.Call(t, session, tool, fmt.Sprintf(`{"invoice":%d}`, invoice))
		report(fmt.Sprint("finished ", invoice))
	}
}

func TestKilledMidRun(t *testing.T) {
	for name, c := range map[string]struct {
		killAt []string
		paid   string
	}{
		"between calls": {[]string{"finished 2"}, "1 2 3 4"},
		"every time":    {[]string{"finished 1", "finished 2", "finished 1", "finished 4"}, "1 2 3 4"},
		"in flight":     {[]string{"paid 3"}, "1 2 3 3 4"},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "journal")
			var paid []string
			for _, killAt := range append(c.killAt, "never") {
				paid = append(paid, runAgent(t, path, killAt)...)
			}
			if got := strings.Join(paid, " "); got != c.paid {
				t.Errorf("paid %s, want %s", got, c.paid)
			}
		})
	}
}

func runAgent(t *testing.T, journal, killAt string) (paid []string) {
	agent := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestAgent$")
	agent.Env = append(os.Environ(), journalVariable+"="+journal)
	in, _ := agent.StdinPipe()
	out, _ := agent.StdoutPipe()
	if err := agent.Start(); err != nil {
		t.Fatal(err)
	}
	killed := false
	for events := bufio.NewScanner(out); !killed && events.Scan(); {
		if invoice, ok := strings.CutPrefix(events.Text(), "paid "); ok {
			paid = append(paid, invoice)
		}
		if events.Text() == killAt {
			killed = agent.Process.Kill() == nil
		} else {
			_, _ = io.WriteString(in, "\n")
		}
	}
	if err := agent.Wait(); killed != (killAt != "never") || killed != (err != nil) {
		t.Fatalf("to be killed at %q, the agent ended with %v", killAt, err)
	}
	return paid
}
