package space

import (
	"context"
	"slices"

	"github.com/tway/tway/model"
)

// component is a connected component of the graph in which a rule joins the parameters that it mentions.
type component struct {
	parameters []int // ascending, so inputs come first
	inputs     int   // how many of them
	rules      []int // ascending
	clauses    *Clauses
	solver     *solver
	// example is a solution, by place in parameters. It holds a negative value
	// only if every solution does, and then onlyNegative is set.
	example      []model.Code
	onlyNegative bool

	// These are made when they are first needed.
	pairSearch *pairSearch
	coreSearch *coreSearch
	explainer  *explainer
}

const noComponent = -1

func (s *Space) findComponents() {
	s.componentOf = slices.Repeat([]int{noComponent}, len(s.Model.Parameters))
	s.placeOf = make([]int, len(s.Model.Parameters))
	ruleSeen := make([]bool, len(s.Model.Rules))
	for p, rules := range s.rulesOf {
		if len(rules) > 0 && s.componentOf[p] == noComponent {
			s.addComponent(p, ruleSeen)
		}
	}
}

// addComponent adds the component of a parameter, by breadth-first search.
func (s *Space) addComponent(start int, ruleSeen []bool) {
	number := len(s.components)
	c := &component{parameters: []int{start}}
	s.componentOf[start] = number
	for i := 0; i < len(c.parameters); i++ {
		for _, r := range s.rulesOf[c.parameters[i]] {
			if ruleSeen[r] {
				continue
			}
			ruleSeen[r] = true
			c.rules = append(c.rules, r)
			for _, p := range s.scopes[r] {
				if s.componentOf[p] == noComponent {
					s.componentOf[p] = number
					c.parameters = append(c.parameters, p)
				}
			}
		}
	}
	slices.Sort(c.parameters)
	slices.Sort(c.rules)
	c.inputs, _ = slices.BinarySearch(c.parameters, s.inputs())
	for place, p := range c.parameters {
		s.placeOf[p] = place
	}
	c.clauses = s.compile(c.parameters, c.rules)
	c.solver = newSolver(s, c)
	s.ruledParameters += len(c.parameters)
	s.components = append(s.components, c)
}

func (c *component) hasNegatives() bool { return len(c.clauses.NegativeLimit(false)) > 0 }

// findExample sets the example of a component that has a solution.
func (c *component) findExample(ctx context.Context, emptyTest []model.Code) error {
	standing, err := c.solver.standing(ctx, emptyTest)
	if err != nil {
		return err
	}
	c.onlyNegative = standing != Valid
	c.example = c.solver.solution()
	return nil
}

// scatter copies values, by place in the component, into a test.
func (c *component) scatter(values, test []model.Code) {
	for i, p := range c.parameters {
		test[p] = values[i]
	}
}

// inModel copies a tuple whose parameters are places in the component, and numbers them as the model does.
func (c *component) inModel(tuple model.Tuple) model.Tuple {
	renumbered := slices.Clone(tuple)
	for i, choice := range tuple {
		renumbered[i].Parameter = c.parameters[choice.Parameter]
	}
	return renumbered
}
