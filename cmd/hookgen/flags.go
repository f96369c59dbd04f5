package main

import (
	"strings"
	"unicode"
)

func configFlags(in *invocation) {
	in.flags.StringVar(&in.config.File, "config", "", "read this `file` in place of hookgen.yaml; the output goes beside it")
	in.flags.StringVar(&in.config.Client, "client", "", "use no file: the client's `package.Type`")
	in.listFlag(&in.config.AllowedMethods, "allowed-methods", "with -client: the `methods` that become tools, such as Get,Put")
}

func prefixFlag(in *invocation) {
	in.flags.StringVar(&in.config.ToolPrefix, "tool-prefix", "", "start every tool's name with this `word`")
}

func tagsFlag(in *invocation) {
	in.listFlag(&in.config.BuildTags, "tags", "build `tags` that the client needs, such as a,b")
}

func methodsFlag(in *invocation) {
	in.listFlag(&in.config.AllowedMethods, "methods", "names or `patterns` of methods, such as 'Get*,List*'")
}

func jsonFlag(in *invocation) { in.flags.BoolVar(&in.json, "json", false, "print JSON, for scripts") }

func markdownFlag(in *invocation) {
	in.flags.BoolVar(&in.markdown, "markdown", false, "print Markdown, for a pull request")
}

func mcpFlag(in *invocation) {
	in.flags.BoolVar(&in.mcp, "mcp", false, "also write an MCP server to cmd/mcp/main.go")
}

func (in *invocation) listFlag(list *[]string, name, usage string) {
	// Neither go generate nor cmd.exe takes single quotes off.
	parts := func(r rune) bool { return r == ',' || r == '\'' || unicode.IsSpace(r) }
	in.flags.Func(name, usage, func(value string) error {
		*list = append(*list, strings.FieldsFunc(value, parts)...)
		return nil
	})
}

// oneSource makes sure that the settings come from a file or from flags, and never from half of each.
func oneSource(in *invocation) error {
	c := in.config
	switch {
	case c.Client != "" && c.File != "":
		return usagef("-client takes the place of a file; give it or -config")
	case c.Client != "" && len(c.AllowedMethods) == 0:
		return usagef("-client needs -allowed-methods; to see the methods, run: hookgen list %s", c.Client)
	case c.Client == "" && (len(c.AllowedMethods) > 0 || c.ToolPrefix != ""):
		return usagef("-allowed-methods and -tool-prefix need -client; with hookgen.yaml, set them there")
	case len(in.args) > 0 && (c.Client != "" || c.File != ""):
		return usagef("give folders, -config or -client, but only one of them")
	case in.json && in.markdown:
		return usagef("give -json or -markdown, not both")
	}
	return nil
}

func clientArgument(in *invocation) error {
	if len(in.args) == 0 {
		return usagef("%s needs a client, such as github.com/aws/aws-sdk-go-v2/service/s3.Client or ../store.Client", in.command.name)
	}
	in.config.Client = in.args[0]
	return nil
}

func clientAndMethods(in *invocation) error {
	err := clientArgument(in)
	if err == nil && len(in.config.AllowedMethods) == 0 {
		return usagef("init needs -methods, such as -methods 'Get*,List*'; to see them, run: hookgen list %s", in.config.Client)
	}
	return err
}

func nothing(*invocation) error { return nil }
