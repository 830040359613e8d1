package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/tway/tway/internal/shared"
)

// modelCase is a public model at a strength.
type modelCase struct {
	name, path, t, group string
	pictRows, bestRows   float64 // as published; 0 if unknown
	pictSeconds          float64
}

func (b *bench) modelCases() (cases []modelCase) {
	if b.data == "" {
		fmt.Println("Needs -data.")
		return nil
	}
	for _, row := range must(shared.ReadTable(filepath.Join(b.data, "models", "benchmarks.tsv"))) {
		number := func(key string) float64 {
			x, _ := strconv.ParseFloat(row[key], 64)
			return x
		}
		c := modelCase{row["model"] + " t=" + row["t"], filepath.Join(b.data, "models", row["model"]+".pict"), row["t"], "shape and real", number("pict_rows"), number("best_known_rows"), number("pict_seconds")}
		if row["group"] == "ibm" {
			c.group = "industrial"
		}
		if b.only.MatchString(c.name) {
			cases = append(cases, c)
		}
	}
	return cases
}

func (r run) rows() float64 { return float64(bytes.Count(r.output, []byte{'\n'}) - 1) }

func (b *bench) generateCommand(c modelCase, effort string) []string {
	return []string{b.tway, "generate", c.path, "-t", c.t, "--effort", effort}
}

func (b *bench) generateFast() {
	if b.pict == "" {
		fmt.Println("Needs -pict.")
		return
	}
	printHeader("Model", "PICT rows", "tway rows", "PICT", "tway", "Faster by")
	var speeds, sizes []float64
	for _, c := range b.modelCases() {
		if c.pictSeconds > 1 {
			theirs, ours := timed(b.pict, c.path, "/o:"+c.t), timed(b.generateCommand(c, "fast")...)
			speeds, sizes = append(speeds, theirs.seconds/ours.seconds), append(sizes, ours.rows()/theirs.rows())
			printRow(c.name, fmt.Sprint(theirs.rows()), fmt.Sprint(ours.rows()), theirs.time(), ours.time(), theirs.ratio(ours))
		}
	}
	fmt.Printf("\nGeometric means: %.1f× PICT's speed, with %.3f× its rows.\n", stat.GeometricMean(speeds, nil), stat.GeometricMean(sizes, nil))
}

func generateSizes(effort string) func(*bench) {
	return func(b *bench) {
		printHeader("Model", "Best known", "PICT", "tway", "Time", "Peak memory")
		ratios, overPICT := map[string][]float64{}, 0
		for _, c := range b.modelCases() {
			ours := once(b.generateCommand(c, effort)...)
			if c.bestRows > 0 {
				ratios[c.group] = append(ratios[c.group], ours.rows()/c.bestRows)
			}
			if c.pictRows > 0 && ours.rows() > c.pictRows {
				overPICT++
			}
			printRow(c.name, fmt.Sprint(c.bestRows), fmt.Sprint(c.pictRows), fmt.Sprint(ours.rows()), ours.time(), fmt.Sprint(ours.megabytes, " MB"))
		}
		fmt.Printf("\nMore rows than PICT: %d cases.\n", overPICT)
		for _, group := range []string{"shape and real", "industrial"} {
			fmt.Printf("Rows ÷ best known, geometric mean of %d %s cases: %.4f\n", len(ratios[group]), group, stat.GeometricMean(ratios[group], nil))
		}
	}
}
