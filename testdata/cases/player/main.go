// Player plays the transcript on its standard input against one case's toolset, and prints it with today's answers.
package main

import (
	"bufio"
	"context"
	"fmt"
	"log"
	"log/slog"
	"os"
	"strings"

	"github.com/hookgen/hookgen/runtime"
)

// The test adds a file for each case, which fills this in.
var toolsets = map[string]func() *runtime.Toolset{}

func main() {
	registry, err := runtime.NewRegistry(runtime.Options{Logger: slog.New(slog.DiscardHandler)}, toolsets[os.Args[1]]())
	if err != nil {
		log.Fatal(err)
	}
	session := registry.NewSession()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		mark, rest, _ := strings.Cut(lines.Text(), " ")
		name, arguments, _ := strings.Cut(rest, " ")
		if mark != "<" && mark != "!" {
			fmt.Println(lines.Text())
		}
		switch mark {
		case "?":
			for _, tool := range registry.Definitions() {
				if tool.Name == name {
					answer("<", tool.Description+"\n"+string(tool.InputSchema))
				}
			}
		case ">":
			result, err := session.Call(context.Background(), runtime.Call{ID: "1", Name: name, Arguments: []byte(arguments)})
			if err != nil {
				log.Fatal(err)
			}
			answer(map[bool]string{false: "<", true: "!"}[result.IsError], result.Content)
		}
	}
}

func answer(mark, text string) {
	for line := range strings.SplitSeq(text, "\n") {
		fmt.Println(mark, line)
	}
}
