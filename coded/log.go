package coded

import (
	"errors"
	"fmt"
	"math"

	"github.com/tway/tway/model"
)

// Log is a record of real use, with a row for each use or for several alike.
// Unlike a test, a row counts whatever its result, and even if it breaks a rule.
type Log struct {
	*Suite
	// Counts holds how many uses each row stands for. It is nil if each is one.
	Counts []float64
	// Outside tells the cells that match no value from the blanks. Both are model.Empty in Cells.
	Outside []OutsideValue
	// Filled marks parameters that are known to have a value in every row, which spares looking for blanks.
	Filled map[int]bool
}

// OutsideValue is a text in a parameter's column that matches none of its values.
type OutsideValue struct {
	Parameter int
	Text      string
	Rows      []int32 // ascending
}

// OutsideRows returns, by parameter, the rows with a value outside the model.
func (l *Log) OutsideRows() map[int][]int32 {
	rows := map[int][]int32{}
	for _, value := range l.Outside {
		rows[value.Parameter] = append(rows[value.Parameter], value.Rows...)
	}
	return rows
}

// Count is how many uses a row stands for.
func (l *Log) Count(row int) float64 {
	if l.Counts == nil {
		return 1
	}
	return l.Counts[row]
}

// Uses is how many uses the rows stand for in all.
func (l *Log) Uses() float64 {
	if l.Counts == nil {
		return float64(l.Len())
	}
	total := 0.0
	for _, count := range l.Counts {
		total += count
	}
	return total
}

// Check refuses counts of which no shares can be taken.
func (l *Log) Check() error {
	if l.Counts != nil && len(l.Counts) != l.Len() {
		return fmt.Errorf("%s needs a count for each row", l.Name)
	}
	for row, count := range l.Counts {
		if math.IsNaN(count) || count < 0 {
			return fmt.Errorf("%s: a count must be a number from 0; fill it in", l.Place(row))
		}
	}
	switch uses := l.Uses(); {
	case uses == 0:
		return fmt.Errorf("%s records no use, since every row counts 0", l.Name)
	case math.IsInf(uses, 0):
		return fmt.Errorf("%s: the counts are too large to add up", l.Name)
	}
	return nil
}

// Weighing says what a tuple weighs among those of its parameter set.
type Weighing struct {
	// Log, if set, makes that the uses which hold it. Otherwise it is the product of its values' weights.
	Log *Log
}

// Name is "usage" or "weighted", as it stands before the word "coverage".
func (w Weighing) Name() string {
	if w.Log != nil {
		return "usage"
	}
	return "weighted"
}

// Check refuses a weighing that does not suit a model.
func (w Weighing) Check(m *model.Model) error {
	switch {
	case w.Log == nil:
		return nil
	case w.Log.Model != m:
		return errors.New("a log must be read with the model of the tests that it weighs")
	}
	return w.Log.Check()
}
