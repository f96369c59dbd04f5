// Reports plays a conversation in which a model finds and reads recent sales reports in S3.
//
// The model's turns are scripted and S3 is a server in this process, so it needs no key and no
// network. The rest is real: the AWS SDK, the hook in s3hook and the tools generated from it in s3tools.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"strings"

	"github.com/hookgen/hookgen/examples/reports/s3hook"
	"github.com/hookgen/hookgen/examples/reports/s3tools"
	"github.com/hookgen/hookgen/runtime"
)

func main() {
	if err := run(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, out io.Writer) error {
	client, stop, err := startS3()
	if err != nil {
		return err
	}
	defer stop()

	toolset := s3tools.New(s3hook.New(client), s3tools.Pinned{Bucket: bucket})
	registry, err := runtime.NewRegistry(runtime.Options{Logger: newLogger(out)}, toolset)
	if err != nil {
		return err
	}
	session := registry.NewSession()

	fmt.Fprintln(out, "This conversation is scripted: no model is called. The tools are real, and S3 runs in this process.")
	fmt.Fprintf(out, "\nuser:   %s\n", question)
	for _, call := range script {
		// A real loop sends session.Definitions() to a model here, and gets its calls back.
		fmt.Fprintf(out, "\ntools:  %s\nmodel:  %s %s\n", names(session.Definitions()), call.Name, call.Arguments)
		result, err := session.Call(ctx, call)
		if err != nil {
			return err
		}
		if result.IsError { // a model would read this and try again
			return fmt.Errorf("%s: %s", call.Name, result.Content)
		}
		fmt.Fprintf(out, "result: %s\n", result.Content)
	}
	fmt.Fprintf(out, "\nmodel:  %s\n", answer)
	return nil
}

func names(tools []runtime.Definition) string {
	var all []string
	for _, tool := range tools {
		all = append(all, tool.Name)
	}
	return strings.Join(all, ", ")
}

// newLogger leaves out the time, to keep the lines short.
func newLogger(out io.Writer) *slog.Logger {
	return slog.New(slog.NewTextHandler(out, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
			if attr.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return attr
		},
	}))
}
