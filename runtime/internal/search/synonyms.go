package search

import (
	"strings"
	"sync"

	"github.com/kljensen/snowball/english"
)

// The words of a line mean about the same in any API. Those after a bar are looser: a query may
// have them for a name's word before the bar, but not the other way round.
var thesaurus = [...]string{
	"get describe retrieve fetch read show view display return lookup inspect obtain | list find check download see",
	"list enumerate | describe show view display find search retrieve get read",
	"search find query lookup | list filter",
	"create make new generate | add put open register allocate publish launch build",
	"add insert append | create put attach register set associate assign",
	"put set write store save upload | add create update modify replace overwrite configure apply change attach enable specify",
	"update modify change edit patch alter | set put replace configure rename enable disable activate deactivate",
	"delete del remove destroy erase drop | clear purge terminate detach revoke discard",
	"start begin launch run initiate | execute create",
	"invoke call execute run trigger",
	"stop halt | cancel abort terminate end",
	"cancel abort",
	"enable activate",
	"disable deactivate",
	"attach associate connect link | assign add",
	"detach disassociate disconnect unlink",
	"send publish post | create",
	"reboot restart",
	"copy duplicate clone",
	"check test verify validate",
	"batch bulk multiple",
	"configuration config settings",
	"details info",
	"asynchronous async", "database db", "decrement decr", "directory dir folder", "environment env", "increment incr",
	"length len", "message msg", "organization org", "parameter param", "repository repo", "statistics stats",
}

type synonym struct {
	term      string
	closeness float32
}

// synonyms gives, for a term of a tool, the terms that a query may have in its place.
var synonyms = sync.OnceValue(func() map[string][]synonym {
	all := map[string][]synonym{}
	for _, line := range thesaurus {
		same, loose, _ := strings.Cut(line, "|")
		var others []synonym
		for word := range strings.FieldsSeq(same) {
			others = append(others, synonym{english.Stem(word, true), closeSynonym})
		}
		heads := others
		for word := range strings.FieldsSeq(loose) {
			others = append(others, synonym{english.Stem(word, true), looseSynonym})
		}
		for _, head := range heads {
			all[head.term] = append(all[head.term], others...)
		}
	}
	return all
})

// idiom returns the one word that the first n of words amount to. An n of 0 means none.
func idiom(words []string) (word string, n int) {
	if len(words) < 2 {
		return "", 0
	}
	switch [2]string(words) {
	case [2]string{"turn", "on"}:
		return "enable", 2
	case [2]string{"turn", "off"}:
		return "disable", 2
	case [2]string{"set", "up"}:
		return "create", 2
	case [2]string{"look", "up"}:
		return "lookup", 2
	case [2]string{"a", "new"}:
		return "a", 2
	}
	if len(words) > 3 && [2]string(words[2:]) == [2]string{"list", "of"} && words[1] == "a" { // whatever the verb
		return "list", 4
	}
	return "", 0
}
