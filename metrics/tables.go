package metrics

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// Tables names the details that Audit.Table gives.
var Tables = []string{"coverage", "completeness", "parameters", "sets", "frequency", "curve", "invalid", "skipped"}

// Table returns one of Tables for the given strengths. Its rows are worked out as they are written.
func (a *Audit) Table(ctx context.Context, name string, strengths []int) (table.Sheet, error) {
	switch name {
	case "coverage":
		return a.coverageTable(ctx, strengths), nil
	case "completeness":
		return a.completenessTable(ctx, strengths), nil
	case "parameters":
		return a.parameterTable(ctx, strengths), nil
	case "sets":
		return a.setTable(ctx, strengths), nil
	case "frequency":
		return a.frequencyTable(ctx), nil
	case "curve":
		return a.wholeCurveTable(ctx, strengths)
	case "invalid":
		return a.invalidTable(), nil
	case "skipped":
		return a.SkippedTable(), nil
	}
	return table.Sheet{}, fmt.Errorf("no table named %s; the choices are %s", words.Quote(name), strings.Join(Tables, ", "))
}

// writeParts writes one row, given as consecutive runs of cells.
type writeParts func(parts ...[]string) error

// tableByStrength returns a table with the rows of each strength in turn, after a column that gives it.
func tableByStrength(strengths []int, fields []table.Field, rows func(t int, write writeParts) error) table.Sheet {
	fields = slices.Concat(integerFields("t"), fields)
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		var row []string
		for _, t := range strengths {
			err := rows(t, func(parts ...[]string) error {
				row = append(row[:0], strconv.Itoa(t))
				for _, part := range parts {
					row = append(row, part...)
				}
				return write(row)
			})
			if err != nil {
				return err
			}
		}
		return nil
	}}
}

func (a *Audit) coverageTable(ctx context.Context, strengths []int) table.Sheet {
	fields := slices.Concat(countFields, integerFields("infeasible", "sets", "complete_sets"))
	fields = append(fields, a.waivedFields()...)
	return tableByStrength(strengths, fields, func(t int, write writeParts) error {
		c, err := a.Coverage(ctx, t)
		if err != nil {
			return err
		}
		return write(c.cells(), integerCells(c.Infeasible, c.Sets, c.CompleteSets), a.waivedCells(c.Waived))
	})
}

func (a *Audit) completenessTable(ctx context.Context, strengths []int) table.Sheet {
	fields := slices.Concat(shareFields("coverage_at_least"), integerFields("sets", "all_sets"), shareFields("share_of_sets"))
	return tableByStrength(strengths, fields, func(t int, write writeParts) error {
		c, err := a.Completeness(ctx, t)
		if err != nil {
			return err
		}
		for _, step := range c.Steps {
			share := Count{Covered: step.Sets, Feasible: c.Sets}
			if err := write(ratioCell(step.Level), integerCells(step.Sets, c.Sets), ratioCell(share)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a *Audit) parameterTable(ctx context.Context, strengths []int) table.Sheet {
	fields := slices.Concat(table.TextFields("parameter"), countFields, a.waivedFields())
	return tableByStrength(strengths, fields, func(t int, write writeParts) error {
		c, err := a.Coverage(ctx, t)
		if err != nil {
			return err
		}
		for p, count := range c.ByParameter {
			if err := write([]string{a.model.Parameters[p].Name}, count.cells(), a.waivedCells(countAt(c.WaivedByParameter, p))); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a *Audit) setTable(ctx context.Context, strengths []int) table.Sheet {
	width := highestStrength(strengths)
	fields := slices.Concat(numberedFields(width, "parameter"), countFields, a.waivedFields())
	return tableByStrength(strengths, fields, func(t int, write writeParts) error {
		names := make([]string, width)
		return a.Sets(ctx, t, func(set SetCoverage) error {
			for i, p := range set.Parameters {
				names[i] = a.model.Parameters[p].Name
			}
			return write(names, set.cells(), a.waivedCells(set.Waived))
		})
	})
}

// wholeCurveTable is CurveTable with a row for every test.
func (a *Audit) wholeCurveTable(ctx context.Context, strengths []int) (table.Sheet, error) {
	var curves []Curve
	for _, t := range strengths {
		curve, err := a.Curve(ctx, t)
		if err != nil {
			return table.Sheet{}, err
		}
		curves = append(curves, curve)
	}
	stops := make([]int, a.Suite.Len())
	for row := range stops {
		stops[row] = row + 1
	}
	return a.CurveTable(curves, stops), nil
}

// CurveTable returns the suite's curves after each of some numbers of tests, which ascend.
func (a *Audit) CurveTable(curves []Curve, stops []int) table.Sheet {
	fields := slices.Concat(integerFields("t", "test"), table.TextFields("id"), integerFields("new"), countFields)
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		for _, curve := range curves {
			var coveredBefore int64
			for _, tests := range stops {
				count := curve.After(tests)
				row := slices.Concat(
					integerCells(int64(curve.Strength), int64(tests)),
					[]string{a.Suite.ID(tests - 1)},
					integerCells(count.Covered-coveredBefore),
					count.cells(),
				)
				if err := write(row); err != nil {
					return err
				}
				coveredBefore = count.Covered
			}
		}
		return nil
	}}
}

func (a *Audit) frequencyTable(ctx context.Context) table.Sheet {
	fields := slices.Concat(table.TextFields("parameter", "value"), integerFields("tests"), table.TextFields("state"))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		frequencies, err := a.Frequencies(ctx)
		if err != nil {
			return err
		}
		for _, f := range frequencies {
			for v, usage := range f.Usage {
				row := []string{f.Parameter, f.Values[v], strconv.Itoa(usage.Tests), usage.State()}
				if err := write(row); err != nil {
					return err
				}
			}
		}
		return nil
	}}
}

func (a *Audit) invalidTable() table.Sheet {
	fields := slices.Concat(integerFields("test"), table.TextFields("place", "id", "reason", "rules"))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		for _, test := range a.Invalid {
			rules := make([]string, len(test.Rules))
			for i, r := range test.Rules {
				rules[i] = a.model.Rules[r].Text
			}
			if err := write(a.testCells(test.Row, test.Describe(a.model), strings.Join(rules, " "))); err != nil {
				return err
			}
		}
		return nil
	}}
}

// SkippedTable lists the tests that are outside the basis, and then the parts of the files that are no tests.
func (a *Audit) SkippedTable() table.Sheet {
	const maxTextLength = 60
	s := a.Suite
	fields := slices.Concat(integerFields("test"), table.TextFields("place", "id", "reason", "text"))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		notSkipped := s.Counting(a.Basis)
		for _, test := range a.Invalid {
			notSkipped.Add(test.Row)
		}
		for row := range s.Len() {
			if notSkipped.Has(row) {
				continue
			}
			if err := write(a.testCells(row, s.WhySkipped(row), "")); err != nil {
				return err
			}
		}
		for _, item := range s.Reading.LeftOut {
			row := []string{"", item.Place.String(), "", "no test, but " + item.Reason, words.Clip(item.Text, maxTextLength)}
			if err := write(row); err != nil {
				return err
			}
		}
		return nil
	}}
}

