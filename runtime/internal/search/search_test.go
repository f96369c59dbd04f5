package search

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Each tool is known by its name alone, so that a case shows one rule at work.
var tools = func() (documents []Document) {
	for name := range strings.FieldsSeq(`
		delete_room_booking delete_room get_room list_rooms list_room_bookings untag_room tag_room get_key_pair
		describe_time_to_live get_acl put_lifecycle geo_hash geo_dist s_scan scan list_guests list_guests_v2
		disable_alarm enable_alarm create_guest_pass create_guest get_invoice get_invoices`) {
		documents = append(documents, Document{Toolset: "inn", Name: "inn_" + name})
	}
	return append(documents,
		Document{Toolset: "inn", Name: "inn_fetch_bill", Deprecated: true},
		Document{Toolset: "inn", Name: "inn_read_bill"},
		Document{Toolset: "inn", Name: "inn_export", Keywords: []string{"backup"}},
		Document{Toolset: "inn", Name: "inn_sweep", Description: "Cleans the chimney.", Arguments: []string{"BrushSize"}},
		Document{Toolset: "spa", Name: "spa_list_rooms"})
}()

func namesOf(hits []Hit) (names []string) {
	for _, hit := range hits {
		names = append(names, strings.TrimPrefix(tools[hit.Document].Name, "inn_"))
	}
	return names
}

func TestFirst(t *testing.T) {
	index := New(tools)
	for query, want := range map[string]string{
		"remove a room":                    "delete_room",
		"deleting the bookings of rooms":   "delete_room_booking",
		"get a list of rooms":              "list_rooms",
		"spa list rooms":                   "spa_list_rooms",
		"remove a tag from a room":         "untag_room",
		"add a tag to a room":              "tag_room",
		"show a keypair":                   "get_key_pair",
		"show the TTL":                     "describe_time_to_live",
		"read the access control list":     "get_acl",
		"set the life cycle":               "put_lifecycle",
		"geo distance":                     "geo_dist",
		"scan everything":                  "scan",
		"SSCAN":                            "s_scan",
		"list guests":                      "list_guests_v2",
		"ListGuests":                       "list_guests",
		"turn on the alarm":                "enable_alarm",
		"create a guest with a large room": "create_guest",
		"get invoices":                     "get_invoices",
		"get a bill":                       "read_bill",
		"make a backup":                    "export",
		"chimney":                          "sweep",
		"brush":                            "sweep",
	} {
		if got := namesOf(index.Search(query, 3)); len(got) == 0 || got[0] != want {
			t.Errorf("%q gives %v, want %s first", query, got, want)
		}
	}
}

func TestBroadQueryRevealsFew(t *testing.T) {
	var documents []Document
	for i := range 100 {
		documents = append(documents, Document{Name: fmt.Sprint("get_room_", i)})
	}
	if got := New(documents).Best("get a room"); len(got) != mostRevealed {
		t.Errorf("revealed %d tools", len(got))
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("inn_scan, get a room", "請求書をList", 3)
	f.Add("_ a\xff İ", "", -1)
	f.Fuzz(func(t *testing.T, query, text string, limit int) {
		index := New(append(tools[:8:8], Document{Toolset: text, Name: text, Description: text, Keywords: []string{text}}))
		hits := index.Search(query, limit)
		if len(hits) > max(limit, 0) || !slices.Equal(hits, index.Search(query, limit)) {
			t.Errorf("got %v", hits)
		}
		for _, hits := range [][]Hit{hits, index.Best(query)} {
			seen := map[int]bool{}
			for _, hit := range hits {
				if seen[hit.Document] || !(hit.Score > 0) {
					t.Errorf("got %v", hits)
				}
				seen[hit.Document] = true
			}
		}
	})
}
