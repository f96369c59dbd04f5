package offload

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/argconv"
	"github.com/hookgen/hookgen/runtime/replay"
)

const (
	defaultPageBytes = 16 << 10
	maxQueryBytes    = 1 << 10
	// pageOverhead holds the members of a page around its text or items.
	pageOverhead = 96
)

func (o *offloader) readTool() runtime.Tool {
	return runtime.Tool{
		Definition: runtime.Definition{
			Name:        ToolName,
			Description: "Read part of a stored result.",
			ReadOnly:    true,
			Tags:        []string{replay.LiveTag}, // handles differ from one attempt to the next
			InputSchema: json.RawMessage(`{"type": "object", "required": ["handle"], "properties": {
				"handle": {"type": "string"},
				"path":   {"type": "string", "description": "JSONPath into the result, such as $.Body or $.Items[?@.Size>9].Name."},
				"search": {"type": "string", "description": "Text to find, in any case."},
				"offset": {"type": "integer", "description": "Where to start: a next_offset, or a match's offset."},
				"limit":  {"type": "integer", "description": "Most bytes to return."}}}`),
		},
		Timeout: storeTimeout,
		Run:     o.read,
	}
}

type request struct {
	handle, path, search string
	offset, limit        int
	room                 int // for the encoded text or items of a page
}

var requestFields = argconv.Fields{Required: []string{"handle"}, Optional: []string{"path", "search", "offset", "limit"}}

func parseRequest(arguments json.RawMessage, budget int) (request, error) {
	var r request
	_, err := argconv.Convert(arguments, argconv.Options{}, func(d *argconv.Decoder) {
		for name := range d.Fields(&requestFields) {
			switch name {
			case "handle":
				argconv.String(d, &r.handle)
			case "path":
				argconv.String(d, &r.path)
			case "search":
				argconv.String(d, &r.search)
			case "offset":
				argconv.Int(d, &r.offset)
			case "limit":
				argconv.Int(d, &r.limit)
			}
		}
	})
	switch {
	case err != nil:
		return r, err
	case r.offset < 0 || r.limit < 0:
		return r, errors.New("offset and limit cannot be negative")
	case len(r.path) > maxQueryBytes || len(r.search) > maxQueryBytes:
		return r, fmt.Errorf("path and search may be at most %d bytes each", maxQueryBytes)
	}
	r.limit, r.room = cmp.Or(r.limit, defaultPageBytes), budget-pageOverhead
	return r, nil
}

func (o *offloader) read(ctx context.Context, arguments json.RawMessage) (any, error) {
	r, err := parseRequest(arguments, runtime.ResultBudget(ctx))
	if err != nil {
		return nil, err
	}
	content, err := o.load(ctx, strings.TrimSpace(r.handle))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no result has this handle: it is mistyped or has expired; check it, or make the call that gave it again if that only reads")
	}
	if err != nil {
		logFailure(ctx, "stored result not read", ToolName, err)
		return nil, errors.New("the store failed to give this result; try once more, then do without it")
	}
	page, err := r.page(ctx, content)
	return json.RawMessage(encode(page)), err
}

// page reads the content as text, unless a path selects anything but one string.
func (r request) page(ctx context.Context, text string) (any, error) {
	if r.path != "" {
		values, err := query(ctx, r.path, text)
		if err != nil {
			return nil, err
		}
		isText := false
		if len(values) == 1 {
			if items, ok := values[0].([]any); ok {
				values = items // so that a long list can be paged
			} else {
				text, isText = values[0].(string)
			}
		}
		if !isText {
			return r.valuePage(ctx, values)
		}
	}
	if r.offset > len(text) {
		return nil, fmt.Errorf("offset %d is past the end: there are %d bytes", r.offset, len(text))
	}
	if r.search != "" {
		return r.matchPage(text), nil
	}
	return r.textPage(text), nil
}
