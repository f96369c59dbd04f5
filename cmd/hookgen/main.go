// Command hookgen writes typed tools for language models from the methods of a Go client.
//
// It reads hookgen.yaml in the current folder, and writes toolset_gen.go, tools.json and TOOLS.md
// beside it:
//
//	//go:generate go tool hookgen
//
// The exit status is 0 when all is well, 1 for drift or a failed generation, and 2 for wrong usage.
// Run hookgen -h for the other commands.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	// A signal is caught so that it cannot fall between two writes. A second one kills.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// A usageError is a fault in the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	call := &invocation{stdout: stdout, stderr: stderr, progress: startProgress(stderr, isTerminal(stderr))}
	err := call.run(ctx, args)
	call.progress.stop()
	switch {
	case err == nil:
		return 0
	case errors.Is(err, flag.ErrHelp):
		call.printHelp()
		return 0
	case errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "hookgen: %v\nFor usage, run: %s\n", err, call.helpCommand())
		return 2
	case ctx.Err() != nil:
		fmt.Fprintln(stderr, "hookgen: interrupted; no file was changed")
	default:
		fmt.Fprintln(stderr, err)
	}
	return 1
}
