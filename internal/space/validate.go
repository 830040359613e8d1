package space

import (
	"context"
	"encoding/binary"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
)

// Standing says whether a test, which may have empty cells, earns its tuples.
type Standing uint8

// The standings, from best to worst.
const (
	Valid Standing = iota
	// NeedsNegative means that only a negative value can complete the test. It
	// is not invalid, but it earns nothing.
	NeedsNegative
	Invalid
)

// Verdict is a standing with its reason.
type Verdict struct {
	Standing Standing
	Conflict
}

// Validate decides the standing of a test, which has a cell for every parameter.
func (s *Space) Validate(ctx context.Context, test []model.Code) (Verdict, error) {
	verdict, decided := s.evaluate(test, s.allRules)
	if decided {
		return verdict, nil
	}
	return s.judgeCompletions(ctx, test, verdictCache{})
}

// ValidateTuple is Validate for the test that holds only a tuple, which is feasible if that is Valid.
func (s *Space) ValidateTuple(ctx context.Context, tuple model.Tuple) (Verdict, error) {
	test := s.EmptyTest()
	var rules []int
	for _, c := range tuple {
		test[c.Parameter] = c.Value
		rules = append(rules, s.rulesOf[c.Parameter]...)
	}
	// Only a rule on one of the tuple's parameters can be plainly broken.
	if verdict, _ := s.evaluate(test, lists.Ascending(rules)); verdict.Standing == Invalid {
		return verdict, nil
	}
	return s.judgeCompletions(ctx, test, verdictCache{})
}

// ImpliedCores lists the cores of 2 to t values that no rule forbids outright.
func (s *Space) ImpliedCores(ctx context.Context, t int) ([]model.Tuple, error) {
	cores, err := s.Cores(ctx, t)
	var implied []model.Tuple
	test := s.EmptyTest()
	progress := s.progressOf("finding implied exclusions")
	for i, core := range cores {
		if i%coresPerReport == 0 {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			progress(float64(i) / float64(len(cores)))
		}
		for _, c := range core.Tuple {
			test[c.Parameter] = c.Value
		}
		if len(core.Tuple) > 1 && !s.breaksRule(test, core.Tuple) {
			implied = append(implied, core.Tuple)
		}
		for _, c := range core.Tuple {
			test[c.Parameter] = model.Empty
		}
	}
	return implied, err
}

// breaksRule reports whether a test that holds only a tuple plainly breaks a rule. No smaller tuple
// inside it may be infeasible, so only a rule that mentions all its parameters can be broken.
func (s *Space) breaksRule(test []model.Code, tuple model.Tuple) bool {
	rarest := slices.MinFunc(tuple, func(a, b model.Choice) int { return len(s.rulesOf[a.Parameter]) - len(s.rulesOf[b.Parameter]) })
	for _, r := range s.rulesOf[rarest.Parameter] {
		if s.mentionsAll(r, tuple) && s.Model.Rules[r].Expr.Eval(test) == model.False {
			return true
		}
	}
	return false
}

func (s *Space) mentionsAll(rule int, tuple model.Tuple) bool {
	scope := s.scopes[rule]
	if len(scope) < len(tuple) {
		return false
	}
	for _, choice := range tuple {
		if _, found := slices.BinarySearch(scope, choice.Parameter); !found {
			return false
		}
	}
	return true
}

// evaluate judges a test by some rules, if its filled cells suffice.
func (s *Space) evaluate(test []model.Code, rules []int) (verdict Verdict, decided bool) {
	decided = true
	var broken []int
	for _, r := range rules {
		switch s.Model.Rules[r].Expr.Eval(test) {
		case model.False:
			broken = append(broken, r)
		case model.Unknown:
			decided = false
		case model.True:
		}
	}
	verdict = plainVerdict(broken, s.Negatives(test))
	return verdict, decided || verdict.Standing == Invalid
}

// plainVerdict judges a test by the rules that its filled cells break, and its negative values.
func plainVerdict(broken []int, negatives int) Verdict {
	verdict := Verdict{Conflict: Conflict{Rules: broken, Broken: len(broken) > 0, NegativeLimit: negatives > 1}}
	if verdict.Broken || verdict.NegativeLimit {
		verdict.Standing = Invalid
	}
	return verdict
}

// verdictCache holds verdicts on single components, under the component's number and its cells.
type verdictCache map[string]Verdict

// judgeCompletions judges a test that breaks no rule so far, by how each component can be completed.
func (s *Space) judgeCompletions(ctx context.Context, test []model.Code, cache verdictCache) (Verdict, error) {
	var verdict Verdict
	negatives := s.Negatives(test)
	var key []byte
	for i, c := range s.components {
		key = binary.AppendUvarint(key[:0], uint64(i))
		for _, p := range c.parameters {
			key = binary.LittleEndian.AppendUint16(key, test[p])
		}
		part, cached := cache[string(key)]
		if !cached {
			var err error
			if part, err = s.judgeComponent(ctx, c, test); err != nil {
				return Verdict{}, err
			}
			cache[string(key)] = part
		}
		switch part.Standing {
		case Invalid:
			return part, nil
		case NeedsNegative:
			verdict.Standing = NeedsNegative
			verdict.Rules = slices.Concat(verdict.Rules, part.Rules)
			verdict.NegativeLimit = true
			verdict.Unreduced = verdict.Unreduced || part.Unreduced
			negatives++
			if negatives > 1 {
				verdict.Standing = Invalid
				slices.Sort(verdict.Rules)
				return verdict, nil
			}
		case Valid:
		}
	}
	return verdict, nil
}

// judgeComponent judges a test by one component's cells alone.
func (s *Space) judgeComponent(ctx context.Context, c *component, test []model.Code) (Verdict, error) {
	standing, err := c.solver.standing(ctx, test)
	if err != nil {
		return Verdict{}, err
	}
	if standing == Valid {
		return Verdict{Standing: Valid}, nil
	}
	failsEvenWithNegative := standing == Invalid
	conflict, err := s.conflict(ctx, c, test, failsEvenWithNegative)
	return Verdict{Standing: standing, Conflict: conflict}, err
}
