package space

import (
	"slices"

	"github.com/tway/tway/internal/sat"
	"github.com/tway/tway/model"
)

// Repairer changes valid tests as little as it can to make room for chosen
// values. It never brings in a negative value of its own accord. Each goroutine
// needs its own, and the same calls always give the same answers.
//
// The search is backtracking over repairs of a complete assignment, after Minton,
// Johnston, Philips and Laird, "Minimizing conflicts: a heuristic repair method
// for constraint satisfaction and scheduling problems" (1992). It stops at the
// first valid test, so the changes are few but need not be the fewest.
//
// Its state is a complete test, the cells that are fixed, and a list that includes
// every rule that the test breaks. A move takes the first broken rule, changes one
// of the cells to blame for it, and fixes that cell, so the search cannot cycle.
// A branch ends when the fixed cells alone break a rule. One of the cells to blame
// must change in any solution, so a search that ends within its steps is complete.
type Repairer struct {
	// Work grows with each rule evaluated, by about the nanoseconds that it takes.
	Work int64

	space   *Space
	program *program
	// breakable holds, by parameter and value, the rules that taking it can break.
	breakable [][][]int32
	solvers   map[*component]*solver

	// For Implied:
	propagators map[*component]*sat.Solver
	literals    []sat.Literal
	implied     model.Tuple

	// test is complete; fixed holds those of its cells that may not change.
	test, fixed []model.Code
	trail       []Change
	broken      []int32 // rules, of which some may have been mended since
	culprits    []int   // a stack of the parameters to blame, for each rule being mended
	stepsLeft   int
	rotation    int // varies the value that is tried first
	// implicated holds, by parameter, the value of Work when a rule on it last led to a dead end.
	implicated []int64
}

// Change is a cell that was set, with what it held before.
type Change struct {
	Parameter int
	Old       model.Code
	oldFixed  model.Code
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
	n := len(s.Model.Parameters)
	return &Repairer{
		space:       s,
		program:     s.program(),
		breakable:   make([][][]int32, n),
		solvers:     map[*component]*solver{},
		propagators: map[*component]*sat.Solver{},
		implicated:  make([]int64, n),
	}
}

// breakableBy returns the rules that a value does not satisfy by itself.
func (r *Repairer) breakableBy(p int, value model.Code) []int32 {
	if r.breakable[p] == nil {
		r.findBreakable(p)
	}
	return r.breakable[p][value]
}

func (r *Repairer) findBreakable(p int) {
	byValue := make([][]int32, r.space.size(p))
	alone := r.space.EmptyTest()
	for v := range byValue {
		alone[p] = model.Code(v)
		for _, rule := range r.space.rulesOf[p] {
			if !r.program.holds(int32(rule), alone, false) {
				byValue[v] = append(byValue[v], int32(rule))
			}
		}
	}
	r.breakable[p] = byValue
}

// obeys reports whether the filled cells of a test plainly satisfy a rule.
func (r *Repairer) obeys(rule int32, test []model.Code) bool {
	r.charge(rule)
	return r.program.holds(rule, test, false)
}

// breaks reports whether the filled cells of a test plainly break a rule.
func (r *Repairer) breaks(rule int32, test []model.Code) bool {
	r.charge(rule)
	return !r.program.holds(rule, test, true)
}

// charge counts the work and the step of evaluating a rule.
func (r *Repairer) charge(rule int32) {
	r.Work += workPerRule + workPerParameter*int64(len(r.space.scopes[rule]))
	r.stepsLeft--
}

// Allows reports whether a valid test stays so with one cell changed.
func (r *Repairer) Allows(test []model.Code, p int, value model.Code) bool {
	if !r.space.Ruled(p) {
		return true
	}
	old := test[p]
	test[p] = value
	allowed := true
	for _, rule := range r.breakableBy(p, value) {
		if !r.obeys(rule, test) {
			allowed = false
			break
		}
	}
	test[p] = old
	return allowed
}

// Impose puts a tuple into a valid test, and changes other cells until it is
// valid again. The filled cells of fixed, which agree with the test, stay. If
// the answer is not Found, the test is as it was. It writes to fixed meanwhile,
// so goroutines cannot share one.
func (r *Repairer) Impose(test, fixed []model.Code, tuple model.Tuple) Answer {
	r.test, r.fixed = test, fixed
	r.trail = r.trail[:0]
	r.broken = r.broken[:0]
	r.stepsLeft = baseRepairSteps + repairStepsPerRule*len(r.space.Model.Rules)
	if !r.setTuple(tuple) {
		r.undo(0)
		return Impossible
	}
	if !r.mend(0) {
		r.undo(0)
		if r.stepsLeft < 0 {
			return GaveUp
		}
		return Impossible
	}
	for _, c := range slices.Backward(r.trail) {
		fixed[c.Parameter] = c.oldFixed
	}
	r.trail = slices.DeleteFunc(r.trail, func(c Change) bool { return c.Old == test[c.Parameter] })
	return Found
}

