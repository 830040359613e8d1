package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// inShell runs a script in a shell that has an empty home folder, and returns all that it prints.
func inShell(t *testing.T, shell string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(shell); err != nil {
		t.Skipf("%s is not on PATH", shell)
	}
	cmd := exec.CommandContext(t.Context(), shell, args...)
	cmd.Dir = t.TempDir()
	cmd.Env = append(os.Environ(), "HOME="+cmd.Dir, "ZDOTDIR="+cmd.Dir, "XDG_CONFIG_HOME="+cmd.Dir, "XDG_DATA_HOME="+cmd.Dir, "TERM=dumb")
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

// pressTabInZsh types into an interactive zsh on a terminal of its own. The completed line is then run as the arguments of echo.
const pressTabInZsh = `
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "bindkey -e; $1; source <(tway completion zsh); PS1=re''ady"
zpty -r shell screen '*ready*'
zpty -w shell $'tway gen\t--mark-f\t\C-aecho comp""leted: \C-e; exit'
zpty -r shell
`

func TestZshCompletes(t *testing.T) {
	for _, earlier := range []string{"true", "autoload -Uz compinit; compinit -i"} {
		if screen := inShell(t, "zsh", "-f", "-c", pressTabInZsh, "zsh", earlier); !strings.Contains(screen, "completed: tway generate --mark-free") {
			t.Errorf("after %q, the screen has\n%s", earlier, screen)
		}
	}
}

func TestBashCompletes(t *testing.T) {
	const script = `eval "$(tway completion bash)"; COMP_LINE='tway audit --she'; COMP_POINT=${#COMP_LINE}; _tway; echo "${COMPREPLY[@]}"`
	if offered := inShell(t, "bash", "-c", script); offered != "--sheet\n" {
		t.Errorf("it offers %q", offered)
	}
}

func TestFishCompletes(t *testing.T) {
	if offered := inShell(t, "fish", "--no-config", "-c", "tway completion fish | source; complete -C 'tway audit --she'"); offered != "--sheet\n" {
		t.Errorf("it offers %q", offered)
	}
}
