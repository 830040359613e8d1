package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tway/tway/app"
)

// projectOf describes the settings of a project file, or its error.
func projectOf(t testing.TB, text string) string {
	folder := t.TempDir()
	path := filepath.Join(folder, app.ProjectFile)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	project, err := app.ReadProject(path)
	if err == nil {
		err = project.Check([]string{"group", "min", "pool", "as-of"})
	}
	described := fmt.Sprint(err)
	if err == nil {
		described = ""
		for _, s := range project.Suites {
			for _, setting := range s.Settings {
				described += fmt.Sprintf("%s.%s=%q ", s.Name, setting.Key, setting.Values)
			}
		}
	}
	return strings.NewReplacer(folder+string(filepath.Separator), "", filepath.ToSlash(folder)+"/", "").Replace(described)
}

func TestProjectFile(t *testing.T) {
	for text, want := range map[string]string{
		"[suites.b]\nfiles = 'b.csv'\ngroup = 3.10\n[suites.a]\nfiles = ['a.csv']\npool = true": `b.files=["b.csv"] b.group=["3.10"] a.files=["a.csv"] a.pool=["true"]`,
		"\ufeffmin = 1\r\nas-of = 2030-01-02\r\n[suites.'1.0']\r\nfiles = 'a'\r\nmin = 2":       `1.0.files=["a"] 1.0.min=["2"] 1.0.as-of=["2030-01-02"]`,
		"suites = {a = {files = 'a'}}":               `a.files=["a"]`,
		"[suites]\na.files = 'a'":                    `a.files=["a"]`,
		"":                                           "lists no suite",
		"[suites.a]":                                 `the suite "a" has no files`,
		"\n[suite.a]\nfiles = 'a'":                   `tway.toml:2: "suite.a" is no place for settings`,
		"[[suites]]\nfiles = 'a'":                    `tway.toml:1: "suites" is no place for settings`,
		"[suites]\nfiles = 'a'":                      `tway.toml:2: "suites" is no place for settings`,
		"[suites.a]\nfiles = 'a'\nfiles = 'b'":       "already defined",
		"[suites.a]\nfiles = 'a'\nmin = {2 = 95}":    `tway.toml:3: "min" takes a value or a list`,
		"[suites.a]\nfiles = 'a'\n\nas_of = 'today'": `tway.toml:4: no key named "as_of"; did you mean "as-of"?`,
	} {
		if got := projectOf(t, text); !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}

func FuzzProjectFile(f *testing.F) {
	f.Add("min = [1]\n[suites.a]\nfiles = ['a']\n")
	f.Add("suites = {a = {files = 'a'}, 'b'.files = [[1]]}\n[[x]]")
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, "*?") {
			t.Skip("a pattern would search the disk")
		}
		if described := projectOf(t, text); described == "" {
			t.Errorf("%q gives neither a setting nor an error", text)
		}
	})
}
