package describe

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

func TestMethod(t *testing.T) {
	for _, test := range []struct{ rule, name, comment, want string }{
		{"the name goes", "ListKeys", "ListKeys returns the keys\nof a shelf.", "Returns the keys of a shelf."},
		{"a one-word name goes", "Scan", "Scan walks the shelf.", "Walks the shelf."},
		{"a name that is the verb stays", "List", "List books matching a title.", "List books matching a title."},
		{"a name that is the verb stays", "Delete", "Delete results of a search.", "Delete results of a search."},
		{"a name as a label", "Get", "Get:  Gets a book.", "Gets a book."},
		{"a name in snake case goes", "LendBook", "lend_book hands out a book.", "Hands out a book."},
		{"preamble", "Lend", "This operation lends a book.", "Lends a book."},
		{"preamble", "Lend", "The Lend API lends a book.", "Lends a book."},
		{"preamble", "Lend", "You can use this operation to lend a book.", "Lend a book."},
		{"preamble", "Lend", "This action allows you to lend a book.", "Lend a book."},
		{"another method is no preamble", "Lend", "The Reserve operation comes first.", "The Reserve operation comes first."},

		{"a short second sentence", "Lend", "Lends a book. It must be on the shelf. Fines apply.", "Lends a book. It must be on the shelf."},
		{"a long second sentence", "Lend", "Lends a book. It is " + strings.Repeat("very ", 30) + "slow.", "Lends a book."},
		{"a second paragraph", "Lend", "Lends a book.\n\nIt must be on the shelf.", "Lends a book."},
		{"permissions", "Lend", "Lends a book. To use this operation, you need a card.", "Lends a book."},
		{"abbreviations", "Find", "Finds books, e.g. Novels (or poems. Or plays), etc. and more.\n\nNo.", "Finds books, e.g. Novels (or poems. Or plays), etc. and more."},
		{"Japanese", "Find", "請求書を探します。" + strings.Repeat("長", 50) + "。", "請求書を探します。"},

		{"a notice of two paragraphs", "PutBook", "End of support notice: Scrolls go in May.\n\nThis change affects two branches.\n\nAdds a book.", "Adds a book."},
		{"availability", "Lend", "This operation is not supported for maps.\n\nPasses books along.", "Passes books along."},
		{"advice", "GetShelf", "Using GetShelf is no longer wise. Try another way.\n\nReturns the shelf.", "Returns the shelf."},
		{"background", "CreateCard", "Readers like cards.\n\nCreates a card.", "Creates a card."},
		{"a later verb is no better", "Lend", "A loan of one book.\n\nReturns the due date.", "A loan of one book."},
		{"a notice's words in a plain sentence", "Purge", "Removes books that are no longer read.", "Removes books that are no longer read."},
		{"a remark and what leans on it", "Find", "You must give an author. Find returns all of that author's books.", "You must give an author. Returns all of that author's books."},
		{"only remarks", "ReleaseRooms", "When a room is empty it can be freed. Wait a day and try again.", "Release rooms. When a room is empty it can be freed."},
		{"only a failure", "ListLoans", "If the card is blank, all are listed.\n\nReturns an error if it expired.", "List loans. If the card is blank, all are listed."},
		{"only a version", "TakeBook", "TakeBook server version >= 6.2.", "Take book. Server version >= 6.2."},

		{"a heading that gofmt made", "Restore", "This operation is not supported for maps.\n\n# Restores a book from the cellar\n\nIt does the following:\n\n  - restore", "Restores a book from the cellar."},
		{"a line that gofmt tore off", "GetClub", "\tReturns the members of a club. You can\n\npage through them.", "Returns the members of a club. You can page through them."},
		{"a sentence without its stop", "Lend", "Lends a book\nThe reader pays", "Lends a book. The reader pays."},
		{"a wrapped line", "Lend", "Lends a book from the Central\nLibrary.", "Lends a book from the Central Library."},
		{"CRLF", "Lend", "Lends a\r\nbook.\r\n\r\nMore.\r\n", "Lends a book."},
		{"a list that ends the sentence", "Tidy", "Tidy does the following:\n  - dusts\n  - sorts by author", "Tidy does the following: dusts; sorts by author."},

		{"a pointer", "Lend", "Lends a book. For more information, see the rules.", "Lends a book."},
		{"a pointing clause", "Lend", "Lends a book, see the rules.", "Lends a book."},
		{"a bare link", "Lend", "Lends a book.\nAPI docs: https://example.com/lend", "Lends a book."},
		{"a link in brackets", "Lend", "Lends a book (https://example.com/lend).", "Lends a book."},
		{"a defined link", "Lend", "Lends a[rare book]to a reader .\n\n[rare book]: https://example.com", "Lends a rare book to a reader."},
		{"other links", "Lend", "Lends [Book][lib.v1.Book]s to a [reader](https://example.com) with a [lib.Card].", "Lends Books to a reader with a lib.Card."},
		{"brackets that mean something", "Lend", "Runs `LEND [Days]` on loans[Top] in [start, end] [NOW].", "Runs `LEND [Days]` on loans[Top] in [start, end] [NOW]."},
		{"HTML", "Lend", "Lends a <b>rare</b> book to <reader>.", "Lends a rare book to <reader>."},

		{"no comment", "GetUserIDs", "", "Get user IDs."},
		{"no comment", "HGetAll", "", "HGet all."},
		{"only a directive", "ShelfInterface.Get", "+genclient", "Get shelf."},
		{"the client says of what", "ShelfInterface.UpdateStatus", "", "Update status for shelf."},
		{"the client adds nothing", "BooksService.GetBook", "", "Get book."},
		{"the client is no object", "Bank.Pay", "", "Pay."},
		{"the client adds nothing", "Client.Ping", "", "Ping."},
	} {
		if got, deprecated := Method(test.name, test.comment); got != test.want || deprecated {
			t.Errorf("%s:\n got %q, deprecated: %v\nwant %q", test.rule, got, deprecated, test.want)
		}
	}
}

