package main

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/covering"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/metrics"
	"github.com/tway/tway/suite"
)

func (s *session) generateCommand() *cli.Command {
	return &cli.Command{
		Name:      "generate",
		Usage:     "make a small suite that covers everything, or extend one",
		ArgsUsage: "[MODEL]",
		Description: "Writes few valid tests that cover every feasible tuple, best first, and a summary on standard error.\n" +
			"Ctrl-C while shrinking writes the best complete suite so far.\n\n" +
			"tway generate checkout.pict -o pairwise.csv\n" +
			"tway generate checkout.pict --extend legacy.csv --budget 10 -o extended.xlsx\n" +
			"tway generate checkout.pict --strengthen 'Payment,Region,Customer@3' --format gherkin",
		Flags: slices.Concat([]cli.Flag{
			listFlag("strength,t", "", "the `STRENGTH`, from 1 to 6, or max for every valid test (default: 2)"),
			listFlag("extend", "", "keep the tests of a `SUITE`, and add those that close its gaps"),
			textFlag("budget", "", "the best `N` tests, or N new ones"),
			switchFlag("only-new", "", "write only the tests that --extend adds"),
			listFlag("update", "", "bring a `SUITE` in line with a changed model, and keep what can stay"),
			switchFlag("model-of-suite", "", "the operands, or else --extend, name a suite: take the model that it declares, or else its values"),
			listFlag("strengthen", "", "a greater strength for a `GROUP`, such as 'A,B,C@3'"),
			textFlag("include", "", "a `FILE` of combinations, whole or partial, that must appear"),
			switchFlag("one-at-a-time", "", "start with a base test and each single change from it"),
			listFlag("base", "", "a `PARAMETER=VALUE` of that base test (default: the heaviest or first values)"),
			textFlag("only", "", "keep one `KIND` of new test: negative, with a negative value, or positive"),
			switchFlag("uniform", "", "cover every tuple alike, whatever the model's weights, sub-models and own strengths"),
			switchFlag("mark-free", "", "add a column of the parameters that a tester may change"),
			noLimitFlag(), basisFlag(),
		}, waiverFlags(), weighingFlags(), effortFlags(), testOutputFlags(), spellingFlags(), tableFlags(), dialectFlags()),
		Action: action(s, readGenerate, s.generate),
	}
}

type generateJob struct {
	request app.GenerateRequest
	out     output
	line    commandLine
}

func readGenerate(f *flags) generateJob {
	out := f.tableOutput()
	modelPath, modelOf := f.modelOrSuite()
	request := app.GenerateRequest{
		Model:      f.model(modelPath),
		ModelOf:    modelOf,
		Strength:   f.strengthOrMax(),
		Search:     f.search(),
		Budget:     f.count("budget", 1),
		Scope:      f.scope(),
		Strengthen: f.list("strengthen"),
		Uniform:    f.on("uniform"),
		Extend:     f.suitePaths(f.list("extend")),
		Update:     f.suitePaths(f.list("update")),
		Options:    f.suiteOptions(),
		Include:    f.path("include"),
		OneAtATime: f.on("one-at-a-time"),
		Base:       f.list("base"),
		Spelling:   f.spelling(),
		Only:       choice(f, "only", map[string]covering.Polarity{"positive": covering.Positive, "negative": covering.Negative}),
		OnlyNew:    f.on("only-new"),
		Weighing:   f.weighing(),
		MarkFree:   f.on("mark-free"),
	}
	f.inputs = append(f.inputs, request.Include)
	if request.Uniform && request.Weighing.Weighted {
		f.fail("--uniform sets aside the weights that --weighted goes by; choose one")
	}
	if request.OnlyNew && len(request.Extend) == 0 {
		f.fail("--only-new needs a suite to --extend")
	}
	return generateJob{request: request, out: out, line: f.commandLine()}
}

// modelOrSuite reads the operands, which are the one or the other. With none, the suite to extend gives the model.
func (f *flags) modelOrSuite() (modelPath string, suitePaths []string) {
	if len(f.args()) == 0 && f.given("extend") {
		return "", f.list("extend")
	}
	if f.on("model-of-suite") {
		return "", f.suitePaths(f.operands(1, anyNumber))
	}
	return f.operands(1, 1)[0], nil
}

func (f *flags) strengthOrMax() int {
	if slices.Equal(f.items("strength"), []string{"max"}) {
		return covering.Exhaustive
	}
	return f.strength()
}