// testCells returns a test's number, place and ID, and then why it earns nothing.
func (a *Audit) testCells(row int, reason, detail string) []string {
	return []string{strconv.Itoa(row + 1), a.Suite.Place(row), a.Suite.ID(row), reason, detail}
}

// GapTable returns what Gaps visits, with a parameter and a value column for each place in a tuple.
func (a *Audit) GapTable(ctx context.Context, t int, parameters []int) table.Sheet {
	fields := numberedFields(t, "parameter", "value")
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		var row []string
		return a.Gaps(ctx, t, parameters, func(tuple model.Tuple) error {
			row = a.appendTuple(row[:0], tuple)
			return write(row)
		})
	}}
}

// DifferenceTable returns what Differences visits, after a column that says "A" or "B".
func DifferenceTable(ctx context.Context, a, b *Audit, t int, parameters []int) table.Sheet {
	fields := slices.Concat(table.TextFields("only_in"), numberedFields(t, "parameter", "value"))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		var row []string
		return Differences(ctx, a, b, t, parameters, func(tuple model.Tuple, inA bool) error {
			onlyIn := "B"
			if inA {
				onlyIn = "A"
			}
			row = append(row[:0], onlyIn)
			row = a.appendTuple(row, tuple)
			return write(row)
		})
	}}
}

func (a *Audit) appendTuple(row []string, tuple model.Tuple) []string {
	for _, c := range tuple {
		row = append(row, a.model.Parameters[c.Parameter].Name, a.model.Label(c.Parameter, c.Value))
	}
	return row
}

// waivedFields heads what waivedCells returns, which is nothing in an audit without waivers.
func (a *Audit) waivedFields() []table.Field {
	if a.Waiving() == nil {
		return nil
	}
	return integerFields("waived")
}

func (a *Audit) waivedCells(waived int64) []string {
	if a.Waiving() == nil {
		return nil
	}
	return integerCells(waived)
}

// countFields heads what Count.cells returns.
var countFields = slices.Concat(integerFields("covered", "feasible"), shareFields("coverage"))

func (c Count) cells() []string {
	return []string{strconv.FormatInt(c.Covered, 10), strconv.FormatInt(c.Feasible, 10), formatRatio(c)}
}

func formatRatio(c Count) string { return formatReal(c.Ratio()) }

func ratioCell(c Count) []string { return []string{formatRatio(c)} }

func integerCells(values ...int64) []string {
	cells := make([]string, len(values))
	for i, n := range values {
		cells[i] = strconv.FormatInt(n, 10)
	}
	return cells
}

func integerFields(names ...string) []table.Field { return table.Fields(table.Integer, names...) }

func shareFields(names ...string) []table.Field { return table.ShareFields(Percent, names...) }

// numberedFields repeats names with "_1" to "_n".
func numberedFields(n int, names ...string) []table.Field {
	var fields []table.Field
	for i := range n {
		for _, name := range names {
			fields = append(fields, table.Field{Name: name + "_" + strconv.Itoa(i+1)})
		}
	}
	return fields
}
