package sampling

import (
	"context"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
)

// Evidence is what a suite's results say of the population that it was drawn from.
type Evidence struct {
	Design Design
	// Strata has one with no name if the design is not stratified. Their shares add up to
	// less than 1 if some stratum has no test in the suite.
	Strata []StratumResults
	// Repeats counts the rows that run an earlier test again, and add nothing.
	Repeats int
	// IfAlikeAreRepeats is set if some rows of a simple sample are alike, but may be different
	// members of the population, as in a log. It holds the results if they are not.
	IfAlikeAreRepeats *Results
}

// StratumResults is the results of the draws from one stratum.
type StratumResults struct {
	Name  string  `json:"value"`
	Share float64 `json:"share"`
	Results

	rows   float64 // that it has, if they are drawn without replacement
	listed int     // how many of its draws the suite has
}

// Total adds up the results of the strata.
func (e *Evidence) Total() (total Results) {
	for _, h := range e.Strata {
		total.Tests += h.Tests
		total.Failures += h.Failures
		total.NotRun += h.NotRun
	}
	return total
}

// EvidenceOf reads a suite's results, and the design that it carries. If the suite was read
// with a model, rows with the same values are one test. Otherwise those with the same ID are.
func EvidenceOf(s *coded.Suite) (*Evidence, error) {
	if err := s.CheckCertain("an estimate"); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(s.Outcomes, func(o coded.Outcome) bool { return o != coded.NotRun }) {
		return nil, remedy.Ask("%s has no test that passed or failed", s.Name).
			With(remedy.Result.Set("COLUMN", "to name its column of results"))
	}
	if err := checkNotChosen(s); err != nil {
		return nil, err
	}
	design, err := DesignOf(s)
	switch {
	case err != nil:
		return nil, err
	case design == NonUniform:
		return nil, fmt.Errorf("%s was not drawn uniformly, as its column %s says, so no bound holds for it", s.Name, DesignColumn)
	case design == Simple:
		return simpleEvidence(s), nil
	}
	return designedEvidence(s, design)
}

// checkNotChosen refuses a suite that shows the marks of generate.
func checkNotChosen(s *coded.Suite) error {
	for _, name := range []string{coded.AddedColumn, coded.ChangedColumn, coded.FreeColumn} {
		c := s.Source.Column(name)
		for row := 0; c >= 0 && row < s.Len(); row++ {
			if strings.TrimSpace(s.Text(row, c)) != "" {
				return fmt.Errorf("%s was chosen to cover tuples, as its column %s shows; no bound holds for tests that were not drawn at random", s.Describe(row), name)
			}
		}
	}
	return nil
}

func simpleEvidence(s *coded.Suite) *Evidence {
	identity := func(row int) string {
		if id := s.ID(row); id != "" {
			return "ID " + id
		}
		return "row " + strconv.Itoa(row)
	}
	if !s.Inferred {
		identity = func(row int) string { return model.CodesKey(s.Test(row)[:len(s.Model.Inputs())]) }
	}
	results := resultsBy(s, identity)
	e := &Evidence{Strata: []StratumResults{{Share: 1, Results: results}}, Repeats: s.Len() - int(results.draws())}
	if !s.Inferred {
		return e
	}
	if ifAlike := resultsBy(s, func(row int) string { return contentOf(s, row) }); ifAlike.draws() < results.draws() {
		e.IfAlikeAreRepeats = &ifAlike
	}
	return e
}

// contentOf is equal for rows that differ only in their results. A suite that has nothing else tells no two rows alike.
func contentOf(s *coded.Suite, row int) string {
	var content []byte
	for c, column := range s.Columns {
		switch column.Role {
		case coded.Result:
		case coded.Parameter:
			content = binary.LittleEndian.AppendUint16(content, s.Cells[column.Parameter][row])
		default:
			content = append(content, strings.TrimSpace(s.Text(row, c))...)
			content = append(content, 0)
		}
	}
	if content == nil {
		return strconv.Itoa(row)
	}
	return string(content)
}

// resultsBy counts the rows of each identity as one test, which has failed if any of its runs did.
func resultsBy(s *coded.Suite, identity func(row int) string) (results Results) {
	outcomes := make(map[string]coded.Outcome, len(s.Outcomes))
	for row, outcome := range s.Outcomes {
		key := identity(row)
		if earlier, seen := outcomes[key]; !seen || earlier == coded.NotRun || outcome == coded.Failed {
			outcomes[key] = outcome
		}
	}
	for _, outcome := range outcomes {
		results.add(outcome, 1)
	}
	return results
}

// designedEvidence reads a weighted or stratified sample. A draw that is no longer in it was not run.
func designedEvidence(s *coded.Suite, design Design) (*Evidence, error) {
	cells, err := readDesign(s, design)
	if err != nil {
		return nil, err
	}
	e := &Evidence{Design: design}
	places := map[designCells]int{}
	shares := 0.0
	for row, c := range cells {
		stratum := c
		stratum.draws = 0
		place, known := places[stratum]
		if !known {
			place = len(e.Strata)
			places[stratum] = place
			e.Strata = append(e.Strata, newStratumResults(design, c))
			shares += e.Strata[place].Share
		}
		h := &e.Strata[place]
		h.NotRun -= int64(c.draws)
		h.add(s.Outcomes[row], int64(c.draws))
		h.listed += c.draws
		if h.listed > c.sampleSize || shares > 1+shareTolerance || c.population != cells[0].population {
			return nil, fmt.Errorf("%s is more than the sample's %s columns allow; keep one row for each test, and estimate each sample by itself",
				s.Describe(row), coded.OwnPrefix)
		}
	}
	return e, nil
}

// shareTolerance allows for sizes that a spreadsheet has cut to 15 digits.
const shareTolerance = 1e-9

// newStratumResults returns a stratum in which no draw has been run yet.
func newStratumResults(design Design, c designCells) StratumResults {
	h := StratumResults{Name: c.stratum, Share: c.stratumSize / c.population, rows: math.Inf(1)}
	h.NotRun = int64(c.sampleSize)
	if !design.IsWeighted() {
		h.rows = c.stratumSize
	}
	return h
}

// CheckMembers refuses a suite of the model that has a test which no draw gives.
func (p *Population) CheckMembers(ctx context.Context, s *coded.Suite) error {
	const consequence = "so the suite was not drawn from the model, and no bound holds for its valid tests"
	for i, parameter := range s.Model.Inputs() {
		if row := slices.Index(s.Cells[i], model.Empty); row >= 0 {
			return fmt.Errorf("%s has no value of %s, %s", s.Describe(row), words.Quote(parameter.Name), consequence)
		}
	}
	_, rejected, err := p.space.Screen(ctx, s.Cells)
	if len(rejected) > 0 {
		return fmt.Errorf("%s %s, %s", s.Describe(rejected[0].Row), rejected[0].Describe(s.Model), consequence)
	}
	return err
}
