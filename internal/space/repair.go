package space

import (
	"slices"

	"github.com/tway/tway/model"
)

// Repairer changes valid tests as little as it can to make room for chosen
// values. It never brings in a negative value of its own accord. Each goroutine
// needs its own, and the same calls always give the same answers.
type Repairer struct {
	space *Space
	// threats holds, by parameter and value, the rules that taking it can break.
	threats [][][]int32
	solvers map[*component]*solver

	// test is complete; fixed holds those of its cells that may not change.
	test, fixed []model.Code
	trail       []Change
	broken      []int32
	culprits    []int
	steps, turn int
	// implicated holds, by parameter, the value of Work when a rule on it last led to a dead end.
	implicated []int64
	// Work grows with each rule evaluated, by about the nanoseconds that it takes.
	Work int64
}

// Change is a cell that was set, with what it held before.
type Change struct {
	Parameter  int
	Old, fixed model.Code
}

// Answer is the result of a search that may give up.
type Answer uint8

// The answers.
const (
	Found Answer = iota
	Impossible
	GaveUp
)

// NewRepairer returns a Repairer.
func (s *Space) NewRepairer() *Repairer {
	return &Repairer{space: s, threats: make([][][]int32, len(s.Model.Parameters)), solvers: map[*component]*solver{}, implicated: make([]int64, len(s.Model.Parameters))}
}

// Ruled reports whether any rule mentions a parameter.
func (s *Space) Ruled(parameter int) bool { return s.componentOf[parameter] != free }

func (r *Repairer) threatened(p int, value model.Code) []int32 {
	if r.threats[p] == nil {
		r.threats[p] = make([][]int32, len(r.space.Model.Parameters[p].Values))
		alone := r.space.EmptyTest()
		for v := range r.threats[p] {
			alone[p] = model.Code(v)
			for _, rule := range r.space.rulesOf[p] {
				if r.space.Model.Rules[rule].Expr.Eval(alone) != model.True {
					r.threats[p][v] = append(r.threats[p][v], int32(rule))
				}
			}
		}
	}
	return r.threats[p][value]
}

func (r *Repairer) eval(rule int32, test []model.Code) model.Truth {
	r.Work += 10 + 4*int64(len(r.space.scopes[rule]))
	r.steps--
	return r.space.Model.Rules[rule].Expr.Eval(test)
}

// Allows reports whether a valid test stays so with one cell changed.
func (r *Repairer) Allows(test []model.Code, p int, value model.Code) bool {
	if !r.space.Ruled(p) {
		return true
	}
	old := test[p]
	test[p] = value
	allowed := !slices.ContainsFunc(r.threatened(p, value), func(rule int32) bool { return r.eval(rule, test) != model.True })
	test[p] = old
	return allowed
}

// Impose puts a tuple into a valid test, and changes other cells until it is
// valid again. The filled cells of fixed, which agree with the test, stay. If
// the answer is not Found, the test is as it was. It writes to fixed meanwhile,
// so goroutines cannot share one.
func (r *Repairer) Impose(test, fixed []model.Code, tuple model.Tuple) Answer {
	r.test, r.fixed, r.trail, r.broken = test, fixed, r.trail[:0], r.broken[:0]
	r.steps = 300 + 12*len(r.space.Model.Rules)
	for _, c := range tuple {
		if fixed[c.Parameter] != model.Empty && fixed[c.Parameter] != c.Value {
			r.undo(0)
			return Impossible
		}
		r.set(c.Parameter, c.Value)
	}
	possible := !slices.ContainsFunc(r.trail, func(c Change) bool { return c.Old != test[c.Parameter] && !r.noteBroken(c.Parameter) })
	if possible && r.mend(0) {
		for _, c := range slices.Backward(r.trail) {
			fixed[c.Parameter] = c.fixed
		}
		r.trail = slices.DeleteFunc(r.trail, func(c Change) bool { return c.Old == test[c.Parameter] })
		return Found
	}
	if r.undo(0); possible && r.steps < 0 {
		return GaveUp
	}
	return Impossible
}

