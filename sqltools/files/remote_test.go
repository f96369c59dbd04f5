package files_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
	"github.com/hookgen/hookgen/sqltools/files/s3"
	"github.com/hookgen/hookgen/sqltools/internal/sqltest"
)

func TestFetchesOnlyTheTablesNamed(t *testing.T) {
	place := filestest.FakeS3(t)
	meter := place.Meter()
	options := files.Options{CacheDir: t.TempDir()}
	client := filestest.OpenWith(t, options, shop(t, place)...)
	_, err := client.Tables(t.Context())
	filestest.Must(t, err)
	client.Want(t, `SELECT 'sales' AS returns`, `[["sales"]]`)
	client.WantMistake(t, `FROM sales, '`+place.Root+`/returns/2026.csv'`, "unknown table")
	if usage := meter.Take(); usage.Requests > 0 {
		t.Errorf("before any table was read: %+v", usage)
	}
	client.Want(t, `SELECT count(*) FROM returns`, `[[2]]`)
	if got := meter.Take().Keys(); !slices.Equal(got, []string{"returns/2026.csv"}) {
		t.Errorf("fetched %q", got)
	}

	filestest.OpenWith(t, options, shop(t, place)...).Want(t, `SELECT count(*) FROM returns`, `[[2]]`)
	if got := meter.Take().Keys(); len(got) > 0 {
		t.Errorf("a second engine fetched %q again", got)
	}
}

// Each statement starts from an empty cache, and must agree with the whole file.
func TestFetchesOnlyTheColumnsUsed(t *testing.T) {
	data := filestest.Parquet(t, `SELECT id, c0, c1, c2 AS "Net ""EU"", it's", {a: c3, b: [c4]} AS nested, c5 AS "größe.kg",
		c6 AS "two`+"\n"+`lines", 'r' || c7 % 5 AS region, c7 FROM (`+filestest.Wide(20_000, 8)+`)`, "ROW_GROUP_SIZE 8192")
	local, remote := filestest.Local(t), filestest.FakeS3(t)
	local.Put(t, "t.parquet", data)
	remote.Put(t, "t.parquet", data)
	meter := remote.Meter()
	whole := filestest.Open(t, local.Source("t", files.Parquet(), "t.parquet"))
	column := filestest.ColumnBytes(t, data, "c0")
	for sql, columns := range map[string]int64{
		`SELECT count(*) FROM t`:                                                                      0,
		`SELECT column_name FROM (DESCRIBE t)`:                                                        0,
		`SELECT sum(c0) FROM t`:                                                                       1,
		`SELECT sum(C0) FROM (SELECT * FROM t)`:                                                       1,
		`SELECT sum(#2) FROM t`:                                                                       1,
		`SELECT sum(x) FROM t AS renamed(i, x)`:                                                       1,
		`SELECT count(*) FROM t WHERE c0 % 2 = 0`:                                                     1,
		`SELECT count(*) FROM t WHERE region = 'r1'`:                                                  1,
		`SELECT sum(c0) FROM t WHERE c1 > 5e8 OR c7 < 1e8`:                                            3,
		`SELECT sum(c0) FROM t WHERE c1 IN (1, 2) OR c1 > 500000000`:                                  2,
		`SELECT sum("Net ""EU"", it's") FROM t`:                                                       1,
		`SELECT count(*) FROM t WHERE "Net ""EU"", it's" > 500000000`:                                 1,
		`SELECT sum("größe.kg") FROM t`:                                                               1,
		"SELECT sum(\"two\nlines\") FROM t":                                                           1,
		`SELECT sum(nested.a), max(nested.b[1]) FROM t`:                                               2,
		`SELECT count(*) FROM t WHERE nested.a > 500000000`:                                           2,
		`SELECT sum(COLUMNS('^c[01]$')) FROM t`:                                                       2,
		`SELECT sum(a.c0), sum(b.c1) FROM t a JOIN t b USING (id)`:                                    3,
		`WITH m AS MATERIALIZED (SELECT c0, c1 FROM t) SELECT sum(c1) FROM m`:                         2,
		`SELECT c1 FROM t ORDER BY c0 LIMIT 3`:                                                        2,
		`SELECT c1 FROM t LIMIT 3 OFFSET 15000`:                                                       1,
		`SELECT c1 FROM t WHERE c0 = (SELECT max(c0) FROM t)`:                                         2,
		`SELECT c1 FROM t QUALIFY row_number() OVER (PARTITION BY region ORDER BY c0) = 1 ORDER BY 1`: 3,
		`SELECT t FROM t WHERE id = 12345`:                                                            10,
		`SELECT * FROM t ORDER BY c0 LIMIT 2`:                                                         10,
		`SELECT min, max FROM (SUMMARIZE t)`:                                                          10,
	} {
		want, err := whole.Send(t.Context(), sql)
		filestest.Must(t, err)
		client := filestest.Open(t, remote.Source("t", files.Parquet(), "t.parquet"))
		client.Want(t, sql, filestest.Rows(want))
		if fetched := meter.Take().Bytes; fetched > columns*column+column/2 {
			t.Errorf("%s: fetched %d bytes, want %d columns of %d", sql, fetched, columns, column)
		}
		filestest.Must(t, client.Close())
	}
}

