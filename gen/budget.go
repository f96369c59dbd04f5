package gen

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hookgen/hookgen/gen/internal/model"
	"github.com/hookgen/hookgen/gen/internal/schema"
)

const (
	defaultSchemaBudget = 2000
	// The tokenizer takes longer to load than a toolset takes to generate, so a warning estimates.
	bytesPerToken = 4.5
	mostNamed     = 3
)

// warnOfSize names the arguments that cost most in a schema over the budget.
func (j *job) warnOfSize(tool *model.Tool) {
	estimate := func(bytes int) int { return int(float64(bytes) / bytesPerToken) }
	budget := cmp.Or(j.file.SchemaBudget, defaultSchemaBudget)
	if estimate(len(tool.InputSchema)) <= budget {
		return
	}
	var costs []string
	sizes := schema.Sizes(tool.InputSchema)
	for _, size := range sizes[:min(mostNamed, len(sizes))] {
		costs = append(costs, fmt.Sprintf("%s (%d)", size.Path, estimate(size.Bytes)))
	}
	j.warnings.Add(tool.Pos, fmt.Sprintf("warning: %s: its schema costs about %d tokens, over the budget of %d", tool.Method, estimate(len(tool.InputSchema)), budget),
		"the largest arguments are "+strings.Join(costs, ", "),
		fmt.Sprintf("to offer fewer, add: methods: {%s: {arguments: [NAME, NAME]}}; or raise schema_budget", tool.Method))
}
