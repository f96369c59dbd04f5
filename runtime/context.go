package runtime

import (
	"context"
	"log/slog"
)

type sessionKey struct{}

// SessionID returns the id of the session that is running a method or a hook, or "" outside of one.
func SessionID(ctx context.Context) string { return sessionOf(ctx).id }

// SessionOwner returns what [WithOwner] gave the session that is running a method or a hook.
func SessionOwner(ctx context.Context) string { return sessionOf(ctx).owner }

// ResultBudget gives a method or a hook its registry's [Options.MaxResultBytes].
func ResultBudget(ctx context.Context) int { return sessionOf(ctx).registry.options.MaxResultBytes }

// Logger gives a method or a hook its registry's logger.
func Logger(ctx context.Context) *slog.Logger { return sessionOf(ctx).logger() }

// Mask hides the registry's secrets in text that a method or a hook is about to log or store. What
// they return is masked in any case.
func Mask(ctx context.Context, text string) string {
	return sessionOf(ctx).registry.secrets.Apply(text)
}

var noSession = &Session{registry: &Registry{options: Options{MaxResultBytes: defaultResultBytes}}}

func sessionOf(ctx context.Context) *Session {
	if s, ok := ctx.Value(sessionKey{}).(*Session); ok {
		return s
	}
	return noSession
}
