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

// Usable reports whether the file says enough for its client to be loaded.
func (f *File) Usable() bool {
	_, client := f.Client.Split()
	return token.IsIdentifier(client) && !slices.ContainsFunc(f.BuildTags, func(tag Name) bool { return !buildTag.MatchString(tag.Text) })
}

// Validate finds what is wrong without a look at the client.
func (f *File) Validate() diag.List {
	var problems diag.List
	report := func(at Name, format string, args ...any) {
		pos := f.At(at)
		pos.Line = max(pos.Line, 1)
		problems.Addf(pos, format, args...)
	}

	if _, client := f.Client.Split(); !token.IsIdentifier(client) {
		report(f.Client, "client must name a package and a type, such as github.com/aws/aws-sdk-go-v2/service/s3.Client or ../store.Client")
	}
	if f.Package.Text != "" && (!token.IsIdentifier(f.Package.Text) || f.Package.Text == "_") {
		report(f.Package, "package %q is not a Go identifier", f.Package)
	}
	if f.ToolPrefix.Text != "" && !names.Portable(f.ToolPrefix.Text) {
		report(f.ToolPrefix, "tool_prefix %q must be letters, digits and underscores, with no digit first", f.ToolPrefix)
	}
	for _, tag := range f.BuildTags {
		if !buildTag.MatchString(tag.Text) {
			report(tag, "%q is not a build tag; list each tag by itself", tag)
		}
	}
	f.validateMethods(report)
	for _, key := range Keys(f.Types) {
		for _, kind := range f.Types[key].JSON {
			if !slices.Contains(jsonTypes, kind.Text) {
				report(kind, "%q is not a JSON type%s", kind, names.Suggest(kind.Text, jsonTypes))
			}
		}
	}
	return problems
}

func (f *File) validateMethods(report func(at Name, format string, args ...any)) {
	if len(f.AllowedMethods) == 0 {
		report(Name{}, "allowed_methods must name at least one method; to see them, run: hookgen list %s", f.Client)
	}
	allowed := map[string]bool{}
	for _, method := range f.AllowedMethods {
		if strings.ContainsAny(method.Text, "*?") {
			report(method, "allowed_methods takes no wildcards, so that an upgrade cannot add a tool; hookgen init -methods %q spells them out", method)
		} else if allowed[method.Text] {
			report(method, "%s is allowed twice; keep one", method)
		}
		allowed[method.Text] = true
	}
	for _, method := range slices.Concat(f.DeferLoading.Methods, f.Visible, f.ReadOnly.Methods, f.Sequential.Methods, f.Approval.Methods, Keys(f.Methods)) {
		if !allowed[method.Text] {
			report(method, "%s is not in allowed_methods%s", method, names.Suggest(method.Text, Texts(f.AllowedMethods)))
		}
	}
	for _, method := range f.Visible {
		if !f.DeferLoading.All && f.DeferLoading.Has(method.Text) {
			report(method, "%s is in both defer_loading and visible; keep one", method)
		}
	}
	for _, key := range Keys(f.Methods) {
		if timeout := f.Methods[key].Timeout; timeout.Text != "" {
			if d, err := time.ParseDuration(timeout.Text); err != nil || d <= 0 {
				report(timeout, "timeout %q must be a duration with a unit, such as 30s or 5m", timeout)
			}
		}
	}
}
