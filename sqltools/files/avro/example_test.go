package avro_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	avrolib "github.com/twmb/avro"
	"github.com/twmb/avro/ocf"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/avro"
)

func ExampleFormat() {
	dir, err := os.MkdirTemp("", "example")
	check(err)
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "events.avro")
	writeEvents(path)

	engine, err := files.New(files.Options{CacheDir: filepath.Join(dir, "cache")},
		files.Source{Name: "events", Format: avro.Format(), URI: path})
	check(err)
	defer engine.Close()
	fmt.Println(engine.Columns(context.Background(), "events"))
	// Output: [{id BIGINT} {note VARCHAR}] <nil>
}

func writeEvents(path string) {
	schema, err := avrolib.Parse(`{"type": "record", "name": "Event", "fields": [
		{"name": "id", "type": "long"}, {"name": "note", "type": ["null", "string"]}]}`)
	check(err)
	file, err := os.Create(path)
	check(err)
	writer, err := ocf.NewWriter(file, schema)
	check(err)
	check(writer.Close())
	check(file.Close())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
