package replay

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A journal is lines of text. The first is "hookgen-journal FORMAT SALT". Each other is a checksum
// and a record in JSON. The checksum is the CRC-32 of the first line and of every record so far, so
// a line that was lost or moved shows too.
const (
	magic  = "hookgen-journal "
	format = 1
)

// A record is a call that reached its method.
type record struct {
	Tool      string   `json:"tool"`
	Write     bool     `json:"write,omitzero"` // one that succeeded
	Failed    bool     `json:"failed,omitzero"`
	Digest    string   `json:"digest"`
	Stretched bool     `json:"stretched,omitzero"`
	Found     []string `json:"found,omitempty"`
	Content   string   `json:"content,omitempty"`

	end position
}

// A position is the end of a line's text, before its line break, with the checksum up to there.
type position struct {
	offset   int64
	checksum uint32
}

// advance returns the checksum after one more text, and how the line with that text begins.
func (p position) advance(text []byte) (checksum uint32, prefix string) {
	checksum = crc32.Update(p.checksum, crc32.IEEETable, text)
	return checksum, fmt.Sprintf("%08x ", checksum)
}

// contents are what a journal holds. The salt is empty if it lacks even a whole first line.
type contents struct {
	salt    string
	start   position
	records []record
}

func headerLine(salt string) string { return fmt.Sprint(magic, format, " ", salt) }

func parse(data []byte) (contents, error) {
	var c contents
	var last position
	offset, number := 0, 0
	for line := range bytes.Lines(data) {
		text, whole := bytes.TrimRight(line, "\r\n"), bytes.HasSuffix(line, []byte("\n"))
		switch number++; {
		case number == 1:
			header := bytes.TrimPrefix(text, []byte("\uFEFF"))
			salt, err := parseHeader(string(header), whole)
			if salt == "" {
				return c, err
			}
			last = position{int64(len(text)), crc32.ChecksumIEEE(header)}
			c.salt, c.start = salt, last
		case len(text) > 0:
			r, ok := parseRecord(text, offset, last)
			if !ok && !whole { // the record may be complete, with garbage in place of its line break
				r, ok = parseRecord(text[:bytes.LastIndexByte(text[:len(text)-1], '}')+1], offset, last)
			}
			if ok {
				c.records, last = append(c.records, r), r.end
			} else if whole {
				return contents{}, fmt.Errorf("line %d is damaged, so the finished calls are unknown; restore the file, or check what the run has done and delete it to start afresh", number)
			}
		}
		offset += len(line)
	}
	return c, nil
}

// parseHeader returns neither a salt nor an error for a header that was torn.
func parseHeader(line string, whole bool) (salt string, err error) {
	rest, isJournal := strings.CutPrefix(line, magic)
	digits, salt, _ := strings.Cut(rest, " ")
	version, _ := strconv.Atoi(digits)
	switch {
	case isJournal && version > format:
		return "", fmt.Errorf("it has format %d and this version reads up to %d; upgrade github.com/hookgen/hookgen", version, format)
	case !whole && (isJournal && !strings.Contains(line, "{") || strings.HasPrefix(magic, line)):
		return "", nil
	case !whole || !isJournal || version < 1 || len(salt) != saltLength:
		return "", errors.New("this is not a journal, or its first line is damaged; give a path of its own")
	}
	return salt, nil
}

func parseRecord(line []byte, offset int, previous position) (r record, ok bool) {
	_, text, _ := bytes.Cut(line, []byte(" "))
	checksum, prefix := previous.advance(text)
	if !bytes.HasPrefix(line, []byte(prefix)) || json.Unmarshal(text, &r) != nil {
		return r, false
	}
	r.end = position{int64(offset + len(line)), checksum}
	return r, true
}

// encode returns the text to write at previous, without a last line break, and the position after it.
func (r record) encode(previous position) ([]byte, position) {
	text, _ := json.Marshal(r, jsontext.AllowInvalidUTF8(true)) // strings and booleans cannot fail
	checksum, prefix := previous.advance(text)
	line := append([]byte("\n"+prefix), text...)
	return line, position{previous.offset + int64(len(line)), checksum}
}
