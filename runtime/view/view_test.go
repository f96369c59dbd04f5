package view_test

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/hookgen/hookgen/runtime/internal/encode"
	"github.com/hookgen/hookgen/runtime/view"
)

func show(value any, views ...view.View) string {
	return encode.New(views).Encode(context.Background(), value, encode.Options{Limit: 1 << 10}).JSON
}

func ExampleAs() {
	nullString := view.As(func(v sql.NullString) any { return view.If(v.Valid, v.String) })
	row := struct{ Name, Email sql.NullString }{Name: sql.NullString{String: "Ann", Valid: true}}
	fmt.Println(show(row, nullString))
	// Output: {"Name":"Ann"}
}

type (
	shape  interface{ isShape() }
	circle struct{ Value int }
	reply  struct {
		*http.Response
		NextPage, LastPage int
	}
)

func (*circle) isShape() {}

func TestViews(t *testing.T) {
	member := view.Member("Circle", func(c *circle) any { return c.Value })
	response := &reply{Response: &http.Response{StatusCode: 200}, NextPage: 2, LastPage: 9}
	for got, want := range map[string]string{
		show([]shape{&circle{0}, nil}, member): `[{"Circle":0},null]`,
		show(&circle{1}, member):               `{"Value":1}`,
		show([]time.Month{1, 13, -1}, view.Names(map[string]time.Month{"January": 1})):   `["January",13,-1]`,
		show(struct{ R *reply }{response}, view.Only[reply]("NextPage")):                 `{"R":{"NextPage":2}}`,
		show(struct{ R *reply }{new(reply)}, view.Only[reply]("NextPage")):               `{"R":{}}`,
		show(response, view.Only[http.Response]()):                                       `{"NextPage":2,"LastPage":9}`,
		show([]any{view.JSON([]byte(`{ "a": 1 }`), nil), view.Try(0, errors.New("no"))}): `[{"a":1},"[hookgen:cut cannot be shown: no]"]`,
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