func TestObjectReplacedDuringAFetch(t *testing.T) {
	filestest.OnS3(t, func(t *testing.T, place filestest.Place) {
		place.Put(t, "t.parquet", filestest.Parquet(t, filestest.Wide(20_000, 2)))
		newer := filestest.Parquet(t, filestest.Wide(30_000, 2))
		var once sync.Once
		place.Meter().BeforeRead = func(offset int64) (err error) {
			if offset < 100 { // the footer has been read, and this is the first column
				once.Do(func() { err = place.Write(t.Context(), "t.parquet", newer) })
			}
			return err
		}
		filestest.Open(t, place.Source("t", files.Parquet(), "t.parquet")).Want(t, `SELECT count(DISTINCT id) FROM t`, `[[30000]]`)
	})
}

func TestCacheCap(t *testing.T) {
	const limit = 300_000
	place := filestest.FakeS3(t)
	var sources []files.Source
	for _, name := range []string{"a", "b"} {
		place.Put(t, name, filestest.Parquet(t, filestest.Wide(50_000, 3))) // 200,000 bytes a column
		sources = append(sources, place.Source(name, files.Parquet(), name))
	}
	text := []byte("n\n" + strings.Repeat("1\n", 100_000))
	for _, name := range []string{"c", "d"} {
		place.Put(t, name, text)
		sources = append(sources, place.Source(name, plainCSV, name))
	}
	meter := place.Meter()
	sources[0].Store = meter
	dir := t.TempDir()
	client := filestest.OpenWith(t, files.Options{CacheDir: dir, CacheBytes: limit}, sources...)

	client.WantMistake(t, `FROM a`, "CacheBytes is 300000")
	if fetched := meter.Take().Bytes; fetched > 10_000 {
		t.Errorf("fetched %d bytes before the refusal", fetched)
	}
	// Each of these has to make room, on another table's shelf or on its own.
	for _, from := range []string{"a WHERE c0 % 1 = 0", "b WHERE c0 % 1 = 0", "b WHERE c1 % 1 = 0", "c LIMIT 50000", "d LIMIT 50000"} {
		client.Want(t, "SELECT count(*) FROM (FROM "+from+")", `[[50000]]`)
	}
	if size := folderSize(t, dir); size > limit {
		t.Errorf("the cache holds %d bytes", size)
	}
	client.WantMistake(t, `FROM c, d`, "too large")
}

func folderSize(t *testing.T, dir string) (size int64) {
	filestest.Must(t, filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil {
			size += info.Size()
		}
		return err
	}))
	return size
}

func TestCacheEmptiedByHand(t *testing.T) {
	dir := t.TempDir()
	client := filestest.OpenWith(t, files.Options{CacheDir: dir}, shop(t, filestest.FakeS3(t))...)
	for range 2 {
		client.Want(t, `SELECT count(reason), max(region) FROM sales, returns`, `[[6,"south"]]`)
		filestest.Must(t, os.RemoveAll(dir))
	}
}

