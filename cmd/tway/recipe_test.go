package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// offered matches an option in a Markdown report: its command, and the name of its file.
var offered = regexp.MustCompile(`(?m)^    (tway .*)\n\n\[The tests, as CSV\]\(report-(.*)\)$`)

func TestCommandsOfAReportGiveItsTests(t *testing.T) {
	files := map[string]string{
		"mixed.pict":     "a: 1 (9), 2, 3\nb: 1, 2, 3\nc: 1, 2, 3\nd: 1, 2\n{a, b, c} @ 1\n",
		"it's mixed.csv": "a,b,c,d\n1,1,1,1\n2,2,2,2\n2,2,2,2\n",
		"odd.csv":        "Size: EU,Price,Gift,Tag,Owner\n\"1,5\",=1+1,x,~a,Ann\n\"2,5\",3.10,,b|c,Bob\n\"2,5\",3.1,x,d (2),Ann\n",
	}
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
	for _, line := range []string{
		"examples/payments/junit.xml -m examples/payments/payments.pict",
		"examples/checkout/legacy.csv -m examples/checkout/checkout.pict --basis passed --seed 7 --effort fast --usage examples/checkout/usage.csv",
		"examples/checkout/legacy.csv --columns OS,Browser,Region --effort fast",
		`"it's mixed.csv" -m mixed.pict --effort fast`,
		"examples/releases/1.1.csv -m examples/releases/booking.pict --waivers examples/releases/waivers.csv --effort fast",
		"examples/releases/1.1.csv --waivers examples/releases/waivers.csv --as-of 2100-01-01 --effort fast",
		"odd.csv --ignore Owner --effort fast",
		"examples/payments/junit.xml --effort fast",
		"examples/layouts/browsers.csv --effort fast",
		"examples/layouts/discounts.md --effort fast",
		"examples/layouts/export.csv --split 'Configuration={Browser}, {OS}' --effort fast",
		"examples/features/configs -m examples/features/router.uvl --effort fast",
		"examples/ci/workflow.yml --group test --effort fast",
		"examples/ci/gitlab-ci.yml --effort fast",
		"examples/ci --group test --effort fast",
		"examples/ci/tox.ini --effort fast",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("../../examples"))
			for name, text := range files {
				err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
			}
			if err != nil {
				t.Fatal(err)
			}
			read := func(name string) []byte {
				data, err := os.ReadFile(filepath.Join(folder, name))
				if err != nil {
					t.Fatal(err)
				}
				return data
			}
			runDocumented(t, folder, "report "+line+" -o report.md")
			markdown := string(read("report.md"))
			offers := offered.FindAllStringSubmatch(markdown, -1)
			if len(offers) == 0 || len(offers) != strings.Count(markdown, "[The tests") {
				t.Fatal("no option has tests, or one has no command")
			}
			for _, offer := range offers {
				command, file := offer[1], offer[2]
				shell := exec.CommandContext(t.Context(), "sh", "-c", command)
				shell.Dir = folder
				if output, err := shell.CombinedOutput(); err != nil {
					t.Fatalf("%s\n%v\n%s", command, err, output)
				}
				if got, want := read(file), read("report-"+file); !bytes.Equal(got, want) {
					t.Errorf("%s\ngives\n%s\nbut the report has\n%s", command, got, want)
				}
			}
		})
	}
}
