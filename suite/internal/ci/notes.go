package ci

import (
	"fmt"
	"slices"

	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// notesOn returns what the user should know of a matrix that is written in its file.
func (f *file) notesOn(p *plan) []string {
	if !p.changes() {
		return []string{fmt.Sprintf("the matrix of %s keeps its %s, and is left as it is", words.Quote(p.Name), words.Count(len(p.jobs), "job"))}
	}
	notes := p.notes()
	if p.system == gitHub {
		notes = append(notes, p.noteOnNames(f.root.at(p.ownerPath())))
	}
	return withoutEmpty(notes)
}

// notes holds for the wanted jobs wherever they are written.
func (p *plan) notes() []string {
	return withoutEmpty([]string{p.noteOnCount(), p.noteOnLimit(), p.noteOnMissingKeys(), p.noteOnLostDecorations()})
}

func withoutEmpty(notes []string) []string {
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (p *plan) noteOnCount() string {
	has := fmt.Sprintf("the matrix of %s has %s", words.Quote(p.Name), words.Count(len(p.wanted), "job"))
	had := words.Number(len(p.jobs))
	switch saved := len(p.jobs) - len(p.wanted); {
	case saved > 0:
		return fmt.Sprintf("%s where it had %s, which saves %s", has, had, words.Number(saved))
	case saved < 0:
		return fmt.Sprintf("%s where it had %s, which adds %s", has, had, words.Number(-saved))
	}
	return has + ", as many as it had"
}

func (p *plan) noteOnLimit() string {
	if len(p.wanted) <= p.system.maxJobs {
		return ""
	}
	return fmt.Sprintf("%s refuses a matrix of over %d jobs, so that of %s will not run", p.system.name, p.system.maxJobs, words.Quote(p.Name))
}

// noteOnMissingKeys names the keys that steps may rely on, since every old job had them.
func (p *plan) noteOnMissingKeys() string {
	missing := lists.Filter(p.keys(), func(key string) bool {
		lacks := func(j job) bool { return j.get(key) == nil }
		return !slices.ContainsFunc(p.jobs, lacks) && slices.ContainsFunc(p.wantedJobs(), lacks)
	})
	if len(missing) == 0 {
		return ""
	}
	return fmt.Sprintf("every job of %s had %s, which some now lack; fill that in by hand", words.Quote(p.Name), words.QuotedList(missing))
}

// noteOnLostDecorations names values such as "coverage: true", which no coverage of the parameters keeps.
func (p *plan) noteOnLostDecorations() string {
	if len(p.axes) == 0 {
		return ""
	}
	remaining := p.decorationsOf(p.wantedJobs())
	lost := lists.Filter(p.decorationsOf(p.jobs), func(decoration string) bool { return !slices.Contains(remaining, decoration) })
	if len(lost) == 0 {
		return ""
	}
	return fmt.Sprintf("no job of %s is left with %s, which include gave to some", words.Quote(p.Name), words.QuotedList(lost))
}

// decorationsOf lists each value of a note once, with its key.
func (p *plan) decorationsOf(jobs []job) []string {
	var decorations []string
	seen := map[*node]bool{}
	for _, j := range jobs {
		for _, value := range j.values {
			if !seen[value] && slices.Contains(p.Notes, value.key) {
				seen[value] = true
				decorations = append(decorations, value.key+": "+label(value))
			}
		}
	}
	slices.Sort(decorations)
	return slices.Compact(decorations)
}

// noteOnNames warns of jobs that a branch's protection may wait for. Unless "name" has an expression,
// GitHub names a job by the values of its axes, or by all those of its own entry of include.
func (p *plan) noteOnNames(owner *node) string {
	name := owner.get("name")
	isNamedByValues := name == nil || !isExpression(name.text)
	isRenamed := func(w wantedJob) bool {
		return p.isKept(w) && w.isCombination && len(w.values) > len(p.axes)
	}
	switch {
	case isNamedByValues && slices.ContainsFunc(p.wanted, isRenamed):
		return fmt.Sprintf("GitHub will add the values from include to the names of the jobs of %s; update any required status checks that name its jobs", words.Quote(p.Name))
	case p.countKept() < len(p.jobs):
		return fmt.Sprintf("update any required status checks that name a job of %s that is gone or changed", words.Quote(p.Name))
	}
	return ""
}