// The test runs itself as a process that is killed in the middle of a download.
func TestCacheSurvivesAKill(t *testing.T) {
	open := func(endpoint, uri, dir string) filestest.Client {
		store := s3.Store(filestest.S3Client(endpoint, filestest.SecretKey))
		return filestest.OpenWith(t, files.Options{CacheDir: dir}, files.Source{Name: "t", Format: plainCSV, URI: uri, Store: store})
	}
	if endpoint := os.Getenv("VICTIM_ENDPOINT"); endpoint != "" {
		_, err := open(endpoint, os.Getenv("VICTIM_URI"), os.Getenv("VICTIM_CACHE")).Send(t.Context(), `FROM t`)
		t.Fatalf("the download ended: %v", err)
	}

	text := "n\n" + strings.Repeat("1\n", 100_000)
	place, dir := filestest.FakeS3(t), t.TempDir()
	uri := place.Put(t, "t.csv", []byte(text))
	object, err := place.Store.Stat(t.Context(), strings.TrimPrefix(place.Root, "s3://"), "t.csv")
	filestest.Must(t, err)
	stalling := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("ETag", object.Version)
		w.Header().Set("Content-Length", fmt.Sprint(len(text)))
		if r.Method == http.MethodGet {
			fmt.Fprint(w, text[:len(text)/2])
			<-r.Context().Done()
		}
	}))
	defer stalling.Close()

	victim := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestCacheSurvivesAKill$")
	victim.Env = append(os.Environ(), "VICTIM_ENDPOINT="+stalling.URL, "VICTIM_URI="+uri, "VICTIM_CACHE="+dir, "TMPDIR="+t.TempDir())
	filestest.Must(t, victim.Start())
	halfWritten := func() bool {
		copies, _ := filepath.Glob(filepath.Join(dir, "*", "*", "data.csv"))
		return len(copies) == 1 && folderSize(t, filepath.Dir(copies[0])) > 0
	}
	for deadline := time.Now().Add(time.Minute); !halfWritten() && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	filestest.Must(t, victim.Process.Kill())
	if err := victim.Wait(); !halfWritten() {
		t.Fatalf("the download never began: %v", err)
	}
	open(place.Endpoint, uri, dir).Want(t, `SELECT count(*) FROM t`, `[[100000]]`)
}

func TestBadCredentialsStopTheRun(t *testing.T) {
	place := filestest.SeaweedFS(t)
	sources, options := shop(t, place), files.Options{CacheDir: t.TempDir()}
	filestest.OpenWith(t, options, sources...).Want(t, `SELECT count(*) FROM sales, returns`, `[[6]]`)

	// Each source has its own, and a warm cache is no way around them.
	sources[0].Store = s3.Store(filestest.S3Client(place.Endpoint, "wrong"))
	client := filestest.OpenWith(t, options, sources...)
	client.WantFatal(t, `FROM sales`, "403")
	client.Want(t, `SELECT count(*) FROM returns`, `[[2]]`)
}

func TestSilentStoreStopsTheRun(t *testing.T) {
	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }))
	defer silent.Close()
	store := s3.Store(filestest.S3Client(silent.URL, filestest.SecretKey))
	client := filestest.Open(t, files.Source{Name: "t", Format: plainCSV, URI: "s3://bucket/t.csv", Store: store})
	client.Want(t, `SELECT 1`, `[[1]]`)
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Second)
	defer cancel()
	if _, err := client.Send(ctx, `FROM t`); err == nil || sqltest.IsMistake(err) || errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want an error that does not blame the statement", err)
	}
}

func TestBrokenDownloadStopsTheRun(t *testing.T) {
	place := filestest.FakeS3(t)
	meter := place.Meter()
	client := filestest.Open(t, shop(t, place)...)
	// Worded as DuckDB words a mistake: only the error's type may count.
	meter.BeforeRead = func(int64) error { return errors.New("Binder Error: connection reset") }
	client.WantFatal(t, `FROM sales`, "connection reset")
	meter.BeforeRead = nil
	client.Want(t, `SELECT count(*) FROM sales`, `[[3]]`)
}
