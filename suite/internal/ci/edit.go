package ci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/edit"
	"github.com/tway/tway/suite/internal/grid"
	"github.com/tway/tway/table"
)

// Edit writes a workflow or pipeline again, with a list of the wanted jobs in place of each matrix
// that changes. All else keeps its bytes. The result is read back, and refused unless it is as wanted.
func Edit(ctx context.Context, w io.Writer, source edit.File) (edit.Report, error) {
	var report edit.Report
	err := source.RewriteText(w, func(text []byte) ([]byte, error) {
		f, plans, err := readPlans(source, text)
		if err != nil {
			return nil, err
		}
		for _, p := range plans {
			report.Notes = append(report.Notes, f.notesOn(p)...)
		}
		plans = slices.DeleteFunc(plans, func(p *plan) bool { return !p.changes() })
		if len(plans) == 0 {
			return text, nil
		}
		edited, err := f.rewrite(ctx, string(text), plans)
		return []byte(edited), err
	})
	if err != nil {
		return edit.Report{}, err
	}
	return report, nil
}

// NewWriter is for tests that come from no workflow, and so it always fails.
func NewWriter(io.Writer, []table.Field) (table.Writer, error) {
	return nil, errors.New("YAML is written only by editing the one workflow or pipeline that the tests come from, and there is none to edit; " +
		"the format github-matrix gives a matrix that a workflow can take with fromJSON")
}

// readMatrices reads a text whose lines may end in any way.
func readMatrices(name, text string) (*file, error) {
	f := newFile(grid.Source{Name: name})
	return f, f.readJobs([]byte(lineEnds.Replace(text)))
}

// readPlans returns a plan for each table.
func readPlans(source edit.File, text []byte) (*file, []*plan, error) {
	f, err := readMatrices(source.Name, string(text))
	if err != nil {
		return nil, nil, err
	}
	var plans []*plan
	for _, t := range source.Tables {
		e := f.expansionNamed(t.Grid.Title)
		if e == nil || len(e.jobs) != len(t.Grid.Matrix.Jobs) || !slices.Equal(e.keys(), t.Grid.Header) {
			return nil, nil, fmt.Errorf("%s has changed since it was read", f.Name())
		}
		p, err := newPlan(e, t)
		if err != nil {
			return nil, nil, err
		}
		plans = append(plans, p)
	}
	return f, plans, nil
}

func (f *file) rewrite(ctx context.Context, text string, plans []*plan) (string, error) {
	d, err := parseDocument(text)
	if err != nil {
		return "", err
	}
	// From the last to the first, so that an alias is replaced while its anchor is still there.
	slices.SortFunc(plans, func(a, b *plan) int {
		return cmp.Compare(f.root.at(b.ownerPath()).keyLine, f.root.at(a.ownerPath()).keyLine)
	})
	for _, p := range plans {
		if err := cmp.Or(ctx.Err(), f.checkWritable(p)); err != nil {
			return "", err
		}
		r := rewriter{file: f, plan: p, document: d}
		shared := r.findSharedAnchor()
		if err := r.rewrite(); err != nil {
			return "", cmp.Or(shared, f.errRewrite(p, err))
		}
	}
	return d.text, f.verify(d.text, plans)
}

func (f *file) checkWritable(p *plan) error {
	switch {
	case len(p.wanted) == 0:
		return edit.Refuse("%s: the matrix of %s would have no jobs, which %s does not allow", f.Place(p.Line), words.Quote(p.Name), p.system.name)
	case len(p.wanted) > maxEntries:
		return edit.Refuse("%s: the matrix of %s would list %s jobs, and %s runs up to %d",
			f.Place(p.Line), words.Quote(p.Name), words.Number(len(p.wanted)), p.system.name, p.system.maxJobs)
	case p.system == gitLab:
		return f.checkNeeds(p)
	}
	return nil
}

func (f *file) errRewrite(p *plan, cause error) error {
	return edit.Refuse("%s: the matrix of %s cannot be replaced as it is written: %v", f.Place(p.Line), words.Quote(p.Name), cause)
}
