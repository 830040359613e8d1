//go:build !linux

package main

import "os"

func forgetPeak() {}

func peakBytes(*os.ProcessState) int64 { return 0 }
