package gen

import (
	"go/token"
	"path/filepath"
	"slices"

	"github.com/hookgen/hookgen/gen/internal/diag"
	"github.com/hookgen/hookgen/gen/internal/drift"
	"github.com/hookgen/hookgen/internal/manifest"
)

// A Report says how generated files differ from those that were on disk.
type Report struct {
	// Warnings are things to look at that did not stop generation, each with its position.
	Warnings []string

	toolsets []toolsetReport
}

type toolsetReport struct {
	Name  string   `json:"name"`
	Dir   string   `json:"dir"`
	Files []string `json:"files"`
	// First says that there was no earlier tools.json to compare with.
	First   bool           `json:"first"`
	Changes []drift.Change `json:"changes"`
	Tokens  int            `json:"token_difference"`
}

func compare(jobs ...*job) (*Report, error) {
	report := &Report{toolsets: []toolsetReport{}}
	for _, j := range jobs {
		report.Warnings = append(report.Warnings, j.warnings.Strings()...)
		stale, err := j.stale()
		if err != nil {
			return nil, err
		}
		if len(stale) == 0 {
			continue
		}
		toolset := toolsetReport{Name: j.manifest.Name, Dir: filepath.ToSlash(diag.Place(token.Position{Filename: j.file.Dir})), Files: stale, First: true}
		// An old file that is missing or damaged is replaced like any other.
		data, _ := j.existing(manifestFile)
		if old, err := manifest.Parse(data); err == nil {
			toolset.Changes, toolset.Tokens, err = drift.Compare(old, j.manifest)
			toolset.First = err != nil
		}
		toolset.Changes = append([]drift.Change{}, toolset.Changes...)
		report.toolsets = append(report.toolsets, toolset)
	}
	return report, nil
}

// Changed reports whether any file differs.
func (r *Report) Changed() bool { return len(r.toolsets) > 0 }

// Summary lists the changes to tools for a terminal. It is "" when there are none, as on a first run.
func (r *Report) Summary() string {
	changed := slices.DeleteFunc(slices.Clone(r.toolsets), func(t toolsetReport) bool { return len(t.Changes) == 0 })
	return render("report.txt.tmpl", changed)
}

// Text is like [Report.Summary], and also names files that differ where no tool does.
func (r *Report) Text() string { return render("report.txt.tmpl", r.toolsets) }

// Markdown is [Report.Text] for a pull request.
func (r *Report) Markdown() string { return render("report.md.tmpl", r.toolsets) }

// JSON is [Report.Text] for scripts.
func (r *Report) JSON() string {
	return indented(struct {
		Changed  bool            `json:"changed"`
		Toolsets []toolsetReport `json:"toolsets"`
	}{r.Changed(), r.toolsets})
}

// Title names the toolset, and its folder unless that is the current one.
func (t toolsetReport) Title() string {
	if t.Dir == "." {
		return t.Name
	}
	return t.Name + " in " + t.Dir
}

// Breaking counts the changes after which a call that worked may be refused.
func (t toolsetReport) Breaking() int {
	return t.count(func(c drift.Change) bool { return c.Breaking })
}

// Widening counts the changes that let the model do more.
func (t toolsetReport) Widening() int { return t.count(func(c drift.Change) bool { return c.Widens }) }

func (t toolsetReport) count(counts func(drift.Change) bool) int {
	return len(t.Changes) - len(slices.DeleteFunc(slices.Clone(t.Changes), counts))
}