// Changes returns the cells that the last Impose changed, if it was Found.
func (r *Repairer) Changes() []Change { return r.trail }

func (r *Repairer) set(p int, value model.Code) {
	r.trail = append(r.trail, Change{p, r.test[p], r.fixed[p]})
	r.test[p], r.fixed[p] = value, value
}

func (r *Repairer) undo(length int) {
	for _, c := range slices.Backward(r.trail[length:]) {
		r.test[c.Parameter], r.fixed[c.Parameter] = c.Old, c.fixed
	}
	r.trail = r.trail[:length]
}

// noteBroken lists the rules that a parameter's new value breaks. It is false
// if the fixed cells alone break one.
func (r *Repairer) noteBroken(p int) bool {
	if !r.space.Ruled(p) {
		return true
	}
	for _, rule := range r.threatened(p, r.test[p]) {
		if r.eval(rule, r.test) == model.True {
			continue
		}
		if r.hopeless(rule) {
			return false
		}
		r.broken = append(r.broken, rule)
	}
	return true
}

// hopeless reports whether the fixed cells alone break a rule.
func (r *Repairer) hopeless(rule int32) bool {
	if r.eval(rule, r.fixed) != model.False {
		return false
	}
	r.implicate(rule)
	return true
}

func (r *Repairer) implicate(rule int32) {
	for _, p := range r.space.scopes[rule] {
		r.implicated[p] = r.Work
	}
}

// mend makes the listed rules hold, from the i-th on. One of the cells to blame
// for a broken rule must change, so trying each in turn misses nothing.
func (r *Repairer) mend(i int) bool {
	for i < len(r.broken) && r.eval(r.broken[i], r.test) == model.True {
		i++
	}
	if i == len(r.broken) {
		return true
	}
	rule, trail, broken, start := r.broken[i], len(r.trail), len(r.broken), len(r.culprits)
	defer func() { r.culprits = r.culprits[:start] }()
	r.blame(&r.space.Model.Rules[rule].Expr, model.True)
	culprits := r.culprits[start:]
	// A parameter with few rules disturbs least.
	slices.SortStableFunc(culprits, func(p, q int) int { return len(r.space.rulesOf[p]) - len(r.space.rulesOf[q]) })
	for _, p := range culprits {
		if r.fixed[p] != model.Empty {
			continue
		}
		size, old, kept := len(r.space.Model.Parameters[p].Values), r.test[p], len(r.trail)
		r.turn++
		for offset, turn := 0, r.turn; offset < size && r.steps >= 0; offset++ {
			value := model.Code((offset + turn) % size)
			if value == old || r.space.IsNegative(p, value) {
				continue
			}
			r.set(p, value)
			r.steps++ // trying a value is free, so that many values do not exhaust the steps
			before := r.Work
			if !r.hopeless(rule) && r.noteBroken(p) && r.mend(i) {
				return true
			}
			r.undo(kept)
			if r.broken = r.broken[:broken]; r.implicated[p] <= before {
				// The dead end has nothing to do with this rule, so no other repair of it can help.
				r.undo(trail)
				return false
			}
		}
		r.set(p, old)
	}
	r.undo(trail)
	r.implicate(rule)
	return false
}

// blame appends parameters of which one must change for e to become as wanted.
func (r *Repairer) blame(e *model.Expr, want model.Truth) {
	switch {
	case e.Op == model.OpTable:
		r.culprits = append(r.culprits, e.Parameters...)
	case e.Op == model.OpNot:
		r.blame(&e.Args[0], model.True-want)
	case (e.Op == model.OpAnd) == (want == model.True): // every part must be so, and any that is not will do
		for i := range e.Args {
			if e.Args[i].Eval(r.test) != want {
				r.blame(&e.Args[i], want)
				return
			}
		}
	default:
		for i := range e.Args {
			r.blame(&e.Args[i], want)
		}
	}
}
