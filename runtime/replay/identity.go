package replay

import (
	"bytes"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"sync"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/hookgen/hookgen/internal/marker"
	"github.com/hookgen/hookgen/runtime"
)

// An identity tells whether two calls are the same without holding their arguments. How its digests
// are made is part of the journal's format.
type identity struct {
	tool      string
	write     bool
	sensitive bool
	digest    string
	// stretched is slow to compute, so that a password cannot be guessed from it quickly.
	stretched func() string
}

const stretchRounds = 600_000

func identify(call runtime.Invocation, owner, salt string) identity {
	// The arguments come from the converter, so they are valid and only their order can vary.
	arguments, _ := jsontext.AppendFormat(nil, call.Arguments, jsontext.ReorderRawObjects(true), jsontext.AllowDuplicateNames(true))
	sum := sha256.Sum256(fmt.Appendf(nil, "%s/%x/%s/%s", salt, owner, call.Tool.Name, arguments))
	digest := hex.EncodeToString(sum[:])
	return identity{
		tool: call.Tool.Name, write: !call.Tool.ReadOnly, digest: digest,
		sensitive: bytes.Contains(call.MaskedArguments, []byte(marker.Masked)),
		stretched: sync.OnceValue(func() string {
			key, _ := pbkdf2.Key(sha256.New, digest, []byte(salt), stretchRounds, sha256.Size) // fails only for other sizes
			return hex.EncodeToString(key)
		}),
	}
}

// sign makes r the record of this call.
func (id identity) sign(r record) record {
	r.Tool, r.Write, r.Digest = id.tool, id.write && !r.Failed, id.digest
	if id.sensitive {
		r.Digest, r.Stretched = id.stretched(), true
	}
	return r
}