// Changes returns the cells that the last Impose changed, if it was Found.
func (r *Repairer) Changes() []Change { return r.trail }

// setTuple fixes a tuple's values and lists the rules that they break. It is false if no repair can help.
func (r *Repairer) setTuple(tuple model.Tuple) bool {
	for _, c := range tuple {
		if fixed := r.fixed[c.Parameter]; fixed != model.Empty && fixed != c.Value {
			return false
		}
		r.fix(c.Parameter, c.Value)
	}
	for _, c := range r.trail {
		changed := c.Old != r.test[c.Parameter]
		if changed && !r.listBroken(c.Parameter) {
			return false
		}
	}
	return true
}

// fix sets a cell, and keeps it from changing until that is undone.
func (r *Repairer) fix(p int, value model.Code) {
	r.trail = append(r.trail, Change{Parameter: p, Old: r.test[p], oldFixed: r.fixed[p]})
	r.test[p] = value
	r.fixed[p] = value
}

// undo takes back changes until the trail has the given length.
func (r *Repairer) undo(length int) {
	for _, c := range slices.Backward(r.trail[length:]) {
		r.test[c.Parameter] = c.Old
		r.fixed[c.Parameter] = c.oldFixed
	}
	r.trail = r.trail[:length]
}

// listBroken lists the rules that a parameter's new value breaks. It is false at a dead end.
func (r *Repairer) listBroken(p int) bool {
	if !r.space.Ruled(p) {
		return true
	}
	for _, rule := range r.breakableBy(p, r.test[p]) {
		if r.obeys(rule, r.test) {
			continue
		}
		if r.deadEnd(rule) {
			return false
		}
		r.broken = append(r.broken, rule)
	}
	return true
}

// deadEnd reports whether the fixed cells alone break a rule, and implicates it if so.
func (r *Repairer) deadEnd(rule int32) bool {
	if !r.breaks(rule, r.fixed) {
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

// mend makes the listed rules hold, from the i-th on. If it cannot, it leaves the test as it was.
func (r *Repairer) mend(i int) bool {
	for i < len(r.broken) && r.obeys(r.broken[i], r.test) {
		i++
	}
	if i == len(r.broken) {
		return true
	}
	stackSize := len(r.culprits)
	r.pushCulprits(&r.space.Model.Rules[r.broken[i]].Expr, model.True)
	culprits := r.culprits[stackSize:]
	// A parameter with few rules disturbs least.
	slices.SortStableFunc(culprits, func(p, q int) int { return len(r.space.rulesOf[p]) - len(r.space.rulesOf[q]) })
	mended := r.changeOneOf(culprits, i)
	r.culprits = r.culprits[:stackSize]
	return mended
}

// changeOneOf tries each other value of each culprit of the i-th listed rule, and mends on from there.
func (r *Repairer) changeOneOf(culprits []int, i int) bool {
	rule := r.broken[i]
	trailAtStart, brokenAtStart := len(r.trail), len(r.broken)
	for _, p := range culprits {
		if r.fixed[p] != model.Empty {
			continue
		}
		size := r.space.size(p)
		old := r.test[p]
		trailBefore := len(r.trail)
		r.rotation++
		first := r.rotation
		for offset := 0; offset < size && r.stepsLeft >= 0; offset++ {
			value := model.Code((first + offset) % size)
			if value == old || r.space.IsNegative(p, value) {
				continue
			}
			r.fix(p, value)
			r.stepsLeft++ // trying a value is free, so that many values do not exhaust the steps
			workBefore := r.Work
			if !r.deadEnd(rule) && r.listBroken(p) && r.mend(i) {
				return true
			}
			r.undo(trailBefore)
			r.broken = r.broken[:brokenAtStart]
			if r.implicated[p] <= workBefore {
				// Backjump: the dead end has nothing to do with this change, so no other repair of the rule can help.
				r.undo(trailAtStart)
				return false
			}
		}
		r.fix(p, old) // no other value works, so the later culprits need not try them again
	}
	r.undo(trailAtStart)
	r.implicate(rule)
	return false
}

// pushCulprits pushes parameters of which one must change for e to get the wanted truth.
func (r *Repairer) pushCulprits(e *model.Expr, want model.Truth) {
	switch {
	case e.Op == model.OpTable:
		r.culprits = append(r.culprits, e.Parameters...)
	case e.Op == model.OpNot:
		opposite := model.True - want
		r.pushCulprits(&e.Args[0], opposite)
	case needsEveryPart(e, want == model.True):
		// Each wrong part must change, so the culprits of the first are enough.
		for i := range e.Args {
			if e.Args[i].Eval(r.test) != want {
				r.pushCulprits(&e.Args[i], want)
				return
			}
		}
	default:
		for i := range e.Args {
			r.pushCulprits(&e.Args[i], want)
		}
	}
}
