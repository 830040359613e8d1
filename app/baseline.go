package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/parallel"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/suite"
	"github.com/tway/tway/table"
)

// BaselineResult is what the suites have lost since an earlier version of them.
type BaselineResult struct {
	Name string `json:"suite"`
	// Met is set if nothing is lost but what is waived.
	Met bool `json:"met"`
	// Strengths sums up the losses of all the suites.
	Strengths []metrics.Loss `json:"strengths"`
	// Compared counts the baseline's suites, and Suites lists those that have lost or waived something.
	Compared int         `json:"compared"`
	Suites   []SuiteLoss `json:"suites"`
}

// SuiteLoss is what one suite of a baseline covered, and its successor does not.
type SuiteLoss struct {
	// Name is that of the earlier suite, and Group the number of its successor, or 0 if it has Vanished.
	Name      string         `json:"suite"`
	Group     int            `json:"group"`
	Vanished  bool           `json:"vanished"`
	Strengths []StrengthLoss `json:"strengths"`

	baseline *metrics.Baseline
}

// StrengthLoss is a suite's loss at one strength, with the first of its tuples.
type StrengthLoss struct {
	metrics.Loss
	Tuples []LostTuple `json:"tuples"`
}

// LostTuple is a tuple with the first test of the baseline that covered it.
type LostTuple struct {
	Tuple Tuple `json:"tuple"`
	Test  Test  `json:"was_covered_by"`

	// Described is the test for people.
	Described string `json:"-"`
}

// defaultLostListed keeps a result within some tens of megabytes.
const defaultLostListed = 100_000

// LostTable is the name of the table that has every lost tuple.
const LostTable = "lost"

// readBaseline reads the earlier suites as the present ones were read.
func (request AuditRequest) readBaseline(ctx context.Context, options suite.Options) (*suite.Collection, error) {
	options.PassOver = nil
	read := func(options suite.Options) (*suite.Collection, error) {
		return suite.ReadGroups(ctx, request.Baseline, options)
	}
	earlier, err := readEarlier(read, options, request.Baseline)
	if err != nil {
		return nil, fmt.Errorf("the baseline: %w", err)
	}
	request.Host.warnOf(earlier)
	for _, g := range earlier.Groups {
		switch {
		case g.Suite != nil:
			request.Host.warnOfLackingColumns(g.Suite)
			err = g.Suite.CheckCertain("a baseline")
		case !g.IsEmpty():
			err = fmt.Errorf("the baseline: %w", g.Err)
		}
		if err != nil {
			return nil, err
		}
	}
	return earlier, nil
}

// readEarlier reads earlier versions of a suite, which may lack a parameter that the model has gained since.
func readEarlier[Suites any](read func(suite.Options) (Suites, error), options suite.Options, paths []string) (Suites, error) {
	suites, err := read(options)
	if err == nil || options.Model == nil || len(lists.Filter(paths, isRereadable)) < len(paths) {
		return suites, err
	}
	options.Outdated = true
	if outdated, failure := read(options); failure == nil {
		return outdated, nil
	}
	return suites, err
}

func (h Host) warnOfLackingColumns(s *coded.Suite) {
	var lacking []string
	for p, column := range s.ParameterColumns()[:len(s.Model.Inputs())] {
		if column < 0 {
			lacking = append(lacking, s.Model.Parameters[p].Name)
		}
	}
	if len(lacking) > 0 {
		h.warn(fmt.Sprintf("%s has no column for %s, so it covers no tuple of theirs", s.Name, words.QuotedList(lacking)))
	}
}

// compareWith finds what the result's suites have lost since some earlier ones.
func (request AuditRequest) compareWith(ctx context.Context, earlier, found *suite.Collection, r *AuditResult) error {
	successors := suite.Successors(earlier, found)
	losses := make([]SuiteLoss, len(earlier.Groups))
	err := parallel.Each(ctx, len(losses), func(i int) (err error) {
		var successor *GroupAudit
		if successors[i] >= 0 {
			successor = &r.Suites[successors[i]]
		}
		losses[i], err = request.lossOf(ctx, earlier.Groups[i], successor)
		return err
	})
	if err != nil {
		return err
	}
	r.Baseline = &BaselineResult{Name: describePaths(request.Baseline), Met: true, Strengths: []metrics.Loss{}, Suites: []SuiteLoss{}}
	toList := cmp.Or(request.LostListed, defaultLostListed)
	for _, loss := range losses {
		if loss.baseline == nil {
			continue
		}
		if invalid := loss.baseline.Earlier.Rows.Invalid; invalid > 0 {
			request.Host.warn(fmt.Sprintf("%s: the rules forbid %s of the baseline, which so covered nothing", loss.Name, words.Count(invalid, "test")))
		}
		if toList, err = loss.list(ctx, toList); err != nil {
			return err
		}
		r.addLoss(loss)
	}
	if slices.Contains(request.Tables, LostTable) {
		r.Tables = append(r.Tables, NamedTable{Name: LostTable, Sheet: r.Baseline.table(ctx)})
	}
	return nil
}

