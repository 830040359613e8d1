package plots

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestShortNames(t *testing.T) {
	const stem = "settings.network.proxy.connection."
	for _, c := range []struct{ names, want []string }{
		{[]string{"", "e\u0301", "a\nb"}, []string{"(empty)", "é", `a\nb`}},
		{[]string{stem + "timeout"}, []string{"settings.network.proxy.connec…"}},
		{[]string{stem + "timeout", stem + "retries"}, []string{"settings.n…connection.timeout", "settings.n…connection.retries"}},
		{[]string{"", "(empty)"}, []string{"(empty) #1", "(empty) #2"}},
		{[]string{"a", "a", "a #1"}, []string{"a #1 #1", "a #2", "a #1 #3"}},
	} {
		if got := shortNames(c.names); !slices.Equal(got, c.want) {
			t.Errorf("shortNames(%q) = %q, want %q", c.names, got, c.want)
		}
	}
}

func TestShortNamesAreShortAndDistinct(t *testing.T) {
	filler := strings.Repeat("я", 40)
	names := append(longNames(120), filler, filler+"я", filler+"a"+filler+"a", filler+"a"+filler+"b", filler+"b"+filler+"a", filler+"b"+filler+"b")
	seen := map[string]bool{}
	for _, text := range shortNames(names) {
		if seen[text] || utf8.RuneCountInString(text) > maxNameLength+len(" #123") {
			t.Errorf("%q is repeated or too long", text)
		}
		seen[text] = true
	}
}