func (s *session) generate(ctx context.Context, job generateJob) error {
	job.request.Host = s.searchHost()
	result, err := app.Generate(ctx, job.request)
	if err != nil {
		return err
	}
	if err := s.writeTests(afterSearch(ctx), job.out, result.Table); err != nil {
		return err
	}
	if job.out.wantsJSONSummary() {
		return app.WriteJSON(s.stdout, result)
	}
	s.summariseGenerated(result)
	if job.out.isReadable() && job.request.ModelOf == nil && !job.request.OnlyNew && job.request.Strength != covering.Exhaustive {
		s.note("Next: %s", job.nextCommand(result))
	}
	return nil
}

func (s *session) noteInterrupted(r *app.Generated) {
	if r.Interrupted {
		s.note("Interrupted, so this is the best suite so far.")
	}
}

func (s *session) summariseGenerated(r *app.GenerateResult) {
	s.noteInterrupted(&r.Generated)
	tests := words.Count(r.Tests, "test")
	if r.Extended != nil {
		tests = words.Count(r.Tests, "new test") + " after the " + words.Number(r.Extended.Len()) + " of " + r.Extended.Name
		if r.Changed > 0 {
			tests += ", of which " + words.Number(r.Changed) + " changed"
		}
	}
	count := metrics.Count{Covered: r.Covered, Feasible: r.Required}
	verdict := optimalVerdict(r.Optimal)
	if count.Missing() > 0 {
		s.note("%s: %s %s covered (%s), %s left uncovered.", tests, words.OutOf(r.Covered, r.Required), requiredName(r), count.Percent(), words.Number(count.Missing()))
		verdict = cmp.Or(verdict, " to close every gap")
	} else {
		s.note("%s: all %s %s covered, and verified.", tests, words.Number(r.Required), requiredName(r))
	}
	if r.Waived > 0 {
		s.note("Left uncovered under waivers: %s more.", words.Number(r.Waived))
	}
	s.noteWeighed(r.Weighed)
	exhaustive, proviso := r.Exhaustive, ""
	if exhaustive == nil {
		exhaustive, proviso = r.Suite.Model.Combinations(), "up to "
	}
	allTests := words.Big(exhaustive) + " tests"
	if exhaustive.IsInt64() {
		allTests = words.Count(exhaustive.Int64(), "test")
	}
	s.note("Exhaustive: %s%s. Lower bound: %s%s.", proviso, allTests, words.Number(r.LowerBound), verdict)
}

// requiredName is what the suite had to cover.
func requiredName(r *app.GenerateResult) string {
	switch {
	case r.Suite.Strength == covering.Exhaustive:
		return "valid combinations"
	case r.AllTuples && r.Waived > 0:
		return "unwaived " + words.Tuples(r.Strength)
	case r.AllTuples && r.Inferred:
		return "possible " + words.Tuples(r.Strength)
	case r.AllTuples:
		return "feasible " + words.Tuples(r.Strength)
	}
	return "required tuples"
}

// nextCommand measures the written suite, or lists what a budget left uncovered.
func (job generateJob) nextCommand(r *app.GenerateResult) string {
	command := "audit"
	args := slices.Concat([]string{job.out.path, "-m", job.request.Model.Path}, job.line.argsIn(modelCategory, waiverCategory), job.rereadingArgs(r))
	if r.Covered < r.Required {
		command = "gaps"
		args = append(args, "-t", strconv.Itoa(r.Strength))
	}
	args = append(args, job.line.weighingArgs()...)
	// The new tests have no results yet.
	if r.Extended != nil && r.Extended.Outcomes != nil {
		args = append(args, "--basis", "planned")
	}
	return "tway " + command + " " + shellWords(args...)
}

// rereadingArgs are those that it takes to read the output, which if it is the input edited has the input's quirks.
func (job generateJob) rereadingArgs(r *app.GenerateResult) []string {
	if !job.editsInput(r) {
		return job.line.args(func(flag givenFlag) bool { return flag.name == "case-sensitive" })
	}
	// A group's number within a folder means nothing within one of its files.
	namesFile := slices.Equal(slices.Concat(job.request.Extend, job.request.Update), r.Extended.Reading.Files)
	return job.line.args(func(flag givenFlag) bool { return flag.isOnReadingFiles() && (flag.name != "group" || namesFile) })
}

func (job generateJob) editsInput(r *app.GenerateResult) bool {
	if r.Extended == nil || job.out.plain {
		return false
	}
	own, _ := suite.OwnFormat(r.Extended)
	written, _ := job.out.tableFormat() // which has just been written
	return written == own
}
