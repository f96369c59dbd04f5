// Package manifest defines tools.json, which the generator writes and the runtime reads.
package manifest

import (
	"bytes"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Format is the version of the file's layout. Readers ignore members they do not know.
const Format = 1

// A Manifest describes one toolset.
type Manifest struct {
	Format  int    `json:"format"`
	Name    string `json:"name,omitempty"`
	Summary string `json:"summary,omitempty"` // what search_tools says the toolset covers
	Tools   []Tool `json:"tools"`
}

// A Tool describes one method.
type Tool struct {
	Name         string         `json:"name"`
	Method       string         `json:"method"`
	Description  string         `json:"description"`
	DeferLoading bool           `json:"defer_loading"`
	ReadOnly     bool           `json:"read_only,omitzero"`
	Sequential   bool           `json:"sequential,omitzero"`
	Approval     bool           `json:"approval,omitzero"`
	Deprecated   bool           `json:"deprecated,omitzero"`
	Timeout      string         `json:"timeout,omitempty"`
	Tags         []string       `json:"tags,omitempty"`
	Keywords     []string       `json:"keywords,omitempty"`
	Pinned       []string       `json:"pinned,omitempty"`    // argument paths that the program sets
	Sensitive    []string       `json:"sensitive,omitempty"` // member names, at any depth of arguments and result
	Result       Result         `json:"result,omitzero"`
	InputSchema  jsontext.Value `json:"input_schema"`
}

// A Result holds what the encoder cannot learn from a value.
type Result struct {
	Fields   []string `json:"fields,omitempty"`    // dotted paths to keep; none means all
	Cursors  []string `json:"cursors,omitempty"`   // dotted paths that lead to the next page
	PageSize string   `json:"page_size,omitempty"` // the argument that makes a page smaller
	Range    string   `json:"range,omitempty"`     // the argument that selects part of a body
	// Writes is set by the runtime, where a program can still change whether a tool only reads.
	Writes bool `json:"-"`
}

// Parse reads a manifest.
func Parse(data []byte) (*Manifest, error) {
	var m Manifest
	// The file is generated, so looking for repeated names would only slow down every start.
	if err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\uFEFF")), &m, jsontext.AllowDuplicateNames(true)); err != nil {
		return nil, fmt.Errorf("tools.json is damaged; run go generate: %w", err)
	}
	if m.Format != Format {
		return nil, fmt.Errorf("tools.json has format %d and this hookgen reads format %d; upgrade github.com/hookgen/hookgen", m.Format, Format)
	}
	return &m, nil
}

// Bytes returns the file's content.
func (m *Manifest) Bytes() ([]byte, error) {
	data, err := json.Marshal(m, jsontext.WithIndent("  "))
	return append(data, '\n'), err
}
