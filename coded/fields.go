package coded

import (
	"sync"

	"github.com/tway/tway/model"
	"github.com/tway/tway/table"
)

// Field returns the column of a parameter in a new table.
func Field(m *model.Model, parameter int) table.Field {
	return table.Field{Name: m.Parameters[parameter].Name, Parameter: describeInput(m, parameter, nil)}
}

// describeInput is nil for an output. Own, if set, returns what a suite's own spellings stand for.
func describeInput(m *model.Model, p int, own func() map[string]model.Code) *table.Parameter {
	if m.Parameters[p].Output {
		return nil
	}
	matcher := sync.OnceValue(func() *model.Matcher { return m.Matcher(p) })
	valueOf := func(cell string) (int, bool) {
		if own != nil {
			if value, isOwn := own()[cell]; isOwn {
				return int(value), value != model.Empty
			}
		}
		value, known := matcher().Match(cell)
		return int(value), known
	}
	return &table.Parameter{Name: m.Parameters[p].Name, Values: m.Labels(p), ValueOf: valueOf}
}

// fields are those of the Source, with the parameters described.
func (s *Suite) fields() []table.Field {
	fields := s.Source.Fields()
	for c, column := range s.Columns {
		if column.Role == Parameter {
			fields[c].Parameter = describeInput(s.Model, column.Parameter, sync.OnceValue(func() map[string]model.Code { return s.meanings(c) }))
		}
	}
	return fields
}

// meanings returns the value that each text of a parameter's column was read as, or would be if the column is a flag.
func (s *Suite) meanings(c int) map[string]model.Code {
	column := s.Columns[c]
	meanings := map[string]model.Code{}
	if column.Mark != "" {
		meanings[column.Mark] = column.Marked
		meanings[""] = 1 - column.Marked
	}
	for row, value := range s.Cells[column.Parameter] {
		meanings[s.Source.Cell(row, c)] = value
	}
	return meanings
}
