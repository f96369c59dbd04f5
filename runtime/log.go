package runtime

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/runtime/internal/cut"
	"github.com/hookgen/hookgen/runtime/internal/mask"
)

const (
	maxLoggedValue = 200
	maxLoggedText  = 4 << 10
)

func (s *Session) logger() *slog.Logger {
	if logger := s.registry.options.Logger; logger != nil {
		return logger
	}
	return slog.Default()
}

func (a *attempt) identity() []slog.Attr {
	return []slog.Attr{
		slog.String("tool", a.name()),
		slog.String("call_id", marker.Shorten(a.secrets.Apply(a.call.ID), maxLoggedValue)),
		slog.String("session", a.session.id),
	}
}

// logArguments logs the converted arguments or, for a bad call, what is wrong with them. The raw
// text is never logged: only conversion tells which parts of it are sensitive.
func (a *attempt) logArguments(ctx context.Context) {
	logger := a.session.logger()
	if !logger.Enabled(ctx, slog.LevelDebug) {
		return
	}
	switch {
	case a.masked != nil:
		short := cut.Brief(string(a.masked), maxLoggedValue, maxLoggedText)
		logger.LogAttrs(ctx, slog.LevelDebug, "tool arguments", append(a.identity(), slog.String("arguments", short))...)
	case a.result.Outcome == Retry:
		problems := marker.Shorten(a.secrets.Apply(a.result.Content), maxLoggedText)
		logger.LogAttrs(ctx, slog.LevelDebug, "tool arguments", append(a.identity(), slog.String("problems", problems))...)
	}
}

func (a *attempt) logOutcome(ctx context.Context, duration time.Duration) {
	level := slog.LevelInfo
	attrs := append(a.identity(), slog.Duration("duration", duration), slog.String("outcome", string(a.result.Outcome)))
	switch {
	case a.err != nil:
		level, attrs = slog.LevelError, append(attrs, errorAttrs(a.err, a.secrets)...)
	case a.panic != nil:
		level, attrs = slog.LevelError, append(attrs, errorAttrs(a.panic, a.secrets)...)
	case a.result.Found != nil:
		attrs = append(attrs, slog.Any("found", a.result.Found))
	}
	a.session.logger().LogAttrs(ctx, level, "tool call", attrs...)
}

// stop logs and masks an error that belongs to a step rather than to one call.
func (s *Session) stop(ctx context.Context, err error) error {
	secrets := &s.registry.secrets
	s.logger().LogAttrs(ctx, slog.LevelError, "run stopped", append(errorAttrs(err, secrets), slog.String("session", s.id))...)
	return maskedError{secrets.Apply(err.Error()), err}
}

func errorAttrs(err error, secrets *mask.Secrets) []slog.Attr {
	attrs := []slog.Attr{slog.String("error", marker.Shorten(secrets.Apply(err.Error()), maxLoggedText))}
	if p, ok := errors.AsType[*panicError](err); ok {
		attrs = append(attrs, slog.String("stack", secrets.Apply(string(p.stack))))
	}
	return attrs
}
