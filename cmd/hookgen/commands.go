package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/hookgen/hookgen/gen"
)

type command struct {
	name     string
	flags    []func(*invocation)
	mostArgs int // negative for any number
	validate func(*invocation) error
	run      func(*invocation, context.Context) error
}

type flags = []func(*invocation)

// commands lists the default first.
func commands() []command {
	return []command{
		{"generate", flags{configFlags, prefixFlag, tagsFlag}, 0, oneSource, (*invocation).generate},
		{"check", flags{configFlags, prefixFlag, tagsFlag, jsonFlag, markdownFlag}, -1, oneSource, (*invocation).check},
		{"list", flags{methodsFlag, prefixFlag, tagsFlag, jsonFlag}, 1, clientArgument, (*invocation).list},
		{"init", flags{methodsFlag, prefixFlag, tagsFlag, mcpFlag}, 1, clientAndMethods, (*invocation).initialize},
		{"cost", flags{configFlags, prefixFlag, tagsFlag, jsonFlag}, 0, oneSource, (*invocation).cost},
		{"schema", nil, 0, nothing, (*invocation).schema},
		{"version", nil, 0, nothing, (*invocation).version},
	}
}

func (in *invocation) generate(ctx context.Context) error {
	report, err := gen.Generate(ctx, in.config)
	if err != nil {
		return err
	}
	return in.finish(report.Warnings, report.Summary())
}

func (in *invocation) check(ctx context.Context) error {
	configs, err := findConfigs(in.config, in.args)
	if err != nil {
		return err
	}
	report, err := gen.Check(ctx, configs...)
	if err != nil {
		return err
	}
	format := report.Text
	if in.json {
		format = report.JSON
	} else if in.markdown {
		format = report.Markdown
	}
	if err := in.finish(report.Warnings, format()); err != nil || !report.Changed() {
		return err
	}
	return errors.New("the generated files are out of date; to accept the changes, run: go generate ./...") //nolint:staticcheck // the dots are a pattern
}

func (in *invocation) list(ctx context.Context) error {
	methods, err := gen.List(ctx, in.config)
	if err != nil {
		return err
	}
	return in.print(methods)
}

func (in *invocation) initialize(ctx context.Context) error {
	start, err := gen.Init(ctx, gen.InitConfig{Config: in.config, MCP: in.mcp})
	if err != nil {
		return err
	}
	return in.finish(start.Warnings, start.Text())
}

func (in *invocation) cost(ctx context.Context) error {
	costs, err := gen.Cost(ctx, in.config)
	if err != nil {
		return err
	}
	return in.print(costs)
}

type printable interface {
	Text() string
	JSON() string
}

func (in *invocation) print(result printable) error {
	if in.json {
		return in.finish(nil, result.JSON())
	}
	return in.finish(nil, result.Text())
}

func (in *invocation) schema(context.Context) error {
	schema, err := gen.ConfigSchema()
	if err != nil {
		return err
	}
	return in.finish(nil, string(schema))
}

func (in *invocation) version(context.Context) error {
	version := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		version = info.Main.Version
	}
	return in.finish(nil, fmt.Sprintf("hookgen %s %s %s/%s\n", version, runtime.Version(), runtime.GOOS, runtime.GOARCH))
}
