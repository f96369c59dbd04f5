// Package grouplog writes a log in which each tool call is a block that Airflow and GitHub Actions
// show collapsed.
package grouplog

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"sync"

	"github.com/hookgen/hookgen/internal/names"
)

// NewHandler returns a handler that writes lines as [slog.NewTextHandler] does. Those of a tool call
// are held until it ends and then written at once, between ::group:: and ::endgroup::, so the blocks
// of concurrent calls do not interleave. Other records are written as they come. Options may be nil.
//
// No record can break a line or hold a command: "::" and "##" are written as `:\u003a` and `#\u0023`.
func NewHandler(w io.Writer, options *slog.HandlerOptions) slog.Handler {
	return newHandler(&output{w: w, held: map[call]string{}}, func(w io.Writer) slog.Handler { return slog.NewTextHandler(w, options) })
}

type handler struct {
	out     *output
	text    func(io.Writer) slog.Handler
	enabled func(context.Context, slog.Level) bool
}

func newHandler(out *output, text func(io.Writer) slog.Handler) *handler {
	return &handler{out, text, text(io.Discard).Enabled}
}

type output struct {
	mu   sync.Mutex
	w    io.Writer
	held map[call]string
}

type call struct{ session, id, tool string }

func (h *handler) Enabled(ctx context.Context, level slog.Level) bool { return h.enabled(ctx, level) }

func (h *handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return newHandler(h.out, func(w io.Writer) slog.Handler { return h.text(w).WithAttrs(attrs) })
}

func (h *handler) WithGroup(name string) slog.Handler {
	return newHandler(h.out, func(w io.Writer) slog.Handler { return h.text(w).WithGroup(name) })
}

// Airflow acts on ::group:: anywhere in a line, and GitHub's runner on ##[command]. DEL is the one
// control character that slog does not quote.
var defuse = strings.NewReplacer("::", `:\u003a`, "##", `#\u0023`, "\x7f", `\u007f`)

func (h *handler) Handle(ctx context.Context, record slog.Record) error {
	var line strings.Builder
	if err := h.text(&line).Handle(ctx, record); err != nil {
		return err
	}
	text := defuse.Replace(line.String())
	c, outcome := describe(record)

	h.out.mu.Lock()
	defer h.out.mu.Unlock()
	switch {
	case c.session == "":
	case record.Message == "tool arguments" || record.Message == "tool replayed":
		h.out.held[c] += text
		return nil
	case record.Message == "tool call":
		text = "::group::" + word(c.tool) + " " + word(outcome) + "\n" + h.out.held[c] + text + "::endgroup::\n"
		delete(h.out.held, c)
	}
	_, err := io.WriteString(h.out.w, text)
	return err
}

func describe(record slog.Record) (c call, outcome string) {
	for attr := range record.Attrs {
		switch attr.Key {
		case "session":
			c.session = attr.Value.String()
		case "call_id":
			c.id = attr.Value.String()
		case "tool":
			c.tool = attr.Value.String()
		case "outcome":
			outcome = attr.Value.String()
		}
	}
	return c, outcome
}

// word quotes all but a plain name. In a title, GitHub's runner would turn %0A into a line break.
func word(text string) string {
	if names.Portable(text) {
		return text
	}
	return strings.ReplaceAll(defuse.Replace(strconv.Quote(text)), "%", `\u0025`)
}
