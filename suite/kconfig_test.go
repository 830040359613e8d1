package suite_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/model"
	"github.com/tway/tway/suite"
)

const generated = "# / # Automatically generated file; DO NOT EDIT. / # / "

// saveFolder takes names and texts in turn. In a text, " / " ends a line.
func saveFolder(t *testing.T, files ...string) string {
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(folder, files[i])
		must(0, os.MkdirAll(filepath.Dir(path), 0o777))
		must(0, os.WriteFile(path, []byte(strings.ReplaceAll(files[i+1], " / ", "\n")+"\n"), 0o666))
	}
	return folder
}

func optionalFeatures(names ...string) string {
	return "features\n Top {abstract}\n  optional\n   " + strings.Join(names, "\n   ")
}

func TestReadingKconfigFiles(t *testing.T) {
	two := func(a, b string) []string { return []string{"a.config", a, "b.config", b} }
	full := two(generated+"CONFIG_A=y / CONFIG_B=m / CONFIG_N=64 / CONFIG_SAME=y", generated+"# CONFIG_A is not set / CONFIG_N=8 / CONFIG_SAME=y")
	bare := two("CONFIG_A=y / CONFIG_B=y", "# CONFIG_A is not set")
	for _, c := range []struct {
		name, model string
		files       []string
		absent      suite.Absent
		want        string
	}{
		{"no model", "", full, "", "y,m,64 n,n,8"},
		{"features", optionalFeatures("A", "B", "N"), full, "", "1,1,1 0,0,1"},
		{"a prefix in the model", optionalFeatures("CONFIG_A", "CONFIG_B"), full, "", "1,1 0,0"},
		{"a prefix in the model alone", optionalFeatures("CONFIG_AA"), two("AA=y / # BB is not set", "# AA is not set"), "", "1 0"},
		{"one naming for all", optionalFeatures("A", "B", "CONFIG_A"), full, "", "1,1,0 0,0,0"},
		{"modules", optionalFeatures("A", "A_MODULE", "B", "B_MODULE"), full, "", "1,0,0,1 0,0,0,0"},
		{"an option called so", optionalFeatures("A", "A_MODULE"), two(generated+"CONFIG_A=y / CONFIG_A_MODULE=y", generated+"CONFIG_A=m"), "", "1,1 1,0"},
		{"features for values", optionalFeatures("A", `"N=8"`, `"N=64"`), full, "", "1,0,1 0,1,0"},
		{"a root", "features\n Top\n  optional\n   A", full, "", "1,1 1,0"},
		{"a required option that is off", "features\n B\n  optional\n   A", full, "", "1,1 0,0"},
		{"values", "A: on, off\nB: y, m, n\nN: 8, 64\nGONE: 1, 2", full, "", "on,m,64,? off,n,8,?"},
		{"another program", optionalFeatures("X"), full, "", "no option is a parameter"},
		{"another version", optionalFeatures("A", "X", "Y"), full, "", "1,0,0 0,0,0 doubt absent absent"},
		{"no heading", optionalFeatures("A", "B"), bare, "", "ask absent absent"},
		{"no heading, and nothing absent", optionalFeatures("A"), bare, "", "1 0"},
		{"off", optionalFeatures("A", "B"), bare, suite.AbsentOff, "1,1 0,0"},
		{"unknown", optionalFeatures("A", "B"), bare, suite.AbsentUnknown, "1,1 0,?"},
		{"defconfigs", optionalFeatures("A", "B"), []string{"a_defconfig", "CONFIG_A=y", "b_defconfig", "", "c_defconfig", generated + "# CONFIG_A is not set"}, "", "1,? ?,? 0,0"},
		{"defconfigs without a model", "", []string{"a_defconfig", "CONFIG_A=y / CONFIG_B=y", "b_defconfig", "CONFIG_A=m"}, "", "y m doubt absent model"},
		{"another encoding of tristates", optionalFeatures("A", "A_m"), full, "", `has both "A" and "A_m"`},
		{"a defconfig below a heading", optionalFeatures("A", "B"), []string{"defconfig", generated + "CONFIG_A=y"}, "", "ask absent absent"},
		{"texts and later lines", "", two(`CONFIG_S="a \"b\" # c" # d / CONFIG_A=y / CONFIG_A=n`, `CONFIG_S="" / # this is not set / CONFIG_A=y # e`), "", `a "b" # c,n ,y`},
		{"other files", "", []string{"x/.config", "CONFIG_A=y", "x/.config.old", "CONFIG_A=m", "y/.config", "CONFIG_A=n", "README", "Our boards."}, "", "y n"},
		{"a faulty line", "", two("CONFIG_A=y / CONFIG_B=y / CONFIG_C=false", "CONFIG_A=n"), "", "a.config:3: expected an option"},
	} {
		t.Run(c.name, func(t *testing.T) {
			options := suite.Options{Absent: c.absent}
			if c.model != "" {
				options.Model = must(model.Parse(c.model))
			}
			s, err := suite.ReadFile(saveFolder(t, c.files...), options)
			if got := valuesOf(s, err); got != c.want && (err == nil || !strings.Contains(got, c.want)) {
				t.Errorf("\n got %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestKconfigSuitesShareTheirOptions(t *testing.T) {
	first := saveFolder(t, "a", generated+"CONFIG_A=y / CONFIG_B=y", "b", generated+"CONFIG_A=m / CONFIG_B=y")
	second := saveFolder(t, "c", generated+"CONFIG_A=y")
	suites := must(suite.ReadEach(t.Context(), [][]string{{first}, {second}}, suite.Options{}))
	if got := valuesOf(suites[0], nil) + "; " + valuesOf(suites[1], nil); got != "y,y m,y; y,n" {
		t.Error(got)
	}
	if got, want := suites[0].Place(1), filepath.Join(first, "b"); got != want {
		t.Errorf("the place is %s, want %s", got, want)
	}
}

func TestWrittenKconfigFilesAreReadBack(t *testing.T) {
	for text, tests := range map[string][][]model.Code{
		optionalFeatures("A", "A_MODULE", "B", "B_MODULE"): {{0, 1, 1, 1, 1}, {1, 0, 0, 0, 1}, {0, 0, 1, 0, 1}},
		"A: true, false\nN: 8, 0x10\nS: a \"b\" \\, m":     {{0, 0, 0}, {1, 1, 1}},
	} {
		m := must(model.Parse(text))
		folder := filepath.Join(t.TempDir(), "out")
		must(suite.WriteKconfig(t.Context(), folder, coded.Addition{Model: m, Tests: tests}.Sheet(model.Concrete, false), suite.KconfigOptions{}))
		s := must(suite.ReadFile(folder, suite.Options{Model: m}))
		for row, test := range tests {
			if inputs := len(m.Inputs()); model.CodesKey(s.Test(row)[:inputs]) != model.CodesKey(test[:inputs]) {
				t.Errorf("wrote %v, read %v", test, s.Test(row))
			}
		}
	}
}

func FuzzKconfig(f *testing.F) {
	f.Add(strings.ReplaceAll(generated+`CONFIG_A=m / # CONFIG_B is not set / CONFIG_S="a\"" / CONFIG_N=0x1f # c`, " / ", "\n"), true)
	f.Add("CONFIG_A=y\nCONFIG_B=\n", false)
	m := must(model.Parse(optionalFeatures("A", "A_MODULE", "B", `"N=1"`)))
	f.Fuzz(func(t *testing.T, text string, modelled bool) {
		options := suite.Options{Format: suite.Kconfig}
		if modelled {
			options.Model = m
		}
		checkRead(t, text, options)
	})
}
