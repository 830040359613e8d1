package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/tway/tway/app"
	"github.com/tway/tway/internal/lists"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/remedy"
)

// The exit codes.
const (
	exitDone        = 0
	exitGateMissed  = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func (s *session) program() *cli.App {
	program := &cli.App{
		Name:    "tway",
		Usage:   "measure, plot and improve the combinatorial coverage of test suites",
		Version: version(),
		Description: "Start with the suite that you have:\n\n" +
			"tway audit legacy.csv\n\n" +
			"Options may come before or after operands, and - is standard input. --version prints the version.\n" +
			"Exit codes: 0 done, 1 a --min gate or a --baseline was missed, 2 bad input or usage.",
		Commands: slices.Concat(
			inGroup("Measure a suite:", s.auditCommand(), s.showCommand(), s.gapsCommand(), s.diffCommand(), s.trendCommand()),
			inGroup("Make or improve one:", s.generateCommand(), s.reduceCommand(), s.diagnoseCommand(), s.sequenceCommand()),
			inGroup("Test at random:", s.sizeCommand(), s.sampleCommand(), s.estimateCommand()),
			inGroup("Present the results:", s.reportCommand(), s.plotCommand(), s.compareCommand()),
			inGroup("Set up:", s.inferCommand(), s.checkCommand(), s.initCommand(), s.completionCommand(), s.completeCommand()),
		),
		Reader:                    s.stdin,
		Writer:                    s.stdout,
		ErrWriter:                 s.stderr,
		DisableSliceFlagSeparator: true,
		HideHelp:                  true,
		ExitErrHandler:            func(*cli.Context, error) {},
		OnUsageError:              usageError,
		Action:                    chooseCommand,
	}
	prepare(program.Name, program.Commands)
	return program
}

// inGroup puts commands under a heading of the help.
func inGroup(heading string, commands ...*cli.Command) []*cli.Command {
	for _, command := range commands {
		command.Category = heading
	}
	return commands
}

func prepare(parent string, commands []*cli.Command) {
	for _, command := range commands {
		command.HideHelp = true
		command.OnUsageError = usageError
		if writesFiles(command) {
			command.Flags = append(command.Flags, switchFlag("force", "", "replace a file even if it is read-only, or holds work that would be lost"))
		}
		name := parent + " " + command.Name
		if _, usesProjects := projectUses[name]; usesProjects {
			command.Flags = append(command.Flags, projectFlags()...)
		}
		prepare(name, command.Subcommands)
	}
}

func writesFiles(command *cli.Command) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool { return slices.Contains([]string{"output", "next"}, flagName(flag)) })
}

// action joins the two halves of a command. The first turns its flags into a job, which is
// a request for package app and a wish for the output. The second runs that, and sees no flags.
func action[Job any](s *session, read func(*flags) Job, run func(context.Context, Job) error) cli.ActionFunc {
	return projectAction(s, read, run, nil)
}

// projectAction is action for a command that can also run on several suites of a project, with a job for each.
func projectAction[Job any](s *session, read func(*flags) Job, run func(context.Context, Job) error, runAll func(context.Context, []Job) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		all, err := s.readFlags(c)
		if err != nil {
			return err
		}
		if len(all) > 1 && runAll == nil {
			return errSeveralSuites(all)
		}
		jobs := make([]Job, len(all))
		for i, f := range all {
			jobs[i] = read(f)
			if err := f.err(); err != nil {
				return err
			}
			if err := s.protectFiles(c.Context, f); err != nil {
				return err
			}
		}
		if len(jobs) > 1 {
			return runAll(c.Context, jobs)
		}
		if project := all[0].project; project != nil && !all[0].typed("suite") {
			s.note("note: the suite is %s, of %s", words.Quote(project.name), project.project)
		}
		return run(c.Context, jobs[0])
	}
}

// chooseCommand runs when no command is named, or one that does not exist.
func chooseCommand(c *cli.Context) error {
	names := commandNames(c.Command)
	problem := "name a command: " + strings.Join(names, ", ")
	if unknown := c.Args().First(); c.Args().Present() {
		problem = "no command named " + words.Quote(unknown) + "; the commands are " + strings.Join(names, ", ")
		if nearest, likely := words.Nearest(unknown, names); likely {
			problem = "no command named " + words.Quote(unknown) + "; did you mean " + words.Quote(nearest) + "?"
		}
	}
	return fmt.Errorf("%s\nSee %s --help.", problem, c.Command.HelpName)
}

func usageError(c *cli.Context, err error, _ bool) error {
	message := words.Printable(err.Error())
	if unknown, found := strings.CutPrefix(message, "flag provided but not defined: -"); found {
		var names []string
		for _, flag := range c.Command.Flags {
			names = append(names, flagName(flag))
		}
		message = "no flag named " + words.Quote(unknown)
		if nearest, likely := words.Nearest(unknown, names); likely {
			message += "; did you mean --" + nearest + "?"
		}
	}
	return fmt.Errorf("%s\nSee %s --help.", message, c.Command.HelpName)
}

// run carries out a command line and returns the exit code.
func (s *session) run(ctx context.Context, args []string) int {
	err := s.dispatch(ctx, args[1:])
	s.progress.clear()
	flushErr := s.stdout.Flush()
	return s.end(ctx, cmp.Or(err, flushErr))
}

// dispatch runs the command that the arguments name, or prints its help.
func (s *session) dispatch(ctx context.Context, args []string) error {
	program := s.program()
	args, err := flagsFirst(program.Commands, args)
	if err != nil {
		return err
	}
	if topic, wanted := findHelpTopic(program, args); wanted {
		s.printHelp(topic)
		return nil
	}
	if len(args) > 0 && program.Command(args[0]) != nil {
		// The library would otherwise set up the flags of every command.
		program.Commands = []*cli.Command{program.Command(args[0])}
	}
	return program.RunContext(ctx, append([]string{program.Name}, args...))
}

// end says what went wrong, if anything did, and returns the exit code.
func (s *session) end(ctx context.Context, err error) int {
	if err == nil {
		return exitDone
	}
	if ctx.Err() != nil {
		s.sayInterrupted()
		return exitInterrupted
	}
	if verdict, missed := errors.AsType[*app.GateError](err); missed {
		const shownMisses = 20
		shown := lists.Map(lists.First(verdict.Misses, shownMisses), explainQuestion)
		s.say("%s%s", strings.Join(shown, "\n"), andMore(len(verdict.Misses)-len(shown), "\n"))
		return exitGateMissed
	}
	if failure, isPath := errors.AsType[*fs.PathError](err); isPath {
		err = fmt.Errorf("%s: %w", failure.Path, failure.Err) // without the name of the system call
	}
	s.say("%s", explainQuestion(remedy.Of(err)))
	return exitBadInput
}

// release is set by the linker in release builds.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "development"
}
