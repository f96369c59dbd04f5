package describe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hookgen/hookgen/internal/names"
)

// Method describes what a method does, and reports whether it is deprecated.
// The name may start with its client's, as in "PodInterface.Get", which helps where there is no comment.
func Method(name, comment string) (description string, deprecated bool) {
	dot := strings.LastIndexByte(name, '.')
	m := method{name: name[dot+1:]}
	mark, all := cutDeprecation(sentences(m.name, comment))
	parts := m.summary(all)
	if len(parts) == 0 || parts[0] == "" {
		parts = slices.Insert(parts, 0, FromName(m.name+topic(name[:max(dot, 0)], m.name)))
	}
	return join(append(parts, mark)), mark != ""
}

type method struct{ name string }

// summary starts with "" if the comment has remarks but does not say what the method does.
func (m method) summary(all []*sentence) []string {
	at := m.headline(all)
	if at < 0 {
		remark := slices.IndexFunc(all, func(s *sentence) bool { return !s.isNotice() && !s.isLeadIn() })
		if remark < 0 {
			return nil
		}
		return []string{"", finish(withoutSubject(all[remark].text, m.name))}
	}
	head := all[at]
	text := head.alone(false)
	if head.isLeadIn() {
		if whole, ok := head.completed(false); ok {
			text = whole
		}
	}
	text = finish(m.predicate(text))
	if at == 1 && head.opening == all[0] && !head.isNotice() && !availability.in(all[0].key) {
		return []string{finish(all[0].text), text} // the second may refer to the first
	}
	if at+1 < len(all) {
		next := all[at+1]
		if next.opening != nil && len(text)+len(next.text) <= twoSentences && !next.isLeadIn() && !chores.in(next.key) && !strings.Contains(next.text, "://") {
			return []string{text, finish(next.text)}
		}
	}
	return []string{text}
}

// headline finds the sentence that says what the method does. It is the first, unless that is a remark.
func (m method) headline(all []*sentence) int {
	if len(all) == 0 {
		return -1
	}
	if m.isRemark(all[0]) {
		if at := slices.IndexFunc(all, m.acts); at >= 0 {
			return at
		}
		if at := slices.IndexFunc(all, func(s *sentence) bool { return !s.isNotice() }); at > 0 && !m.isRemark(all[at]) {
			return at
		}
		return -1
	}
	if m.acts(all[0]) || strings.HasPrefix(all[0].text, m.name+" ") {
		return 0
	}
	// Background may come first: then a later paragraph opens with the verb of the method's name.
	verb := strings.ToLower(append(names.Words(m.name), "")[0])
	return max(0, slices.IndexFunc(all, func(s *sentence) bool {
		word, _, _ := strings.Cut(m.predicate(s.text), " ")
		return s.opening == nil && inflects(strings.ToLower(word), verb)
	}))
}

func (m method) isRemark(s *sentence) bool {
	key := keyOf(withoutSubject(s.text, m.name))
	isSubject := strings.HasPrefix(s.text, m.name+" ")
	return !m.acts(s) && (s.isNotice() || asides.in(key) || versions.in(key) || availability.in(key) && !isSubject || s.isLeadIn() && len(s.after) == 0)
}

// acts reports whether a sentence has the method as its subject, and a verb of doing.
func (m method) acts(s *sentence) bool {
	text := m.predicate(s.text)
	if text != s.text && preamble.MatchString(s.text) {
		return !failures.in(keyOf(text))
	}
	word, rest, _ := strings.Cut(strings.ToLower(text), " ")
	next, _, _ := strings.Cut(rest, " ")
	// Further into a paragraph, a bare verb is advice to the caller: "Wait a minute and try again."
	commands := verbs[word] && (s.opening == nil || text != s.text) && !linking[next]
	return (commands || isThirdPerson(word, next)) && !failures.in(keyOf(text))
}

var preamble = regexp.MustCompile(`^(?:(?:You can use|Use) (?:this \w+|(?:the )?([A-Z]\w+)(?: operation| API| action)?) to ` +
	`|(?:This|The ([A-Z]\w+)) (?:API )?(?:operation|action|API|method|function|call|command|endpoint|RPC) (?:(?:allows|enables) you to |lets you )?)`)

// predicate turns "This operation lists keys" and "ListKeys lists keys" into "lists keys".
func (m method) predicate(text string) string {
	match := preamble.FindStringSubmatch(text)
	if match == nil {
		return withoutSubject(text, m.name)
	}
	subject, rest := match[1]+match[2], text[len(match[0]):]
	word, _, _ := strings.Cut(rest, " ")
	if subject != "" && !strings.HasPrefix(strings.ToLower(m.name), strings.ToLower(subject)) || auxiliaries[word] || linking[word] {
		return text
	}
	return rest
}

// topic returns what a client's name adds to a method's: "Pod" for PodInterface.Get.
func topic(client, method string) string {
	words := slices.DeleteFunc(names.Words(client), func(word string) bool { return generic[strings.ToLower(word)] })
	noun, own := strings.Join(words, "_"), names.Words(method)
	switch {
	case len(own) == 0 || !resourceVerbs[strings.ToLower(own[0])]: // Bank.Pay does not pay the bank
		return ""
	case noun == "" || strings.Contains(names.Fold(method), strings.TrimSuffix(names.Fold(noun), "s")):
		return ""
	case len(own) == 1:
		return "_" + noun
	}
	return "_for_" + noun
}
