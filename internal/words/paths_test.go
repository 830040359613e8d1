package words

import (
	"slices"
	"testing"
)

func TestShortPaths(t *testing.T) {
	for _, c := range []struct{ paths, want []string }{
		{[]string{"/home/ann/shop/legacy.csv", "out/pairs.csv"}, []string{"legacy.csv", "pairs.csv"}},
		{[]string{"/r/v1/t/s.csv", "/r/v2/t/s.csv", "/r/v2/u/s.csv"}, []string{"v1/t/s.csv", "v2/t/s.csv", "u/s.csv"}},
		{[]string{"s.csv", "old/s.csv", "/s.csv"}, []string{"s.csv", "old/s.csv", "/s.csv"}},
		{[]string{"a/s.csv", "./a/s.csv"}, []string{"s.csv", "s.csv"}},
		{[]string{"repo/tests/", "", ".", "/"}, []string{"tests", "", ".", "/"}},
		{[]string{"/x/a/s.csv, /x/b/s.csv, /x/t.csv and 2 more"}, []string{"a/s.csv, b/s.csv, t.csv and 2 more"}},
	} {
		if got := ShortPaths(c.paths); !slices.Equal(got, c.want) {
			t.Errorf("ShortPaths(%q) = %q, want %q", c.paths, got, c.want)
		}
	}
}
