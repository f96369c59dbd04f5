// Package hooks holds ready-made hooks for [runtime.Options.Hooks]. [Guard] confines arguments;
// [Redact], [Truncate] and [Summarize] rewrite results, in the order in which they are given.
//
// A name that matches no tool or argument is an error of [runtime.NewRegistry].
package hooks
