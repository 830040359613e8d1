package coded

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/model"
)

// Waivers are gaps that someone has decided to accept. Each waives every uncovered
// feasible tuple that contains its values. None changes what is feasible or valid.
type Waivers struct {
	Name string
	List []Waiver
	// AsOf is the day by which a waiver has expired or not.
	AsOf time.Time
	// Notes tell how the file was read.
	Notes []string
}

// Waiver is one decision, as it was written. It names no model, so one list can serve many suites.
type Waiver struct {
	Values        []NamedValue
	Reason, Owner string
	// Expires is the last day on which it holds. It is zero for one that never ends.
	Expires time.Time
	// Suite, if set, names the only suite that it is for.
	Suite string
	Place Place
}

// NamedValue is a value with the name of its parameter.
type NamedValue struct {
	Parameter, Value string
	// MayBeNote marks a cell under a header such as "Ticket", which is a value only if the model has such a parameter.
	MayBeNote bool
}

// SuiteColumn heads the Suite of a waiver, unless it is a parameter.
const SuiteColumn = "suite"

// Expired reports whether a waiver's last day has passed.
func (w *Waivers) Expired(waiver *Waiver) bool {
	return !waiver.Expires.IsZero() && waiver.Expires.Before(w.AsOf)
}

// BoundWaiver is a waiver in the terms of one suite's model.
type BoundWaiver struct {
	*Waiver
	// Tuple is nil if Mismatch says why the waiver has none.
	Tuple    model.Tuple
	Mismatch string
	Expired  bool
}

// Subject is what waivers are applied to.
type Subject struct {
	Model *model.Model
	// Inferred is set if the model is merely the values seen, which are texts: "3.10" is not "3.1".
	Inferred bool
	// Names are those by which a waiver may pick the suite.
	Names []string
}

// Subject returns the suite as waivers see it.
func (s *Suite) Subject() Subject {
	names := slices.Concat([]string{s.Name}, s.Aliases, s.Reading.Files)
	return Subject{Model: s.Model, Inferred: s.Inferred, Names: names}
}

// Bind returns every waiver in the terms of a subject. The waivers may be nil.
func (w *Waivers) Bind(subject Subject) []BoundWaiver {
	if w == nil {
		return nil
	}
	b := newWaiverBinder(subject)
	bound := make([]BoundWaiver, len(w.List))
	for i := range w.List {
		waiver := &w.List[i]
		bound[i] = BoundWaiver{Waiver: waiver, Expired: w.Expired(waiver)}
		tuple, err := b.tupleOf(waiver)
		if err != nil {
			bound[i].Mismatch = err.Error()
		} else {
			bound[i].Tuple = tuple
		}
	}
	return bound
}

// InForce returns the tuple of each waiver, or nil for one that waives nothing.
func InForce(waivers []BoundWaiver) []model.Tuple {
	tuples := make([]model.Tuple, len(waivers))
	for i, w := range waivers {
		if !w.Expired {
			tuples[i] = w.Tuple
		}
	}
	return tuples
}

// waiverBinder looks up each different name and value once.
type waiverBinder struct {
	Subject
	matchers map[int]*model.Matcher
	known    map[NamedValue]binding
}

// binding is what a cell stands for. Both fields are zero for a note.
type binding struct {
	choice *model.Choice
	err    error
}

func newWaiverBinder(subject Subject) *waiverBinder {
	return &waiverBinder{Subject: subject, matchers: map[int]*model.Matcher{}, known: map[NamedValue]binding{}}
}

func (b *waiverBinder) tupleOf(w *Waiver) (model.Tuple, error) {
	picksSuite := w.Suite != "" && b.Model.InputLike(SuiteColumn) < 0
	if picksSuite && !b.isNamed(w.Suite) {
		return nil, fmt.Errorf("it is for the suite %s", words.Quote(w.Suite))
	}
	tuple := model.Tuple{}
	for _, value := range w.Values {
		found := b.bind(value)
		switch {
		case found.err != nil:
			return nil, found.err
		case found.choice == nil || slices.Contains(tuple, *found.choice):
		case slices.Contains(tuple.Parameters(), found.choice.Parameter):
			return nil, fmt.Errorf("it gives %s two values", words.Quote(value.Parameter))
		default:
			tuple = append(tuple, *found.choice)
		}
	}
	if len(tuple) == 0 && !picksSuite {
		return nil, fmt.Errorf("it names no value of %s", words.Printable(b.Model.Name))
	}
	tuple.Sort()
	return tuple, nil
}

// isNamed also takes the end of a path, since a baseline's files lie in another folder.
func (b *waiverBinder) isNamed(name string) bool {
	asPath := func(name string) string {
		return "/" + path.Clean(strings.ReplaceAll(words.Key(name, false), `\`, "/"))
	}
	return slices.ContainsFunc(b.Names, func(own string) bool { return strings.HasSuffix(asPath(own), asPath(name)) })
}

func (b *waiverBinder) bind(value NamedValue) binding {
	found, known := b.known[value]
	if !known {
		found = b.lookUp(value)
		b.known[value] = found
	}
	return found
}

func (b *waiverBinder) lookUp(value NamedValue) binding {
	p := b.Model.InputLike(value.Parameter)
	switch {
	case p < 0 && value.MayBeNote:
		return binding{}
	case p < 0:
		_, err := b.Model.FindInput(value.Parameter)
		return binding{err: err}
	}
	if b.matchers[p] == nil {
		b.matchers[p] = b.Model.Matcher(p)
	}
	match := b.matchers[p].Match
	if b.Inferred {
		match = b.matchers[p].Named
	}
	code, known := match(value.Value)
	if !known {
		suggestion := words.Suggest(value.Value, b.Model.Labels(p))
		return binding{err: fmt.Errorf("%s has no value %s; %s", words.Quote(b.Model.Parameters[p].Name), words.Quote(value.Value), suggestion)}
	}
	return binding{choice: &model.Choice{Parameter: p, Value: code}}
}
