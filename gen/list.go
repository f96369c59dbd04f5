package gen

import (
	"context"
	"fmt"
	"go/token"
	"path"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/analyze"
	"github.com/hookgen/hookgen/gen/internal/config"
	"github.com/hookgen/hookgen/gen/internal/load"
	"github.com/hookgen/hookgen/gen/internal/schema"
	"github.com/hookgen/hookgen/gen/internal/tokens"
	"github.com/hookgen/hookgen/internal/names"
)

// A Method is a method of a client, as the tool that it would be with no further settings.
type Method struct {
	Name    string `json:"method"`
	Tool    string `json:"tool,omitempty"`
	Summary string `json:"summary,omitempty"`
	// Reads is a guess from the name that the method changes nothing.
	Reads      bool `json:"read_only_guess"`
	Deprecated bool `json:"deprecated,omitempty"`
	// Tokens is what the tool's definition costs a request, in o200k_base tokens.
	Tokens int `json:"tokens,omitempty"`
	// Refusal says why the method cannot be a tool, or is "".
	Refusal string `json:"refusal,omitempty"`
}

// Methods is what [List] finds, in the order of the alphabet.
type Methods []Method

// Text is a table for a terminal.
func (m Methods) Text() string { return table("list.txt.tmpl", m) }

// JSON is [Methods.Text] for scripts.
func (m Methods) JSON() string { return indented(m) }

// List says of each method of c.Client what tool it would be, or why it can be none. Here
// c.AllowedMethods may hold patterns such as Get*, and none means all. It writes nothing.
func List(ctx context.Context, c Config) (Methods, error) {
	// Nothing is written, so a folder whose name makes no package is as good as any.
	j := &job{Config: c, fallbackPackage: "tools"}
	_, candidates, err := j.survey(ctx)
	if err != nil {
		return nil, err
	}
	j.progress("counting tokens")
	listing := make(Methods, len(candidates))
	for i, candidate := range candidates {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		method := &listing[i]
		*method = describeCandidate(candidate)
		if tool := candidate.Tool; tool != nil {
			if tool.InputSchema, err = schema.Of(tool.Input); err != nil {
				return nil, err
			}
			if method.Tokens, err = tokens.Count(tool.Name, tool.Description, tool.InputSchema); err != nil {
				return nil, err
			}
		}
	}
	return listing, nil
}

func describeCandidate(candidate analyze.Candidate) Method {
	method := Method{Name: candidate.Method, Reads: seemsToRead(candidate.Method), Refusal: candidate.Refusal}
	if tool := candidate.Tool; tool != nil {
		method.Tool, method.Summary, method.Deprecated = tool.Name, tool.Description, tool.Deprecated
	}
	return method
}

// survey tries the methods that the job's patterns match. The workspace also holds the optional packages.
func (j *job) survey(ctx context.Context, optional ...string) (*load.Workspace, []analyze.Candidate, error) {
	var err error
	if j.file, err = j.withoutFile(); err != nil {
		return nil, nil, err
	}
	if j.problems = j.file.ValidateNames(); len(j.problems) > 0 || !j.readFolder() {
		return nil, nil, j.problems
	}
	workspace, err := list(ctx, []*job{j}, optional...)
	if err != nil {
		return nil, nil, err
	}
	j.progress("reading " + j.Client)
	candidates, err := analyze.Survey(workspace, j.file, j.output)
	if err != nil {
		return nil, nil, err
	}
	if len(candidates) == 0 {
		return nil, nil, fmt.Errorf("%s has no exported methods; if its fields are clients, name the type of one of them", j.Client)
	}
	candidates = j.matching(candidates)
	return workspace, candidates, j.problems.Err()
}

// matching keeps the client's order, and reports each pattern that matches nothing.
func (j *job) matching(candidates []analyze.Candidate) []analyze.Candidate {
	if len(j.AllowedMethods) == 0 {
		return candidates
	}
	var methods []string
	for _, candidate := range candidates {
		methods = append(methods, candidate.Method)
	}
	matched := map[string]bool{}
	for _, pattern := range j.AllowedMethods {
		found := false
		for _, method := range methods {
			if matches, _ := path.Match(pattern, method); matches {
				found, matched[method] = true, true
			}
		}
		if !found {
			_, client := config.Name{Text: j.Client}.Split()
			j.problems.Addf(token.Position{}, "no method of %s matches %s%s", client, pattern, names.Suggest(strings.Trim(pattern, "*"), methods))
		}
	}
	return slices.DeleteFunc(candidates, func(c analyze.Candidate) bool { return !matched[c.Method] })
}
