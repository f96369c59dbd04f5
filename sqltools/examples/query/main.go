// Command query sends one statement to the query tool, as a model would, and
// prints the tool's result.
//
//	query -table sales=sales.csv -table returns=s3://reports/returns/ 'SELECT …'
//	query -sqlite shop.db -allow orders 'SELECT …'
//
// It exits with 1 if the statement is refused or fails, and with 2 on wrong usage.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/sqltools"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	status := run(ctx, os.Args[1:], os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) (status int) {
	var (
		tables   tableFlags
		database databaseFlags
		options  sqltools.Options
	)
	flags := flag.NewFlagSet("query", flag.ContinueOnError)
	flags.SetOutput(stderr)
	tables.register(flags)
	database.register(flags)
	flags.IntVar(&options.MaxRows, "max-rows", 0, "show at most `N` rows (default 50)")
	flags.DurationVar(&options.Timeout, "timeout", 0, "give up after this `DURATION` (default 1m)")
	flags.Usage = func() {
		fmt.Fprintln(stderr, "usage: query (-table NAME=URI... | -sqlite FILE | -postgres DSN) [flags] SQL")
		flags.PrintDefaults()
	}
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return 0
	case err != nil:
		return 2
	case flags.NArg() != 1 || tables.given() == database.given():
		flags.Usage()
		return 2
	}

	open := tables.open
	if database.given() {
		open = database.open
	}
	engine, closeEngine, err := open(ctx)
	if err != nil {
		fmt.Fprintln(stderr, err)
		return 1
	}
	defer closeEngine()
	result, err := query(ctx, engine, options, flags.Arg(0))
	if err != nil {
		fmt.Fprintln(stderr, err)
		return 1
	}
	fmt.Fprintln(stdout, result)
	return 0
}

func query(ctx context.Context, engine sqltools.Engine, options sqltools.Options, sql string) (string, error) {
	toolset, err := sqltools.New(engine, options)
	if err != nil {
		return "", err
	}
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolset)
	if err != nil {
		return "", err
	}
	arguments, err := json.Marshal(map[string]string{"sql": sql})
	if err != nil {
		return "", err
	}
	result, err := registry.NewSession().Call(ctx, runtime.Call{ID: "1", Name: "query", Arguments: arguments})
	if err == nil && result.IsError {
		err = errors.New(result.Content) // an agent would hand this to the model
	}
	return result.Content, err
}
