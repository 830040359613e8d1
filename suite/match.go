package suite

import (
	"github.com/tway/tway/model"
)

// matcher returns what finds the values of a parameter for the texts of its
// column. A number or date matches however it is written. One that can be read
// in two ways, which lead to different values, is an error.
func (o *Options) matcher(parameter int, texts []string) func(text string) (model.Code, error) {
	matcher := o.Model.Matcher(parameter)
	var numbers *numberReader
	var dates dateReader
	return func(text string) (model.Code, error) {
		if value, named := matcher.Named(text); named {
			return value, nil
		}
		if numbers == nil {
			numbers, dates = new(newNumberReader(o.Decimal, texts)), newDateReader(o.DateOrder, texts)
		}
		readings, ambiguous := numbers.readings(text), ambiguousNumber
		if readings == nil {
			readings, ambiguous = dates.readings(text), ambiguousDate
		}
		if readings == nil {
			readings = []string{text}
		}
		value, _ := matcher.MatchAs(text, readings[0])
		if len(readings) > 1 {
			if other, _ := matcher.MatchAs(text, readings[1]); other != value {
				return model.Empty, ambiguous(text, readings)
			}
		}
		return value, nil
	}
}
