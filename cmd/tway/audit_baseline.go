package main

import (
	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
)

// How many lost tuples are printed: in all, and of each strength above the lowest that has lost any.
// Most of those merely contain a lower one.
const (
	shownLost       = 50
	shownLostHigher = 5
)

func (s *session) printBaseline(b *app.BaselineResult, all bool) {
	switch {
	case b == nil:
		return
	case b.Met:
		s.printf("\nBaseline met: %s\n", describeMet(b))
		return
	}
	if totalLost(b) == 0 {
		return // since a suite was not measured, which the verdict says
	}
	s.printf("\nLost since %s: %s\n", words.Printable(b.Name), app.DescribeLosses(b.Strengths))
	unlisted := totalLost(b)
	for _, suite := range b.Suites {
		lost := lostToShow(suite, all)
		if len(lost) == 0 {
			continue
		}
		indent := "  "
		if b.Compared > 1 || suite.Vanished {
			s.printf("  %s\n", describeSuiteLoss(suite))
			indent = "      "
		}
		for _, l := range lost {
			s.printf("%s%s: was covered by %s\n", indent, l.Tuple, l.Described)
		}
		unlisted -= int64(len(lost))
	}
	s.printRest(int(unlisted), "--show lost lists them all")
}

func describeMet(b *app.BaselineResult) string {
	text := "nothing that " + words.Printable(b.Name) + " covered is lost"
	var waived []string
	for _, loss := range b.Strengths {
		if loss.Waived > 0 {
			waived = append(waived, words.Count(loss.Waived, "waived "+words.Tuple(loss.Strength)))
		}
	}
	if waived == nil {
		return text
	}
	return text + ", but for " + words.And(waived)
}

func describeSuiteLoss(l app.SuiteLoss) string {
	if l.Vanished {
		return l.Name + " has vanished, with " + l.Describe()
	}
	return l.Name + ", now group " + words.Number(l.Group) + ": " + l.Describe()
}

func totalLost(b *app.BaselineResult) (total int64) {
	for _, loss := range b.Strengths {
		total += loss.Lost
	}
	return total
}

func lostToShow(suite app.SuiteLoss, all bool) (lost []app.LostTuple) {
	for _, loss := range suite.Strengths {
		if all || lost == nil {
			lost = append(lost, loss.Tuples...)
		} else {
			lost = append(lost, lists.First(loss.Tuples, shownLostHigher)...)
		}
	}
	return lost
}
