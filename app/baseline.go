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
	// Warnings tell of what is not compared.
	Warnings []string `json:"warnings"`
}

// SuiteLoss is what one suite of a baseline covered, and its successor does not.
type SuiteLoss struct {
	// Name is that of the earlier suite, and Group the number of its successor, or 0 if it has Vanished.
	Name      string         `json:"suite"`
	Group     int            `json:"group"`
	Vanished  bool           `json:"vanished"`
	Strengths []StrengthLoss `json:"strengths"`

	// baseline is nil if either suite could not be measured, and unmeasured is set if that is the later one.
	baseline   *metrics.Baseline
	unmeasured bool
	warnings   []string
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

// auditSince is Audit with a baseline. That is read meanwhile, since much of a small audit keeps only one core busy.
func (request AuditRequest) auditSince(ctx context.Context, options suite.Options) (*AuditResult, error) {
	reading, cancel := context.WithCancel(ctx)
	defer cancel()
	var earlier *suite.Collection
	var earlierFiles []string
	read := make(chan error, 1)
	go func(options suite.Options) {
		options.Found = func(path string) { earlierFiles = append(earlierFiles, path) }
		options.Progress = nil
		var err error
		earlier, err = request.readBaseline(reading, options)
		read <- err
	}(options)

	found, result := &suite.Collection{}, &AuditResult{Model: Declared, Suites: []GroupAudit{}}
	if len(request.Paths) > 0 {
		var err error
		if found, result, err = request.readAndAudit(ctx, options); err != nil {
			return nil, err
		}
	}
	if err := <-read; err != nil {
		return nil, err
	}
	if request.Host.Found != nil {
		for _, path := range earlierFiles {
			request.Host.Found(path)
		}
	}
	return result, request.compareWith(ctx, earlier, found, result)
}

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
	for _, g := range earlier.Groups {
		if g.Suite == nil {
			continue
		}
		if err := g.Suite.CheckCertain("a baseline"); err != nil {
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

// lackingColumns is a warning about the parameters that a suite has no column for, or none.
func lackingColumns(s *coded.Suite) []string {
	var lacking []string
	for p, column := range s.ParameterColumns()[:len(s.Model.Inputs())] {
		if column < 0 {
			lacking = append(lacking, s.Model.Parameters[p].Name)
		}
	}
	if len(lacking) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s has no column for %s, so it covers no tuple of theirs", s.Name, words.QuotedList(lacking))}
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
	r.Baseline.Warnings = lists.Join(earlier.Warnings)
	toList := cmp.Or(request.LostListed, defaultLostListed)
	for _, loss := range losses {
		r.Baseline.Warnings = append(r.Baseline.Warnings, loss.warnings...)
		if toList, err = loss.list(ctx, toList); err != nil {
			return err
		}
		r.addLoss(loss)
	}
	request.Host.warn(r.Baseline.Warnings...)
	if slices.Contains(request.Tables, LostTable) {
		r.Tables = append(r.Tables, NamedTable{Name: LostTable, Sheet: r.Baseline.table(ctx)})
	}
	return nil
}

// lossOf compares an earlier suite with its successor, which is nil if it has none.
func (request AuditRequest) lossOf(ctx context.Context, earlier *suite.Group, successor *GroupAudit) (loss SuiteLoss, err error) {
	loss = SuiteLoss{Name: earlier.Name(), Vanished: successor == nil || successor.Group.IsEmpty()}
	if earlier.Suite == nil {
		if !earlier.IsEmpty() {
			loss.warnings = []string{"a suite of the baseline cannot be read, and is not compared: " + request.Host.explainError(earlier.Err)}
		}
		return loss, nil
	}
	var now *coded.Suite
	if !loss.Vanished {
		loss.Group = successor.Number
		now = successor.Group.Suite
	}
	then := *earlier.Suite
	then.Former = suite.FormerValues(&then, now, request.Options)
	var strengths []int
	switch {
	case !loss.Vanished && successor.SuiteAudit != nil:
		strengths = successor.counted()
		loss.baseline, err = successor.Audit.Since(ctx, &then, successor.coverages()...)
	case loss.Vanished || successor.TooSmall:
		strengths = lists.Filter(request.strengthsFor(then.Model, request.Gates), func(t int) bool { return t <= len(then.Model.Inputs()) })
		loss.baseline, err = metrics.NewBaseline(ctx, &then, now, request.options(Host{}))
	default:
		loss.unmeasured = true
		return loss, nil
	}
	if err != nil {
		return loss, err
	}
	loss.warnings = baselineWarnings(&then, now, loss.baseline.Earlier.Rows)
	for _, t := range strengths {
		lost, err := loss.baseline.Loss(ctx, t)
		if err != nil {
			return loss, err
		}
		loss.Strengths = append(loss.Strengths, StrengthLoss{Loss: lost, Tuples: []LostTuple{}})
	}
	return loss, nil
}

// baselineWarnings tell what an earlier suite holds that is not compared. The present one may be nil.
func baselineWarnings(earlier, now *coded.Suite, rows metrics.Rows) []string {
	warnings := lackingColumns(earlier)
	// The reading has warned that these earn nothing, which is not so here.
	if len(earlier.Former) == 0 {
		warnings = append(warnings, earlier.Warnings...)
	}
	if rows.Invalid > 0 {
		warnings = append(warnings, fmt.Sprintf("%s: today's rules forbid %s of the baseline, whose tuples count as no loss", earlier.Name, words.Count(rows.Invalid, "test")))
	}
	for _, column := range earlier.Columns {
		if column.Reason == suite.NotInModel && now != nil && now.Source.Column(column.Name) < 0 {
			warnings = append(warnings, fmt.Sprintf("%s: the column %s has gone since, and is not compared, as the model lacks it", earlier.Name, words.Quote(column.Name)))
		}
	}
	return warnings
}

// list names up to a number of the lost tuples, the lowest strength first, and returns how many more may be named.
func (l *SuiteLoss) list(ctx context.Context, limit int) (left int, err error) {
	for i := 0; i < len(l.Strengths) && limit > 0 && err == nil; i++ {
		earlier := l.baseline.Earlier.Suite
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
	if loss.baseline != nil {
		b.Compared++
	}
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
	case loss.unmeasured:
		r.misses = append(r.misses, *remedy.Ask("baseline missed: %s is now group %d, which is not measured", loss.Name, loss.Group))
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
		waiver := &w.Waivers[i]
		if waiver.State == metrics.Idle && loss.Accepts(i) > 0 {
			waiver.State = metrics.Active
			waiver.Why = ""
			waiver.acceptsOnlyLosses = true
		}
		if waiver.acceptsOnlyLosses {
			waiver.add(WaivedCount{Strength: loss.Strength, Gaps: loss.Accepts(i)})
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
