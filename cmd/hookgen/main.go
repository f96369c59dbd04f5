package main

import (
	"context"
	"fmt"
	"os"

	"github.com/hookgen/hookgen/gen"
)

func main() {
	r, err := gen.Generate(context.Background(), gen.Config{})
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	for _, w := range r.Warnings {
		fmt.Fprintln(os.Stderr, w)
	}
	fmt.Fprint(os.Stderr, r.Summary())
}
