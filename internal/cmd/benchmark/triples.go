package main

import (
	"fmt"
	"path/filepath"
)

// triples generates suites of strength 3 for feature models, with default options.
func (b *bench) triples() {
	if !given("data", b.data) {
		return
	}
	printHeader("Model at t=3", "Time", "Tests", "Peak memory")
	for _, name := range []string{"axtls", "soletta2015", "fiasco2020", "uclibc2020", "busybox2020"} {
		if b.only.MatchString(name) {
			r := timed(b.tway, "generate", filepath.Join(b.data, "features", name+".cnf"), "-t", "3")
			printRow(name, r.time(), fmt.Sprint(r.rows()), r.memory())
		}
	}
}
