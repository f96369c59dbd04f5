package mask

import (
	"encoding/base64"
	"encoding/json"
	"math/rand/v2"
	"net/url"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hookgen/hookgen/internal/marker"
)

func secretsOf(t testing.TB, values ...string) *Secrets {
	t.Helper()
	s := new(Secrets)
	if err := s.Add(values...); err != nil {
		t.Fatal(err)
	}
	return s
}

func TestApply(t *testing.T) {
	s := secretsOf(t, `p@ss/"w0rd`, "two words\n", "abcdef", "defghi", "clé😀")
	for text, want := range map[string]string{
		"":                         "",
		"p@ss/ and 100% \\ \\u12":  "p@ss/ and 100% \\ \\u12",
		`x p@ss/"w0rd y`:           "x # y",
		`p%40ss%2f%22w0rd&a=%20`:   "#&a=%20",
		`p%2540ss%252F%2522w0rd`:   "#",
		`\n p\u0040ss\/\"w0rd \n`:  `\n # \n`,
		`"\"p@ss/\\\"w0rd\""`:      `"\"#\""`,
		`cl\u00e9\ud83d\ude00!`:    "#!",
		"q=two+words, two words.":  "q=#, #.",
		"abcdefghi abcdef abcde":   "# # abcde",
		"cEBzcy8idzByZA%3D%3D end": "# end",
	} {
		if got := strings.ReplaceAll(s.Apply(text), marker.Masked, "#"); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestAddTakesAllOrNone(t *testing.T) {
	s := new(Secrets)
	if err := s.Add("long enough", " ab "); err == nil || s.Apply("long enough") != "long enough" {
		t.Errorf("got %v", err)
	}
}

func TestChildMasksItsParentsSecrets(t *testing.T) {
	parent, child := secretsOf(t, "first"), secretsOf(t, "second")
	child.Parent = parent
	if got := child.Apply("first second") + parent.Apply(" second"); got != marker.Masked+" "+marker.Masked+" second" {
		t.Errorf("got %s", got)
	}
}

func TestLongSecret(t *testing.T) {
	random := make([]byte, 3000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(random)
	key := base64.StdEncoding.EncodeToString(random)[1:]
	s := secretsOf(t, key)
	if got := s.Apply("<" + key + ">"); got != "<"+marker.Masked+">" {
		t.Errorf("got %s", got)
	}
	if got := s.Apply(key[:1000]); len(got) > len(marker.Masked)+pieceLength {
		t.Errorf("of its start, this is left: %s", got)
	}
}

// Comparing a whole secret at each place would take hours here.
func TestRepetitiveSecretAndText(t *testing.T) {
	text := strings.Repeat("a", 1<<20)
	if got := secretsOf(t, text[:1<<19]+"b").Apply(text); got != marker.Masked {
		t.Errorf("got %d bytes", len(got))
	}
}

func FuzzApply(f *testing.F) {
	f.Add(`p@ss/"w0rd`, "user:", "@host")
	f.Add("a b+c%41\\n", "%", "\\u")
	f.Add("<é>&😀", "\\", "%4")
	f.Add(strings.Repeat("0123456789", 30), "", "")
	f.Fuzz(func(t *testing.T, secret, before, after string) {
		s := new(Secrets)
		if s.Add(secret) != nil || !utf8.ValidString(secret) || strings.ContainsAny(secret, "[]") || strings.Contains(marker.Masked, strings.TrimSpace(secret)) {
			t.Skip() // the marker itself would show such a secret
		}
		text := before + secret + after
		quoted, _ := json.Marshal(text)
		for encoded, spelling := range map[string]string{
			text:                  secret,
			url.QueryEscape(text): url.QueryEscape(secret),
			url.PathEscape(text):  url.PathEscape(secret),
			string(quoted):        "",
			base64.StdEncoding.EncodeToString([]byte(text)):    "",
			base64.RawURLEncoding.EncodeToString([]byte(text)): "",
		} {
			got := s.Apply(encoded)
			if !strings.Contains(got, marker.Masked) || spelling != "" && strings.Contains(got, spelling) {
				t.Errorf("%q gives %q", encoded, got)
			}
			if head := s.ApplyHead(encoded, len(encoded)/2); !strings.HasPrefix(got, head) {
				t.Errorf("half of %q gives %q, which does not start %q", encoded, head, got)
			}
		}
	})
}
