package mask

import (
	"sort"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// Encoders disagree on which characters to escape and how, so the text is unescaped and searched,
// rather than searched for each encoder's output.
var escapes = []escape{{'%', percentEscape}, {'\\', backslashEscape}}

type escape struct {
	lead byte
	// decode reads the escape that text starts with. A size of 0 means that it is none.
	decode func(text string) (plain string, size int)
}

// shifts holds, for the end of each escape, its offset in the plain and in the original text.
type shifts []struct{ plain, original int }

func (s shifts) original(offset int) int {
	i := sort.Search(len(s), func(i int) bool { return s[i].plain > offset })
	if i == 0 {
		return offset
	}
	return s[i-1].original + offset - s[i-1].plain
}

// undo returns nil shifts when text has no escape.
func (e escape) undo(text string) (string, shifts) {
	var b strings.Builder
	var moved shifts
	copied := 0
	for at := 0; ; {
		skip := strings.IndexByte(text[at:], e.lead)
		if skip < 0 {
			break
		}
		at += skip
		plain, size := e.decode(text[at:])
		if size == 0 {
			at++
			continue
		}
		b.WriteString(text[copied:at])
		b.WriteString(plain)
		at += size
		copied = at
		moved = append(moved, struct{ plain, original int }{b.Len(), at})
	}
	if moved == nil {
		return text, nil
	}
	b.WriteString(text[copied:])
	return b.String(), moved
}

func percentEscape(text string) (string, int) {
	if len(text) >= 3 {
		if c, err := strconv.ParseUint(text[1:3], 16, 8); err == nil {
			return string([]byte{byte(c)}), 3
		}
	}
	return "", 0
}

func backslashEscape(text string) (string, int) {
	if len(text) < 2 {
		return "", 0
	}
	if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
		return "\"\\/\b\f\n\r\t"[i : i+1], 2
	}
	for _, size := range [...]int{len(`\u0041`), len(`\ud83d\ude00`)} {
		if text[1] == 'u' && len(text) >= size {
			if plain, err := jsontext.AppendUnquote(nil, `"`+text[:size]+`"`); err == nil {
				return string(plain), size
			}
		}
	}
	return "", 0
}