func TestDeprecatedMethod(t *testing.T) {
	for comment, want := range map[string]string{
		"Lend lends a book.\n\nDeprecated: Use Borrow.":                                           "Lends a book. Deprecated: Use Borrow.",
		"Lend lends a book.\nDeprecated: it loses books.":                                         "Lends a book. Deprecated: it loses books.",
		"This action is deprecated.\n\nLends a book.":                                             "Lends a book. Deprecated.",
		"Lends a book.\n\nDeprecated: This is deprecated and goes in May. Call Borrow instead.":   "Lends a book. Deprecated: Call Borrow instead.",
		"Deprecated: Do not use.\nHands out books.\n\nDeprecated: Use Borrow, which is new, now.": "Hands out books. Deprecated: Use Borrow, which is new, now.",
		"DEPRECATED": "Lend. Deprecated.",
	} {
		if got, deprecated := Method("Lend", comment); got != want || !deprecated {
			t.Errorf("%q:\n got %q, deprecated: %v\nwant %q", comment, got, deprecated, want)
		}
	}
	if got, deprecated := Method("List", "Lists books. Deprecated editions are left out."); deprecated {
		t.Errorf("%q passed for deprecated", got)
	}
}

func TestArgument(t *testing.T) {
	const gloss = " - A long account of it, which would take many more tokens than its name does on its own.\n"
	for _, test := range []struct {
		rule, comment, want string
		isEnum              bool
	}{
		{rule: "nothing", comment: "This member is required.\n+optional"},
		{rule: "nothing", comment: "(Optional.)"},
		{rule: "a oneof", comment: "Types that are valid to be assigned to Order:\n\n\t*Sort_Title"},
		{rule: "the name goes", comment: "order is the way to sort.", want: "The way to sort."},
		{rule: "the name stays", comment: "Order of the books.", want: "Order of the books."},
		{rule: "labels", comment: "Order: Optional. Immutable. How to sort.", want: "How to sort."},
		{rule: "output only", comment: "Output only. How it was sorted.", want: "Output only. How it was sorted."},
		{rule: "code keeps its case", comment: "sort_key to use", want: "sort_key to use."},
		{rule: "a link on the next line", comment: "How to sort\nMore info: https://example.com\n+optional", want: "How to sort."},
		{rule: "notes for authors", comment: "How to sort.\n---\nThe default is hard to change.", want: "How to sort."},
		{rule: "a stray indent", comment: " How to sort. For the format, see the rules.\n\nThis member is required.", want: "How to sort."},
		{rule: "spaces left by markup", comment: "How to sort ( title , year ) .", want: "How to sort (title, year)."},

		{rule: "values", comment: "How to sort. It matters. Possible values are: asc, desc.", want: "How to sort. Possible values are: asc, desc."},
		{rule: "values and default", comment: "How to sort. Default: asc\nCan be one of: asc, desc", want: "How to sort. Can be one of: asc, desc. Default: asc."},
		{rule: "an enum's values", comment: "How to sort. Valid values: asc, desc. Defaults to asc.", isEnum: true, want: "How to sort. Defaults to asc."},
		{rule: "a range", comment: "The place. It matters. This is between 1 and 10,000.", want: "The place. This is between 1 and 10,000."},
		{rule: "a format on its own line", comment: "The day. It has this format:\n\n\tYYYY-MM-DD\n\nMore.", want: "The day. It has this format: YYYY-MM-DD."},
		{rule: "a format that is not given", comment: "The day. Use the following format.", want: "The day."},
		{rule: "an address as a value", comment: "The site. Example: https://example.com/a", want: "The site. Example: https://example.com/a."},
		{rule: "a sample", comment: "The keys.\n\nSet Order as follows:\n\n\t{\"a\": 1}", want: `The keys. Example: {"a": 1}`},
		{rule: "a story is no example", comment: "The name. For example, you cannot have two.", want: "The name."},
		{rule: "a condition", comment: "This field applies only to maps.\n\nThe scale.", want: "The scale. This field applies only to maps."},
		{rule: "only a notice", comment: "This field is not supported.", want: "This field is not supported."},
		{rule: "a successor", comment: "This is a legacy field. Use Sort instead.", want: "This is a legacy field. Use Sort instead."},
		{rule: "a special case", comment: "The name.\n\nRare books - These differ. The format is r-123.", want: "The name."},
		{rule: "a special case", comment: "The name.\n\nIf the book is rare, ask. The format is r-123.", want: "The name."},
		{rule: "a special case", comment: "The name.\n\nRare books - The format is r-123.", want: "The name."},
		{rule: "only special cases", comment: "Rare books - Give the vault's code.\n\nMaps - Give the drawer."},
		{rule: "deprecated", comment: "How to sort. Default: asc.\n\nDeprecated: Use Sort instead.", want: "Deprecated: Use Sort instead. How to sort."},

		{rule: "a list that is not indented", comment: "How to sort. Valid values are:\n- asc\n- desc", want: "How to sort. Valid values are: asc, desc."},
		{rule: "a short list keeps its meanings", comment: "The kind, where:\n\n  - S - a scroll\n\n  - M - a map", isEnum: true, want: "The kind, where: S - a scroll; M - a map."},
		{rule: "an enum's list", comment: "The kind of a book, one of the following:\n  - S\n  - M", isEnum: true, want: "The kind of a book."},
		{rule: "a long list keeps its names", comment: "The filters.\n\n  - title" + gloss + "  - year" + gloss + "  - shelf" + gloss, want: "The filters: title, year, shelf."},
		{rule: "quoted values", comment: "The state.\n\nPossible values:\n  \"IN\"" + gloss + "  \"OUT\"" + gloss + "  \"LOST\"" + gloss, want: `The state. Possible values: "IN", "OUT", "LOST".`},
		{rule: "a broken list says so", comment: "The filters.\n\n  - title" + gloss + "  - year" + gloss + "\nAnd:\n\n  - shelf" + gloss, want: "The filters: title, year, …"},
		{rule: "remarks are no list", comment: "The name.\n\n  - Maps have none.\n  - Scrolls have two.", want: "The name."},
		{rule: "a long sentence", comment: strings.Repeat("語", 200), want: strings.Repeat("語", 106) + " …"},
	} {
		if got := Argument("Order", test.comment, test.isEnum); got != test.want {
			t.Errorf("%s:\n got %q\nwant %q", test.rule, got, test.want)
		}
	}
}

func FuzzDescriptionsAreShortPlainLines(f *testing.F) {
	for _, seed := range []string{
		"Get gets\x00 a \x1b[31mbook\u202e.\u2028Next \xff line.",
		"Deprecated: x. Use y instead.\n\n\tcode:\n - a - b\n - c\n\n[a]: http://b",
		"Output only. Format:\n\n\t`a (b\n\n# Valid values:\n  \"A\" - a",
		strings.Repeat("(", 5000), strings.Repeat("- a\n", 5000), strings.Repeat("Format:\n\n", 500),
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, comment string) {
		tool, _ := Method("Get", comment)
		if tool == "" {
			t.Error("a tool has no description")
		}
		for _, text := range []string{tool, Argument("Get", comment, false), Argument("Get", comment, true)} {
			hidden := strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) })
			if hidden || !utf8.ValidString(text) || len(text) > 4*longest {
				t.Errorf("%q", text)
			}
		}
	})
}
