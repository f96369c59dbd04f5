package s3store_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"

	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/johannesboyne/gofakes3"
	"github.com/johannesboyne/gofakes3/backend/s3mem"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/runtime/offload"
	"github.com/hookgen/hookgen/runtime/offload/s3store"
)

func Example() {
	server := httptest.NewServer(gofakes3.New(s3mem.New(), gofakes3.WithAutoBucket(true)).Server())
	defer server.Close()
	client := s3.New(s3.Options{Region: "us-east-1", BaseEndpoint: &server.URL, UsePathStyle: true})

	store := s3store.New(client, "agent-scratch", "results/")
	hook := offload.New(store, offload.Options{ShareByOwner: true})

	registry, err := runtime.NewRegistry(runtime.Options{Hooks: []runtime.Hook{hook}})
	if err != nil {
		log.Fatal(err)
	}
	call := runtime.Call{Name: offload.ToolName, Arguments: []byte(`{"handle":"GUESSED"}`)}
	result, _ := registry.NewSession(runtime.WithOwner("ann")).Call(context.Background(), call)
	fmt.Printf("%.25s\n", result.Content)
	// Output: no result has this handle
}
