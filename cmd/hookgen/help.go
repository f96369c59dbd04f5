package main

import "fmt"

var help = map[string]string{
	"generate": `Hookgen writes typed tools for language models from the methods of a Go client.

Usage:
  hookgen [generate]     write toolset_gen.go, tools.json and TOOLS.md from hookgen.yaml
  hookgen list CLIENT    show a client's methods, and what each would cost
  hookgen init CLIENT    write a first hookgen.yaml and a go:generate line, then generate
  hookgen check [./...]  say what generating would change, and write nothing
  hookgen cost           count the tokens of each tool and of the first request
  hookgen schema         print the JSON Schema of hookgen.yaml, for editors
  hookgen version        print the version
  hookgen help COMMAND   show a command's flags

Examples:
  hookgen list github.com/aws/aws-sdk-go-v2/service/s3.Client
  hookgen init ../store.Client -methods 'Get*,List*'
  //go:generate go tool hookgen
  //go:generate go tool hookgen -client ../store.Client -allowed-methods Get,Put -tool-prefix store

Exit status: 0 fine, 1 drift or a failed generation, 2 wrong usage.
`,
	"check": `Usage: hookgen check [flags] [FOLDER | FOLDER/...]...

Check says how the tools would change if they were generated now, and writes nothing.
It exits with 1 if any generated file is out of date.

Examples:
  hookgen check
  hookgen check ./... -markdown > tools-report.md
`,
	"list": `Usage: hookgen list CLIENT [flags]

List shows each method of a client with its summary, its cost in tokens and a guess at
whether it only reads, or else why it cannot be a tool. CLIENT is an import path or a
relative folder, a dot, and a type.

Examples:
  hookgen list github.com/redis/go-redis/v9.Client -methods 'H*'
  hookgen list ./store.Client -json
`,
	"init": `Usage: hookgen init CLIENT -methods PATTERNS [flags]

Init writes hookgen.yaml, with the methods spelled out, and a go:generate line into the
current folder, then generates. It overwrites nothing.

Examples:
  hookgen init github.com/aws/aws-sdk-go-v2/service/s3.Client -methods 'Get*,List*' -tool-prefix s3
  hookgen init ../store.Client -methods '*' -mcp
`,
	"cost": `Usage: hookgen cost [flags]

Cost counts the o200k_base tokens of each tool and of the first request, and says whether
deferring the tools pays. It writes nothing.

Examples:
  hookgen cost
  hookgen cost -config s3tools/hookgen.yaml -json
`,
	"schema": `Usage: hookgen schema

Schema prints the JSON Schema of hookgen.yaml, for editors.

Example:
  hookgen schema > hookgen.schema.json
`,
	"version": "Usage: hookgen version\n\nVersion prints the versions of hookgen and of the Go that built it.\n",
}

func (in *invocation) printHelp() {
	fmt.Fprint(in.stdout, help[in.command.name])
	if len(in.command.flags) > 0 {
		fmt.Fprint(in.stdout, "\nFlags:\n")
		in.flags.SetOutput(in.stdout)
		in.flags.PrintDefaults()
	}
}

func (in *invocation) helpCommand() string {
	if in.command.name == commands()[0].name {
		return "hookgen -h"
	}
	return "hookgen " + in.command.name + " -h"
}
