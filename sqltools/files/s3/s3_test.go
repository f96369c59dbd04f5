package s3_test

import (
	"fmt"
	"testing"

	"github.com/hookgen/hookgen/sqltools/files"
	"github.com/hookgen/hookgen/sqltools/files/internal/filestest"
)

func TestStore(t *testing.T) { filestest.OnS3(t, filestest.TestStore) }

func TestListingOfSeveralPages(t *testing.T) {
	place := filestest.FakeS3(t)
	for i := range 1000 { // one page of other files comes first
		place.Put(t, fmt.Sprintf("t/a%d.txt", i), []byte("x"))
	}
	place.Put(t, "t/z.csv", []byte("n\n7\n"))
	filestest.Open(t, place.Source("t", files.CSV(files.CSVOptions{}), "t/")).Want(t, "FROM t", `[[7]]`)
}
