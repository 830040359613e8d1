package report_test

import (
	"testing"

	"github.com/tway/tway/metrics"
	"github.com/tway/tway/report"
)

func TestVerdictOnManySuitesGivesATotalOnlyIfEachPartIsKnown(t *testing.T) {
	line := func(covered int64, testsToComplete *int) report.SuiteLine {
		pairs := metrics.Coverage{Strength: 2, Count: metrics.Count{Covered: covered, Feasible: 12}}
		return report.SuiteLine{Coverages: []metrics.Coverage{pairs}, TestsToComplete: testsToComplete}
	}
	complete, known, unknown := line(12, new(0)), line(6, new(2)), line(3, nil)
	for _, test := range []struct {
		suites []report.SuiteLine
		want   string
	}{
		{[]report.SuiteLine{known, known}, "No measured suite covers all its pairs. 4 more tests would cover them."},
		{[]report.SuiteLine{unknown}, "No measured suite covers all its pairs."},
		{[]report.SuiteLine{known, unknown}, "No measured suite covers all its pairs."},
		{[]report.SuiteLine{complete, known}, "Every pair is covered in 1 of 2 measured suites. 2 more tests would complete the rest."},
		{[]report.SuiteLine{complete, known, unknown}, "Every pair is covered in 1 of 3 measured suites."},
	} {
		overview := report.Overview{Suites: test.suites}
		if got := overview.Verdict(); got != test.want {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
