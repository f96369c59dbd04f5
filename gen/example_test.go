package gen_test

import (
	"context"
	"fmt"
	"log"

	"github.com/hookgen/hookgen/gen"
)

// A test can do this to keep a committed toolset up to date.
func ExampleCheck() {
	report, err := gen.Check(context.Background(), gen.Config{File: "../generated/s3/hookgen.yaml"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report.Markdown())
	// Output: The generated tools are up to date.
}

func ExampleList() {
	methods, err := gen.List(context.Background(), gen.Config{Client: "io/fs.ReadFileFS", AllowedMethods: []string{"Read*"}})
	if err != nil {
		log.Fatal(err)
	}
	for _, method := range methods {
		fmt.Println(method.Name, method.Tool, method.Reads)
	}
	// Output: ReadFile read_file true
}
