package app

import (
	"context"
	"fmt"
	"io"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// DiffRequest asks what each of two suites covers that the other does not. Its Paths are the two suites, A and B.
type DiffRequest struct {
	Input
	Scope
	Selection
	Host Host
}

// DiffResult counts the differences. Table and WriteJSON find them as they are written.
type DiffResult struct {
	Provenance
	metrics.Difference
	A DiffSide `json:"a"`
	B DiffSide `json:"b"`

	scope    Scope
	selected selected
}

// DiffSide is one of the two suites.
type DiffSide struct {
	Suite   string       `json:"suite"`
	Rows    metrics.Rows `json:"rows"`
	Covered int64        `json:"covered"`

	Audit *metrics.Audit `json:"-"`
}

// Diff compares the coverage of two suites.
func Diff(ctx context.Context, request DiffRequest) (*DiffResult, error) {
	if len(request.Paths) != 2 {
		return nil, fmt.Errorf("a difference needs two suites, not %d", len(request.Paths))
	}
	audits, err := request.readAudits(ctx, request.Host, request.Scope, eachAlone(request.Paths))
	if err != nil {
		return nil, err
	}
	a, b := audits[0], audits[1]
	request.Host.warnOfUnbound(a.Waiving(), a.Suite.Subject())
	selected, err := request.resolve(a.Suite.Model)
	if err != nil {
		return nil, err
	}
	d, err := metrics.Diff(ctx, a, b, selected.strength, selected.parameters...)
	if err != nil {
		return nil, err
	}
	return &DiffResult{
		Provenance: newProvenance(request.Host, a, b),
		Difference: d,
		A:          DiffSide{Suite: a.Suite.Name, Rows: a.Rows, Covered: d.Both + d.OnlyA, Audit: a},
		B:          DiffSide{Suite: b.Suite.Name, Rows: b.Rows, Covered: d.Both + d.OnlyB, Audit: b},
		scope:      request.Scope,
		selected:   selected,
	}, nil
}

// Each visits every tuple that just one suite covers, until visit returns metrics.ErrEnough. The tuple is reused.
func (r *DiffResult) Each(ctx context.Context, visit func(tuple model.Tuple, inA bool) error) error {
	return metrics.Differences(ctx, r.A.Audit, r.B.Audit, r.selected.strength, r.selected.parameters, visit)
}

func (r *DiffResult) checkListable() error { return r.scope.checkListable(r.OnlyA + r.OnlyB) }

// Table has a row for each difference.
func (r *DiffResult) Table(ctx context.Context) (table.Sheet, error) {
	return metrics.DifferenceTable(ctx, r.A.Audit, r.B.Audit, r.selected.strength, r.selected.parameters), r.checkListable()
}

// WriteJSON writes the result with every difference.
func (r *DiffResult) WriteJSON(ctx context.Context, w io.Writer) error {
	if err := r.checkListable(); err != nil {
		return err
	}
	differences := tuplesMember("differences", r.A.Audit.Suite.Model, func(list *tupleList) error {
		return r.Each(ctx, func(tuple model.Tuple, inA bool) error {
			if inA {
				return list.add(tuple, `, "only_in": "A"`)
			}
			return list.add(tuple, `, "only_in": "B"`)
		})
	})
	return writeJSONWith(w, r, differences)
}
