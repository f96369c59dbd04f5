package filestest

import (
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files"
)

// TestStore is the suite that every [files.Store] must pass.
func TestStore(t *testing.T, place Place) {
	t.Run("Contract", func(t *testing.T) { testContract(t, place) })
	t.Run("Prefix", func(t *testing.T) { testPrefix(t, place) })
	t.Run("OneColumn", func(t *testing.T) { testOneColumn(t, place) })
	t.Run("MissingBucket", func(t *testing.T) {
		place := place
		place.Root += "-missing"
		Open(t, place.Source("sales", files.Parquet(), "sales.parquet")).WantFatal(t, "FROM sales", place.Root)
	})
}

func testContract(t *testing.T, place Place) {
	const key = "contract/a b+é%20.txt"
	_, bucket, _ := strings.Cut(place.Root, "://")
	if _, err := place.Store.Stat(t.Context(), bucket, key); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("Stat of a missing object: %v", err)
	}

	place.Put(t, key, []byte("0123456789"))
	object, err := place.Store.Stat(t.Context(), bucket, key)
	Must(t, err)
	var listed []files.Object
	for object, err := range place.Store.List(t.Context(), bucket, "contract/") {
		Must(t, err)
		listed = append(listed, object)
	}
	if object.Size != 10 || !slices.Equal(listed, []files.Object{object}) {
		t.Errorf("Stat gives %+v, and List %+v", object, listed)
	}

	body, err := place.Store.Read(t.Context(), bucket, object, 2, 3)
	Must(t, err)
	defer body.Close()
	if data, err := io.ReadAll(body); err != nil || string(data) != "234" {
		t.Errorf("read %q, %v; want 234", data, err)
	}

	place.Put(t, key, []byte("9876543210"))
	if _, err := place.Store.Read(t.Context(), bucket, object, 2, 3); !errors.Is(err, files.ErrChanged) {
		t.Errorf("Read of a replaced version: %v", err)
	}
}

func testPrefix(t *testing.T, place Place) {
	place.Put(t, "sales/year=2025/part.parquet", Parquet(t, "SELECT 10 AS total"))
	place.Put(t, "sales/year=2026/part.parquet", Parquet(t, "SELECT 20 AS total"))
	place.Put(t, "sales/_temporary/part.parquet", Parquet(t, "SELECT 1000 AS total"))
	place.Put(t, "sales-private/part.parquet", Parquet(t, "SELECT 1000 AS total"))
	meter := place.Meter()
	client := Open(t, place.Source("sales", files.Parquet(), "sales"))
	client.Want(t, "SELECT year, total FROM sales ORDER BY year", `[[2025,10],[2026,20]]`)
	if got := meter.Take().Keys(); !slices.Equal(got, []string{"sales/year=2025/part.parquet", "sales/year=2026/part.parquet"}) {
		t.Errorf("fetched %q", got)
	}

	place.Put(t, "sales/year=2026/part.parquet", Parquet(t, "SELECT 21 AS total"))
	client.Want(t, "SELECT sum(total) FROM sales", `[[31]]`)
	if got := meter.Take().Keys(); !slices.Equal(got, []string{"sales/year=2026/part.parquet"}) {
		t.Errorf("after one object changed, fetched %q", got)
	}
}

func testOneColumn(t *testing.T, place Place) {
	data := Parquet(t, Wide(50_000, 10), "ROW_GROUP_SIZE 20000")
	place.Put(t, "wide.parquet", data)
	meter := place.Meter()
	client := Open(t, place.Source("wide", files.Parquet(), "wide.parquet"))
	client.Want(t, "SELECT sum(id) FROM wide", `[[1249975000]]`)
	if fetched, column := meter.Take().Bytes, ColumnBytes(t, data, "id"); fetched < column || fetched > 2*column {
		t.Errorf("fetched %d bytes for a column of %d, in a file of %d", fetched, column, len(data))
	}
	client.Want(t, "SELECT sum(id % 2) FROM wide", `[[25000]]`)
	if again := meter.Take(); again.Bytes > 0 || again.Requests != 1 {
		t.Errorf("with the column in the cache: %+v", again)
	}
}
