package model

import (
	"iter"
	"strconv"
	"strings"

	"github.com/tway/tway/internal/words"
)

// isDIMACS reports whether the first line that is no comment is a problem line, such as "p cnf 3 2".
func isDIMACS(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == 'c' {
			continue
		}
		fields := strings.Fields(line)
		return len(fields) >= 2 && fields[0] == "p" && strings.HasSuffix(fields[1], "cnf")
	}
	return false
}

// cnf is a DIMACS file as it is written.
type cnf struct {
	*source
	header    span
	variables int
	declared  int    // clauses
	comments  []span // without their "c"
	clauses   []clause
	numbers   []int32 // the literals of all clauses, in order
	open      clause  // the one whose 0 is still to come
	isOpen    bool
}

// clause is a run of cnf.numbers.
type clause struct {
	at         int
	start, end int
}

// parseDIMACS reads the CNF format of the DIMACS challenge of 1993. Each clause is a rule.
func (s *source) parseDIMACS() error {
	c := &cnf{source: s}
	if err := c.readLines(); err != nil {
		return err
	}
	if err := c.checkEnd(); err != nil {
		return err
	}
	features, err := c.features()
	if err != nil {
		return err
	}
	conditions, err := s.addFeatures(features)
	if err != nil {
		return err
	}
	c.addRules(features, conditions)
	return nil
}

func (c *cnf) readLines() (err error) {
	for line := range c.lines("") {
		switch {
		case line.text[0] == 'c':
			c.comments = append(c.comments, line.from(1).trimmed())
		case c.header.text == "":
			err = c.readHeader(line)
		case line.text == "%": // how SATLIB's files end
			return nil
		default:
			err = c.readLiterals(line)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *cnf) readHeader(line span) error {
	const expected = `expected the numbers of variables and clauses, as in "p cnf 3 2"`
	fields := strings.Fields(line.text)
	if fields[1] != "cnf" {
		return c.errorAt(line.at, `only plain clauses ("p cnf") are read, not %s`, words.Quote("p "+fields[1]))
	}
	if len(fields) != 4 {
		return c.errorAt(line.at, expected)
	}
	variables, variablesErr := strconv.Atoi(fields[2])
	clauses, clausesErr := strconv.Atoi(fields[3])
	if variablesErr != nil || clausesErr != nil || variables < 1 || clauses < 0 {
		return c.errorAt(line.at, expected)
	}
	if variables > MaxParameters+MaxHidden {
		return c.errorAt(line.at, "a model may have up to %s parameters, and %s hidden ones", words.Number(MaxParameters), words.Number(MaxHidden))
	}
	c.header = line
	c.variables = variables
	c.declared = clauses
	c.clauses = make([]clause, 0, min(clauses, len(c.text)/len("1 0 ")))
	return nil
}

// fields yields the words of a line, which spaces and tabs divide.
func (s span) fields() iter.Seq[span] {
	return func(yield func(span) bool) {
		start := 0
		for i := 0; i <= len(s.text); i++ {
			if i < len(s.text) && s.text[i] > ' ' {
				continue
			}
			if i > start && !yield(s.upTo(i).from(start)) {
				return
			}
			start = i + 1
		}
	}
}

// readLiterals reads a line of numbers. A 0 ends a clause, wherever the lines end.
func (c *cnf) readLiterals(line span) error {
	const maxLiterals = 1 << 23
	for word := range line.fields() {
		number, err := strconv.Atoi(word.text)
		if err != nil {
			return c.errorAt(word.at, `expected a clause of numbers, as in "1 -2 0", but found %s`, words.Quote(word.text))
		}
		if number > c.variables || number < -c.variables {
			return c.unknownVariable(word)
		}
		if len(c.numbers)+len(c.clauses) == maxLiterals {
			return c.errorAt(word.at, "the clauses may have up to %s numbers in all", words.Number(maxLiterals))
		}
		if !c.isOpen {
			c.open = clause{at: word.at, start: len(c.numbers)}
			c.isOpen = true
		}
		if number == 0 {
			c.closeClause()
		} else {
			c.numbers = append(c.numbers, int32(number))
		}
	}
	return nil
}

func (c *cnf) unknownVariable(word span) error {
	return c.errorAt(word.at, "%s is no variable: line %d declares 1 to %d", words.Clip(word.text, 20), c.lineOf(c.header.at), c.variables)
}

func (c *cnf) closeClause() {
	c.open.end = len(c.numbers)
	c.clauses = append(c.clauses, c.open)
	c.isOpen = false
}

// checkEnd sees that the file is whole, since one that is cut short allows too much.
func (c *cnf) checkEnd() error {
	if c.isOpen {
		c.warnAt(c.open.at, func() string { return "the last clause does not end in 0; check that the file is not cut short" })
		c.closeClause()
	}
	mismatch := func() string {
		return "this line declares " + words.Count(c.declared, "clause") + ", but the file has " + words.Number(len(c.clauses))
	}
	if len(c.clauses) < c.declared {
		return c.errorAt(c.header.at, "%s; it may be cut short", mismatch())
	}
	if len(c.clauses) > c.declared {
		c.warnAt(c.header.at, mismatch)
	}
	return nil
}

// addRules writes each clause with names, as in "A | !B". All share one array of conditions.
func (c *cnf) addRules(features []feature, conditions []literal) {
	args := make([]Expr, len(c.numbers))
	c.model.Rules = make([]Rule, len(c.clauses))
	var text []byte
	for r, clause := range c.clauses {
		text = text[:0]
		for i := clause.start; i < clause.end; i++ {
			if i > clause.start {
				text = append(text, " | "...)
			}
			variable, value := c.numbers[i], On
			if variable < 0 {
				variable, value = -variable, Off
				text = append(text, '!')
			}
			text = append(text, features[variable-1].name.text...)
			args[i] = conditions[variable-1][value]
		}
		if clause.start == clause.end {
			text = append(text, "the empty clause"...)
		}
		c.model.Rules[r] = Rule{Text: string(text), Line: c.lineOf(clause.at), Expr: Or(args[clause.start:clause.end:clause.end]...)}
	}
}
