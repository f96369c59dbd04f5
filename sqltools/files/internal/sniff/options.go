package sniff

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hookgen/hookgen/sqltools/files/internal/duck"
)

// Options is files.CSVOptions.
type Options struct {
	Delimiter        string
	Quote            string
	Escape           string
	Comment          string
	Header           *bool
	Skip             *int
	Encoding         string
	DecimalSeparator string
	Thousands        string
	DateFormat       string
	TimestampFormat  string
	NullStrings      []string
	NullPadding      bool
	Types            map[string]string
	Lax              bool
	TotalRow         *bool
}

// Check refuses the options that no file could satisfy.
func (o Options) Check() error {
	switch {
	case !slices.Contains([]string{"", "utf-8", "utf-16", "latin-1"}, strings.ToLower(o.Encoding)):
		return fmt.Errorf("its Encoding is %q: use utf-8, utf-16 or latin-1", o.Encoding)
	case !slices.Contains([]string{"", ".", ","}, o.DecimalSeparator):
		return fmt.Errorf("its DecimalSeparator is %q: use a point or a comma", o.DecimalSeparator)
	case o.Skip != nil && *o.Skip < 0:
		return fmt.Errorf("its Skip is %d: it counts lines", *o.Skip)
	}
	return nil
}

// arguments returns the options, except Types, as arguments of read_csv.
func (o Options) arguments() string {
	// Left to guess, the sniffer drops rows that start with # and joins those
	// between two apostrophes.
	quote := cmp.Or(o.Quote, `"`)
	list := []string{"quote = " + duck.String(quote), "comment = " + duck.String(o.Comment)}
	for _, option := range [][2]string{
		{"delim", o.Delimiter}, {"escape", o.Escape}, {"encoding", strings.ToLower(o.Encoding)},
		{"decimal_separator", o.DecimalSeparator}, {"thousands", o.Thousands},
		{"dateformat", o.DateFormat}, {"timestampformat", o.TimestampFormat},
	} {
		if option[1] != "" {
			list = append(list, option[0]+" = "+duck.String(option[1]))
		}
	}
	if o.Header != nil {
		list = append(list, "header = "+strconv.FormatBool(*o.Header))
	}
	if o.Skip != nil {
		list = append(list, "skip = "+strconv.Itoa(*o.Skip))
	}
	if len(o.NullStrings) > 0 {
		list = append(list, "nullstr = "+duck.List(append([]string{""}, o.NullStrings...)))
	}
	if o.NullPadding {
		list = append(list, "null_padding = true", "parallel = false") // in parallel it refuses a quoted line break
	}
	if o.Lax {
		list = append(list, "strict_mode = false")
	}
	return strings.Join(list, ", ")
}

// typesArgument returns Types as one more argument, or nothing.
func (o Options) typesArgument() string {
	if len(o.Types) == 0 {
		return ""
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(o.Types)) {
		pairs = append(pairs, duck.String(name)+": "+duck.String(o.Types[name]))
	}
	return ", types = {" + strings.Join(pairs, ", ") + "}"
}
