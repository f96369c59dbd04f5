package gen_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/hookgen/hookgen/gen"
	s3tools "github.com/hookgen/hookgen/generated/s3"
	"github.com/hookgen/hookgen/internal/modtest"
	"github.com/hookgen/hookgen/runtime"
)

type printedCosts struct {
	Tools []struct {
		Name   string
		Tokens int
	}
	First struct {
		AllSent     int `json:"all_sent"`
		AllDeferred int `json:"all_deferred"`
		Configured  int `json:"as_configured"`
	} `json:"first_request"`
	AfterSearch int  `json:"after_one_search"`
	Pays        bool `json:"deferral_pays"`
	text        string
}

func costsOf(t *testing.T, c gen.Config) (printed printedCosts) {
	t.Helper()
	costs, err := gen.Cost(t.Context(), c)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(costs.JSON()), &printed); err != nil {
		t.Fatal(err)
	}
	printed.text = costs.Text()
	return printed
}

func TestCostIsThatOfTheCompiledToolset(t *testing.T) {
	tokenizer := codec.NewO200kBase()
	firstRequest := func(deferral map[string]bool) (sum int) {
		toolset := s3tools.New(struct{ s3tools.Client }{}, s3tools.Pinned{Bucket: "acme"})
		registry, err := runtime.NewRegistry(runtime.Options{Defer: deferral, Logger: slog.New(slog.DiscardHandler)}, toolset)
		if err != nil {
			t.Fatal(err)
		}
		for _, d := range registry.NewSession().Definitions() {
			count, err := tokenizer.Count(fmt.Sprintf(`{"name":%q,"description":%q,"input_schema":%s}`, d.Name, d.Description, d.InputSchema))
			if err != nil {
				t.Fatal(err)
			}
			sum += count
		}
		return sum
	}

	got := costsOf(t, gen.Config{File: "../generated/s3/hookgen.yaml"})
	want := got.First
	want.AllSent, want.AllDeferred, want.Configured = firstRequest(map[string]bool{"s3": false}), firstRequest(map[string]bool{"s3": true}), firstRequest(nil)
	if got.First != want {
		t.Errorf("got %+v; want %+v (is generated/s3 up to date?)", got.First, want)
	}
	if !got.Pays || got.AfterSearch <= want.AllDeferred || !strings.Contains(got.text, "Deferral pays") {
		t.Errorf("got:\n%s", got.text)
	}
}

func TestDeferralDoesNotPayForAFewSmallTools(t *testing.T) {
	m := modtest.New(t, shop)
	before := m.Snapshot()
	got := costsOf(t, toolsOf(m))
	m.WantChanged(before)
	if got.Pays || !strings.Contains(got.text, "Deferral does not pay") || got.First.Configured != got.Tools[0].Tokens+got.Tools[1].Tokens {
		t.Errorf("got:\n%s", got.text)
	}
}
