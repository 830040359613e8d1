package twaytest_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// A project that imports the engines for its tests must not get the file formats with them.
func TestEnginesNeedFewModules(t *testing.T) {
	const (
		ownModule  = "github.com/tway/tway"
		maxModules = 8
	)
	// None of these is a file format. Before adding one, see that it is none either.
	allowed := []string{
		"github.com/rivo/uniseg",
		"github.com/xrash/smetrics",
		"golang.org/x/sync",
		"golang.org/x/sys",
		"golang.org/x/text",
		"gonum.org/v1/gonum",
	}
	if len(allowed) > maxModules {
		t.Errorf("%d outside modules are allowed, and the limit is %d", len(allowed), maxModules)
	}
	command := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}} {{$.ImportPath}}{{end}}",
		"../covering", "../metrics", "../sampling", ".")
	command.Stderr = os.Stderr
	listed, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		module, pkg, _ := strings.Cut(strings.TrimSpace(line), " ")
		readsFiles := strings.HasPrefix(pkg, ownModule+"/suite")
		isKnown := module == ownModule || slices.Contains(allowed, module)
		if readsFiles || !isKnown {
			t.Errorf("the engines import %s", pkg)
		}
	}
}
