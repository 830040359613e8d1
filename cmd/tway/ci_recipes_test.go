package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

var yamlBlock = regexp.MustCompile("(?ms)^```yaml\n(.*?)^```")

// ciRecipes returns the workflow and the GitLab file of the manual.
func ciRecipes(t *testing.T) (github, gitlab string) {
	page, err := os.ReadFile("../../docs/ci.md")
	blocks := yamlBlock.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r\n", "\n"), -1)
	if err != nil || len(blocks) != 2 {
		t.Fatalf("found %d recipes: %v", len(blocks), err)
	}
	return blocks[0][1], blocks[1][1]
}

// runShell runs lines as a CI job does, and returns the exit code of the first that fails.
func runShell(t *testing.T, folder string, env []string, lines ...string) int {
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.HasPrefix(line, "go install") })
	cmd := exec.CommandContext(t.Context(), "bash", "-e", "-c", strings.Join(lines, "\n"))
	cmd.Dir = folder
	cmd.Env = slices.Concat(os.Environ(), env, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "TMPDIR=" + t.TempDir()})
	output, err := cmd.CombinedOutput()
	if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
		t.Fatal(err)
	}
	t.Logf("%s", output)
	return cmd.ProcessState.ExitCode()
}

// changedRepository has a commit with one release of the example, and then one with another.
func changedRepository(t *testing.T, before, after string) string {
	for _, program := range []string{"git", "bash"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not on PATH")
		}
	}
	folder := t.TempDir()
	project := "[suites.booking]\nfiles = 'cases.csv'\nmodel = 'booking.pict'\nwaivers = 'waivers.csv'\nstrength = 2\n"
	err := errors.Join(os.CopyFS(folder, os.DirFS("../../examples/releases")), os.WriteFile(filepath.Join(folder, "tway.toml"), []byte(project), 0o600))
	commit := "git add . && git -c user.name=test -c user.email=test@example.com commit -qm release"
	if err != nil || runShell(t, folder, nil, "git init -q", "git remote add origin .", "cp "+before+" cases.csv", commit, "cp "+after+" cases.csv", commit) != 0 {
		t.Fatal("no repository: ", err)
	}
	return folder
}

func TestCIRecipesCatchARegression(t *testing.T) {
	github, gitlab := ciRecipes(t)
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Run string } }
	}
	var pipeline map[string]struct{ Script []string }
	if err := errors.Join(yaml.Unmarshal([]byte(github), &workflow), yaml.Unmarshal([]byte(gitlab), &pipeline)); err != nil {
		t.Fatal(err)
	}
	scripts := map[string][]string{"GitLab": slices.Concat([]string{"CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD^)"}, pipeline["tway"].Script)}
	for _, step := range workflow.Jobs["tway"].Steps {
		scripts["GitHub"] = append(scripts["GitHub"], step.Run)
	}
	for name, script := range scripts {
		for _, change := range []struct {
			before, after, verdict string
			code                   int
		}{
			{"1.0.csv", "1.1.csv", "every gate met", exitDone},
			{"1.1.csv", "1.2.csv", "`Device = Phone, Payment = Voucher` was covered by", exitGateMissed},
		} {
			t.Run(name+" "+change.after, func(t *testing.T) {
				t.Parallel()
				folder := changedRepository(t, change.before, change.after)
				summaryPath := filepath.Join(folder, "tway-report", "summary.md")
				code := runShell(t, folder, []string{"RUNNER_TEMP=" + t.TempDir(), "GITHUB_STEP_SUMMARY=" + summaryPath}, slices.Clone(script)...)
				summary, summaryErr := os.ReadFile(summaryPath)
				_, reportErr := os.Stat(filepath.Join(folder, "tway-report", "index.html"))
				if err := errors.Join(summaryErr, reportErr); err != nil || code != change.code || !strings.Contains(string(summary), change.verdict) {
					t.Errorf("exit code %d, %v, and the summary:\n%s", code, err, summary)
				}
			})
		}
	}
}

func TestGitHubRecipePassesActionlint(t *testing.T) {
	if _, err := exec.LookPath("actionlint"); err != nil {
		t.Skip("actionlint is not on PATH")
	}
	github, _ := ciRecipes(t)
	cmd := exec.CommandContext(t.Context(), "actionlint", "-")
	cmd.Stdin = strings.NewReader(github)
	if findings, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, findings)
	}
}
