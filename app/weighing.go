package app

import (
	"context"
	"errors"
	"slices"

	"github.com/tway/tway/coded"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/model"
	"github.com/tway/tway/remedy"
	"github.com/tway/tway/report"
	"github.com/tway/tway/suite"
)

// Weighing asks that tuples also count by real use, or by risk. The zero value asks for neither.
type Weighing struct {
	// Usage lists the files of a log, in any format of suites, with a row for each use.
	Usage []string
	// Counts names a column of the log that says how many uses each row stands for.
	Counts string
	// Weighted weighs a tuple by the product of the weights that the model gives its values.
	Weighted bool
}

func (w Weighing) isAsked() bool { return len(w.Usage) > 0 || w.Counts != "" || w.Weighted }

// read returns the weighings of a model, by usage first. Options are those of the suite.
func (w Weighing) read(ctx context.Context, host Host, m *model.Model, options suite.Options) ([]coded.Weighing, error) {
	if w.Counts != "" && len(w.Usage) == 0 {
		return nil, remedy.Ask("a column of counts belongs to a log").With(remedy.Usage.Set("LOG", ""))
	}
	var weighings []coded.Weighing
	if len(w.Usage) > 0 {
		usage, err := suite.ReadLog(ctx, w.Usage, w.Counts, withModel(optionsForLog(options), m, host))
		if err != nil {
			return nil, errorOfLog(err)
		}
		host.tellLog(usage)
		weighings = append(weighings, coded.Weighing{Log: usage})
	}
	if w.Weighted {
		if !m.HasWeights() {
			host.warn(noWeights)
		}
		weighings = append(weighings, coded.Weighing{})
	}
	return weighings, nil
}

const noWeights = `the model has no weights, so every value weighs 1; a model gives one as in "Card (80)"`

// readOne is read for a use case that puts things in one order. It is nil if none is asked for.
func (w Weighing) readOne(ctx context.Context, host Host, m *model.Model, options suite.Options) (*coded.Weighing, error) {
	if len(w.Usage) > 0 && w.Weighted {
		return nil, errors.New("the order is either by usage or by the model's weights; choose one")
	}
	weighings, err := w.read(ctx, host, m, options)
	if len(weighings) == 0 {
		return nil, err
	}
	return &weighings[0], nil
}

// optionsForLog takes of a suite's options only those that are not about one file's layout and columns.
func optionsForLog(o suite.Options) suite.Options {
	return suite.Options{Encoding: o.Encoding, Raw: o.Raw, Missing: o.Missing, Decimal: o.Decimal, DateOrder: o.DateOrder, NamesOnly: o.NamesOnly}
}

// beside returns a suite's options for reading its log. Without a model, values are texts, so "3.1" is not "3.10".
func beside(s *coded.Suite, options suite.Options) suite.Options {
	options.NamesOnly = s.Inferred
	return options
}

// errorOfLog drops the remedies that would apply to the suite alone.
func errorOfLog(err error) error {
	question := remedy.Of(err)
	shared := []remedy.Option{remedy.Encoding, remedy.Missing, remedy.Decimal, remedy.Dates}
	settings := lists.Filter(question.Settings, func(s remedy.Setting) bool { return slices.Contains(shared, s.Option) })
	if len(settings) == len(question.Settings) {
		return err
	}
	return remedy.Ask("%s; a log takes no options on its layout, so give it as one plain table, with the parameters' names in its header", question.Text).With(settings...)
}

// tellLog is tellReading for a log, whose notes could otherwise be taken for the suite's.
func (h Host) tellLog(usage *coded.Log) {
	for _, doubt := range usage.Doubts {
		// The options that would settle it apply to the suite.
		h.notify(Doubt, remedy.Question{Text: doubt.Text})
	}
	for _, note := range logNotes(usage) {
		h.notify(Note, remedy.Question{Text: note})
	}
	h.warn(usage.Warnings...)
}

// warnOfSkew tells where a weighing's log, if any, does not fit a suite's model. It is for a result that has no room for that.
func (h Host) warnOfSkew(ctx context.Context, s *coded.Suite, w *coded.Weighing) error {
	if w == nil || w.Log == nil {
		return nil
	}
	caveats, err := report.LogCaveats(ctx, s, w.Log)
	h.warn(lists.Map(caveats, func(caveat string) string { return w.Log.Name + ": " + caveat })...)
	return err
}

func logNotes(usage *coded.Log) []string {
	return lists.Map(ReadingNotes(usage.Suite), func(note string) string { return usage.Name + ": " + note })
}
