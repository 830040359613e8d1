package main

import (
	"bytes"
	"context"
	"strconv"

	"github.com/tway/tway/suite"
)

// usage times an audit that is weighed by a large log, against an audit of that log as a suite.
func (b *bench) usage() {
	const rows, parameters, values = 1_000_000, 40, 4
	printHeader("Log", "t", "As a suite", "As a log", "Ratio")
	model := b.uniformModel(parameters, values)
	var tests bytes.Buffer
	must(suite.Write(context.Background(), &tests, uniform.of(30, parameters, values).sheet(), suite.WriteOptions{Format: suite.CSV}))
	testsPath := b.writeFile("tests.csv", tests.Bytes())
	for _, format := range []suite.Format{suite.Parquet, suite.CSV} {
		for _, spread := range []spread{uniform, skewed} {
			c := auditCase{shape: spread.of(rows, parameters, values), format: format}
			if !b.only.MatchString(c.name()) {
				continue
			}
			log := b.writeSuite(c.shape, format)
			for t := 2; t <= 3; t++ {
				asSuite := b.audit(log, t, "-m", model)
				asLog := b.audit(testsPath, t, "-m", model, "--usage", log)
				printRow(c.name(), strconv.Itoa(t), asSuite.time(), asLog.time(), asLog.ratio(asSuite))
			}
		}
	}
}
