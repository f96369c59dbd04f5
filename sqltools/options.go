package sqltools

import (
	"cmp"
	"fmt"
	"time"
)

// minResultBytes leaves room for a cut result to say that it was cut.
const minResultBytes = 1 << 10

// Options sets the limits of the tools. The zero value is usable.
type Options struct {
	// MaxRows is the most rows that query returns. The default is 50.
	MaxRows int

	// MaxResultBytes bounds the JSON of every result. The default is 64 KiB and
	// the least 1 KiB. Above the default, raise the registry's budget as well.
	MaxResultBytes int

	// MaxColumns is the most columns that get_schema lists before it gives a
	// summary instead. The default is 100.
	MaxColumns int

	// Timeout bounds each call. The default is one minute.
	Timeout time.Duration

	// MaxRetries is how many times in a row the model may correct a failed call
	// before the run stops. The default is 3.
	MaxRetries int

	// AllowWrites lets query change rows in a database, or make in-memory tables
	// beside files.
	AllowWrites bool
}

func (o Options) withDefaults() (Options, error) {
	if o.MaxRows < 0 || o.MaxColumns < 0 || o.Timeout < 0 || o.MaxRetries < 0 {
		return o, fmt.Errorf("sqltools: a limit in %+v is negative: leave it zero for the default", o)
	}
	o.MaxRows = cmp.Or(o.MaxRows, 50)
	o.MaxResultBytes = cmp.Or(o.MaxResultBytes, 64<<10)
	o.MaxColumns = cmp.Or(o.MaxColumns, 100)
	o.Timeout = cmp.Or(o.Timeout, time.Minute)
	o.MaxRetries = cmp.Or(o.MaxRetries, 3)
	if o.MaxResultBytes < minResultBytes {
		return o, fmt.Errorf("sqltools: MaxResultBytes is %d: the least is %d", o.MaxResultBytes, minResultBytes)
	}
	// No budget holds more rows than bytes, and MaxRows+1 must not overflow.
	o.MaxRows = min(o.MaxRows, o.MaxResultBytes-1)
	return o, nil
}
