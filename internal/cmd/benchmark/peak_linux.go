package main

import (
	"os"
	"runtime/debug"
	"syscall"
)

// forgetPeak lowers this process's peak memory to what it needs now, since a child's peak starts at its parent's.
func forgetPeak() {
	const resetPeak = "5" // see proc_pid_clear_refs(5)
	debug.FreeOSMemory()
	check(os.WriteFile("/proc/self/clear_refs", []byte(resetPeak), 0))
}

func peakBytes(state *os.ProcessState) int64 {
	return int64(state.SysUsage().(*syscall.Rusage).Maxrss) << 10 //nolint:unconvert // 32 bits on some processors
}
