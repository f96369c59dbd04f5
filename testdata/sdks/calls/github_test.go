//go:build corpus

package calls_test

import (
	"testing"

	"github.com/google/go-github/v93/github"

	"github.com/hookgen/hookgen/runtime"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/issues"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/pulls"
	"github.com/hookgen/hookgen/testdata/sdks/_generated/repositories"
)

func (far *farEnd) github(t *testing.T) *runtime.Session {
	client, err := github.NewClient(github.WithURLs(&far.url, &far.url))
	check(t, err)
	return session(t, issues.New(client.Issues), repositories.New(client.Repositories), pulls.New(client.PullRequests))
}

func TestGitHubLabelsAreClearedOnlyOnPurpose(t *testing.T) {
	far := listen(t, `{"number":7,"labels":[],"created_at":"2026-09-01T08:09:10Z"}`)
	s := far.github(t)
	sameJSON(t, call(t, s, "issues_update", `{"owner":"o","repo":"r","number":7,"labels":[]}`), far.reply)
	sameJSON(t, far.body, `{"labels":[]}`)
	contains(t, far.request.Method+far.request.URL.Path, "PATCH/repos/o/r/issues/7")

	call(t, s, "issues_update", `{"owner":"o","repo":"r","number":7,"title":"t","labels":null}`)
	sameJSON(t, far.body, `{"title":"t"}`)
}

func TestGitHubPageTwo(t *testing.T) {
	far := listen(t, `[{"number":1}]`)
	far.replyLink = `<` + far.url + `/repos/o/r/pulls?page=2>; rel="next"`
	s := far.github(t)
	page := call(t, s, "pulls_list", `{"owner":"o","repo":"r","state":"open","per_page":1}`)
	sameJSON(t, page, `{"items":[{"number":1}],"NextPage":2}`)

	far.reply, far.replyLink = `[{"number":2}]`, ""
	sameJSON(t, call(t, s, "pulls_list", `{"owner":"o","repo":"r","page":`+member(t, page, "NextPage")+`}`), `{"items":[{"number":2}]}`)
	contains(t, far.request.URL.RawQuery, "page=2")
}

func TestGitHubOptionsWhoseNamesCollide(t *testing.T) {
	far := listen(t, `[]`)
	far.replyLink = `<` + far.url + `/repos/o/r/issues?after=c2>; rel="next"`
	page := call(t, far.github(t), "issues_list_by_repo",
		`{"owner":"o","repo":"r","since":"2026-09-01","labels":["a","b"],"ListOptions":{"per_page":5},"ListCursorOptions":{"after":"c1"}}`)
	sameJSON(t, page, `{"items":[],"After":"c2"}`)
	contains(t, far.request.URL.RawQuery, "after=c1", "per_page=5", "labels=a%2Cb", "since=2026-09-01T00%3A00%3A00Z")
}

func TestGitHubIteratorAndEmptyAnswer(t *testing.T) {
	far := listen(t, `[{"name":"main"}]`)
	s := far.github(t)
	sameJSON(t, call(t, s, "repositories_list_branches_iter", `{"owner":"o","repo":"r"}`), far.reply)
	far.reply = ""
	sameJSON(t, call(t, s, "repositories_delete", `{"owner":"o","repo":"r"}`), `{"status":"succeeded"}`)
	contains(t, far.request.Method+far.request.URL.Path, "DELETE/repos/o/r")
}
