package argconv

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Time reads an ISO 8601 date or date and time, in UTC where it names no zone.
func Time(d *Decoder, v *time.Time) {
	kind, text, given := d.word()
	if !given {
		return
	}
	value, ok := parseTime(text)
	if !ok || kind != '"' {
		d.expected(`a real date in ISO 8601, such as "2026-09-01" or "2026-09-01T08:09:10Z"`)
		return
	}
	*v = value
	if d.options.Record {
		d.writeString(value.Format(time.RFC3339Nano))
	}
}

var isoTime = regexp.MustCompile(`(?i)^(\d{4}-\d\d-\d\d|\d{8})` +
	`(?:[T ](\d\d)(?::?(\d\d)(?::?(\d\d)([.,]\d+)?)?)? ?(?:Z|UTC|([+-]\d\d)(?::?(\d\d))?)?)?$`)

func parseTime(text []byte) (time.Time, bool) {
	var value time.Time
	if value.UnmarshalText(text) != nil {
		parts := isoTime.FindStringSubmatch(string(text))
		if parts == nil || len(text) == len("20260901") { // eight bare digits could be any number
			return value, false
		}
		date, zone := strings.ReplaceAll(parts[1], "-", ""), "Z"
		if parts[6] != "" {
			zone = parts[6] + ":" + cmp.Or(parts[7], "00")
		}
		full := fmt.Appendf(nil, "%s-%s-%sT%s:%s:%s%s%s", date[:4], date[4:6], date[6:],
			cmp.Or(parts[2], "00"), cmp.Or(parts[3], "00"), cmp.Or(parts[4], "00"), parts[5], zone)
		if value.UnmarshalText(full) != nil {
			return value, false
		}
	}
	_, offset := value.Zone()
	return value, max(offset, -offset) < 24*60*60
}

// Duration reads "90s", "1h30m" or ISO 8601's "PT90S". A bare number has no unit, so only 0 passes.
func Duration(d *Decoder, v *time.Duration) {
	_, text, given := d.word()
	if !given {
		return
	}
	value, ok := parseDuration(string(text))
	if !ok {
		d.expected(`a duration with its unit, such as "90s", "1h30m" or "PT90S"`)
		return
	}
	*v = value
	if d.options.Record {
		d.writeString(value.String())
	}
}

// Months and years are left out: their length varies.
var isoDuration = regexp.MustCompile(strings.ReplaceAll(`(?i)^(-?)P(?:#W)?(?:#D)?(?:T(?:#H)?(?:#M)?(?:#S)?)?$`, "#", `(\d+(?:[.,]\d+)?)`))

func parseDuration(text string) (time.Duration, bool) {
	if value, err := time.ParseDuration(text); err == nil {
		return value, true
	}
	parts := isoDuration.FindStringSubmatch(text)
	if parts == nil || strings.Join(parts[2:], "") == "" {
		return 0, false
	}
	var total time.Duration
	for i, seconds := range [...]time.Duration{7 * 24 * 3600, 24 * 3600, 3600, 60, 1} {
		count, err := time.ParseDuration(strings.Replace(cmp.Or(parts[2+i], "0"), ",", ".", 1) + "s")
		if err != nil || count > (1<<63-1-total)/seconds {
			return 0, false
		}
		total += count * seconds
	}
	if parts[1] == "-" {
		total = -total
	}
	return total, true
}
