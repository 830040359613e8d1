package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os/exec"
	"slices"
	"time"
)

// run is what a command took and printed.
type run struct {
	seconds   float64
	megabytes int64 // at the peak; 0 where the system does not say
	output    []byte
}

func once(command ...string) run {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	const gateMissed = 1
	if err := cmd.Run(); err != nil && (cmd.ProcessState.ExitCode() != gateMissed || !slices.Contains(command, "--baseline")) {
		panic(fmt.Sprintf("%s: %v\n%s", command, err, &stderr))
	}
	return run{
		seconds:   time.Since(start).Seconds(),
		megabytes: peakBytes(cmd.ProcessState) / 1e6,
		output:    stdout.Bytes(),
	}
}

func timed(command ...string) run { return median(func() run { return once(command...) }) }

const maxRuns = 15

// median is that of several runs. Slow work gets fewer.
func median(work func() run) run {
	const enoughSeconds = 2
	var runs []run
	total := 0.0
	for len(runs) < maxRuns && total < enoughSeconds {
		r := work()
		runs = append(runs, r)
		total += r.seconds
	}
	return middle(runs)
}

func middle(runs []run) run {
	slices.SortFunc(runs, func(a, b run) int { return cmp.Compare(a.seconds, b.seconds) })
	return runs[(len(runs)-1)/2]
}

// rows counts the tests that a command printed below its header.
func (r run) rows() float64 { return float64(bytes.Count(r.output, []byte{'\n'}) - 1) }

func (r run) memory() string { return fmt.Sprint(r.megabytes, " MB") }

func (r run) time() string {
	if r.seconds < 0.01 {
		return fmt.Sprintf("%.1f ms", r.seconds*1000)
	}
	if r.seconds < 1 {
		return fmt.Sprintf("%.0f ms", r.seconds*1000)
	}
	return fmt.Sprintf("%.2f s", r.seconds)
}

// ratio is how many times as long r took as other.
func (r run) ratio(other run) string { return fmt.Sprintf("%.1f×", r.seconds/other.seconds) }
