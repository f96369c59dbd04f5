package config

import (
	"go/token"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/internal/names"
)

var (
	buildTag  = regexp.MustCompile(`^[\w.]+$`)
	jsonTypes = []string{"string", "integer", "number", "boolean", "object", "array"}
)

// Validated finds what is wrong without a look at the client. The file is nil if it does not say
// enough for its client to be loaded.
func (f *File) Validated() (*File, diag.List) {
	v := validator{File: f}
	v.client()
	usable := len(v.problems) == 0
	v.names()
	v.methods()
	v.types()
	if !usable || len(v.problems) >= diag.MostShown {
		return nil, v.problems
	}
	return f, v.problems
}

// ValidateNames is the part of [File.Validated] that does not concern methods and types.
func (f *File) ValidateNames() diag.List {
	v := validator{File: f}
	v.client()
	v.names()
	return v.problems
}

type validator struct {
	*File
	problems diag.List
}

func (v *validator) full() bool { return len(v.problems) > diag.MostShown }

func (v *validator) report(at Name, format string, args ...any) {
	if pos := v.At(at); !v.full() {
		pos.Line = max(pos.Line, 1)
		v.problems.Addf(pos, format, args...)
	}
}

func (v *validator) client() {
	switch _, client := v.Client.Split(); {
	case !token.IsIdentifier(client):
		v.report(v.Client, "client must name a package and a type, such as github.com/aws/aws-sdk-go-v2/service/s3.Client or ../store.Client")
	case strings.Contains(v.Client.Text, `\`):
		v.report(v.Client, "client takes forward slashes on every system: %s", strings.ReplaceAll(v.Client.Text, `\`, "/"))
	}
	for _, tag := range v.BuildTags {
		if !buildTag.MatchString(tag.Text) {
			v.report(tag, "%q is not a build tag; list each tag by itself", tag)
		}
	}
}

func (v *validator) names() {
	if v.Package.Text != "" && (!token.IsIdentifier(v.Package.Text) || v.Package.Text == "_") {
		v.report(v.Package, "package %q is not a Go identifier", v.Package)
	}
	if v.ToolPrefix.Text != "" && !names.Portable(v.ToolPrefix.Text) {
		v.report(v.ToolPrefix, "tool_prefix %q must be letters, digits and underscores, with no digit first", v.ToolPrefix)
	}
}

func (v *validator) types() {
	for _, key := range Keys(v.Types) {
		for _, kind := range v.Types[key].JSON {
			if !slices.Contains(jsonTypes, kind.Text) {
				v.report(kind, "%q is not a JSON type%s", kind, names.Suggest(kind.Text, jsonTypes))
			}
		}
	}
}

func (v *validator) methods() {
	if len(v.AllowedMethods) == 0 {
		v.report(Name{}, "allowed_methods must name at least one method; to see them, run: hookgen list %s", v.Client)
	}
	allowed := map[string]bool{}
	for _, method := range v.AllowedMethods {
		if strings.ContainsAny(method.Text, "*?") {
			v.report(method, "allowed_methods takes no wildcards, so that an upgrade cannot add a tool; hookgen init -methods %q spells them out", method)
		} else if strings.ContainsAny(method.Text, ",; ") {
			v.report(method, "%q is more than one name; write [A, B], or each on a line of its own", method)
		} else if allowed[method.Text] {
			v.report(method, "%s is allowed twice; keep one", method)
		}
		allowed[method.Text] = true
	}
	for _, method := range slices.Concat(v.DeferLoading.Methods, v.Visible, v.ReadOnly.Methods, v.Sequential.Methods, v.Approval.Methods, Keys(v.Methods)) {
		if !allowed[method.Text] && !v.full() {
			v.report(method, "%s is not in allowed_methods%s", method, names.Suggest(method.Text, Texts(v.AllowedMethods)))
		}
	}
	for _, method := range v.Visible {
		if !v.DeferLoading.All && v.DeferLoading.Has(method.Text) {
			v.report(method, "%s is in both defer_loading and visible; keep one", method)
		}
	}
	for _, key := range Keys(v.Methods) {
		if timeout := v.Methods[key].Timeout; timeout.Text != "" {
			if d, err := time.ParseDuration(timeout.Text); err != nil || d <= 0 {
				v.report(timeout, "timeout %q must be a duration with a unit, such as 30s or 5m", timeout)
			}
		}
	}
}