// lossOf compares an earlier suite with its successor, which is nil if it has none.
func (request AuditRequest) lossOf(ctx context.Context, earlier *suite.Group, successor *GroupAudit) (loss SuiteLoss, err error) {
	loss = SuiteLoss{Name: earlier.Name(), Vanished: successor == nil || successor.Group.IsEmpty()}
	if earlier.Suite == nil {
		return loss, nil
	}
	var now *coded.Suite
	if !loss.Vanished {
		loss.Group = successor.Number
		now = successor.Group.Suite
	}
	var strengths []int
	switch {
	case !loss.Vanished && successor.SuiteAudit != nil:
		strengths = successor.counted()
		loss.baseline, err = successor.Audit.Since(ctx, earlier.Suite, successor.coverages()...)
	case loss.Vanished || now != nil:
		m := earlier.Suite.Model
		strengths = lists.Filter(request.strengthsFor(m, request.Gates), func(t int) bool { return t <= len(m.Inputs()) })
		loss.baseline, err = metrics.NewBaseline(ctx, earlier.Suite, now, request.options(Host{}))
	}
	if err != nil {
		return loss, err
	}
	for _, t := range strengths {
		lost, err := loss.baseline.Loss(ctx, t)
		if err != nil {
			return loss, err
		}
		loss.Strengths = append(loss.Strengths, StrengthLoss{Loss: lost, Tuples: []LostTuple{}})
	}
	return loss, nil
}

// list names up to a number of the lost tuples, the lowest strength first, and returns how many more may be named.
func (l *SuiteLoss) list(ctx context.Context, limit int) (left int, err error) {
	earlier := l.baseline.Earlier.Suite
	for i := 0; i < len(l.Strengths) && limit > 0 && err == nil; i++ {
		loss := &l.Strengths[i]
		err = l.baseline.Each(ctx, loss.Loss, func(tuple model.Tuple, row int) error {
			lost := LostTuple{Tuple: Tuple{earlier.Model, slices.Clone(tuple)}, Test: newTest(earlier, row), Described: earlier.Describe(row)}
			loss.Tuples = append(loss.Tuples, lost)
			limit--
			if limit == 0 {
				return metrics.ErrEnough
			}
			return nil
		})
	}
	return limit, err
}

// addLoss counts a suite's loss in the totals, the waivers and the verdict.
func (r *AuditResult) addLoss(loss SuiteLoss) {
	b := r.Baseline
	b.Compared++
	changed := false
	for _, own := range loss.Strengths {
		b.addToTotals(own.Loss)
		r.acceptLosses(own.Loss)
		changed = changed || own.Lost+own.Waived > 0
	}
	if changed {
		b.Suites = append(b.Suites, loss)
	}
	lost := loss.Describe()
	switch {
	case lost == "":
		return
	case loss.Vanished:
		r.misses = append(r.misses, *remedy.Ask("baseline missed: %s has vanished, and with it %s", loss.Name, lost))
	default:
		r.misses = append(r.misses, *remedy.Ask("baseline missed: lost %s that %s covered", lost, loss.Name))
	}
	b.Met = false
}

func (b *BaselineResult) addToTotals(loss metrics.Loss) {
	at, found := slices.BinarySearchFunc(b.Strengths, loss.Strength, func(l metrics.Loss, t int) int { return l.Strength - t })
	if !found {
		b.Strengths = slices.Insert(b.Strengths, at, metrics.Loss{Strength: loss.Strength})
	}
	b.Strengths[at].Lost += loss.Lost
	b.Strengths[at].Waived += loss.Waived
}

// acceptLosses makes a waiver active that accepts a loss, though its value may have gone from the suite.
func (w *Waiving) acceptLosses(loss metrics.Loss) {
	for i := range w.Waivers {
		if waiver := &w.Waivers[i]; waiver.State == metrics.Idle && loss.Accepts(i) > 0 {
			waiver.State = metrics.Active
			waiver.Why = ""
		}
	}
}

// Describe is "12 pairs and 90 triples", or "" if nothing is lost.
func (l SuiteLoss) Describe() string {
	return DescribeLosses(lists.Map(l.Strengths, func(s StrengthLoss) metrics.Loss { return s.Loss }))
}

// DescribeLosses is "12 pairs and 90 triples", or "" if nothing is lost.
func DescribeLosses(losses []metrics.Loss) string {
	losses = lists.Filter(losses, func(l metrics.Loss) bool { return l.Lost > 0 })
	return words.And(lists.Map(losses, func(l metrics.Loss) string { return words.Count(l.Lost, words.Tuple(l.Strength)) }))
}

// table has a row for every lost tuple, with the test that covered it.
func (b *BaselineResult) table(ctx context.Context) table.Sheet {
	fields := slices.Concat(table.TextFields("suite"), table.Fields(table.Integer, "t"), table.TextFields("tuple", "place", "id"))
	return table.Sheet{Fields: fields, Rows: func(write func([]string) error) error {
		for _, suite := range b.Suites {
			earlier := suite.baseline.Earlier.Suite
			for _, loss := range suite.Strengths {
				err := suite.baseline.Each(ctx, loss.Loss, func(tuple model.Tuple, row int) error {
					return write([]string{suite.Name, strconv.Itoa(loss.Strength), earlier.Model.Describe(tuple), earlier.Place(row), earlier.ID(row)})
				})
				if err != nil {
					return err
				}
			}
		}
		return nil
	}}
}
