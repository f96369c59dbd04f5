package names

import (
	"reflect"
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for name, want := range map[string]string{
		"ListObjectsV2":   "list_objects_v2 ListObjectsV2 listObjectsV2",
		"GetUserIDs":      "get_user_ids GetUserIDs getUserIDs",
		"AssignIPv6Range": "assign_ipv6_range AssignIPv6Range assignIPv6Range",
		"HGetAll":         "h_get_all HGetAll hGetAll",
		"SSHPublicKey":    "ssh_public_key SSHPublicKey sshPublicKey",
		"user_id":         "user_id UserID userID",
		"_":               "  ",
	} {
		if got := Snake(name) + " " + Exported(name) + " " + Unexported(name); got != want {
			t.Errorf("%s gives %s, want %s", name, got, want)
		}
	}
}

func TestPortable(t *testing.T) {
	longest := strings.Repeat("a", MaxLength)
	for name, want := range map[string]bool{"a_1": true, "_a": true, longest: true, longest + "a": false, "": false, "1a": false, "a-b": false, "é": false} {
		if Portable(name) != want {
			t.Errorf("Portable(%q) is not %t", name, want)
		}
	}
}

func TestOfField(t *testing.T) {
	for tag, want := range map[reflect.StructTag]Field{
		``:                           {Name: "Go"},
		`json:"a,omitzero" url:"b"`:  {Name: "a", JSON: true, OmitEmpty: true},
		`json:"-" url:"b,omitempty"`: {Name: "b", OmitEmpty: true},
		`json:"-"`:                   {Name: "Go", Skip: true},
		`json:"@type"`:               {Name: "Go", JSON: true},
		`json:",inline"`:             {Name: "Go", JSON: true, Inline: true},
	} {
		if got := OfField("Go", tag, false); got != want {
			t.Errorf("%s gives %+v, want %+v", tag, got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"Key", "Prefix", "MaxKeys", "ContinuationToken"}
	for name, want := range map[string]string{"Prefx": "Prefix", "max_key": "MaxKeys", "token": "ContinuationToken"} {
		if got := Nearest(name, candidates); got != want {
			t.Errorf("%s is nearest to %s, want %s", name, got, want)
		}
	}
}
