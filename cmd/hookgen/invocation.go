package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/hookgen/hookgen/gen"
	"github.com/hookgen/hookgen/internal/names"
)

// An invocation is one run of the program.
type invocation struct {
	stdout, stderr io.Writer
	progress       *progress

	command command
	flags   *flag.FlagSet
	args    []string // what is left of the command line after the flags

	config              gen.Config
	json, markdown, mcp bool
}

func (in *invocation) run(ctx context.Context, args []string) error {
	if err := in.parse(args); err != nil {
		return err
	}
	in.config.Progress = in.progress.enter
	return in.command.run(in, ctx)
}

func (in *invocation) parse(args []string) error {
	if len(args) > 0 && args[0] == "help" {
		args = append(args[1:len(args):len(args)], "-h")
	}
	args, err := in.pickCommand(args)
	if err != nil {
		return err
	}
	in.flags = flag.NewFlagSet("", flag.ContinueOnError)
	in.flags.SetOutput(io.Discard)
	for _, define := range in.command.flags {
		define(in)
	}
	// Flags may follow arguments, as in: init CLIENT -methods 'Get*'.
	for len(args) > 0 {
		if err := in.flags.Parse(args); err == flag.ErrHelp { //nolint:errorlint // never wrapped
			return err
		} else if err != nil {
			return usageError{err}
		}
		if args = in.flags.Args(); len(args) > 0 {
			in.args, args = append(in.args, args[0]), args[1:]
		}
	}
	if most := in.command.mostArgs; most >= 0 && len(in.args) > most {
		return usagef("unexpected argument %q; the command comes first, and commas part the items of a list", in.args[most])
	}
	return in.command.validate(in)
}

func (in *invocation) pickCommand(args []string) (rest []string, err error) {
	in.command = commands()[0]
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return args, nil
	}
	var known []string
	for _, c := range commands() {
		if known = append(known, c.name); c.name == args[0] {
			in.command = c
			return args[1:], nil
		}
	}
	return nil, usagef("unknown command %q%s", args[0], names.Suggest(args[0], known))
}

// finish prints a command's warnings and its result.
func (in *invocation) finish(warnings []string, result string) error {
	in.progress.stop()
	for _, warning := range warnings {
		fmt.Fprintln(in.stderr, warning)
	}
	_, err := io.WriteString(in.stdout, result)
	return err
}
