// Package kconfig reads and writes the .config files of Kconfig, the
// configuration system of Linux, BusyBox, Buildroot and others. A file is one
// test, so the files of a suite are read one by one and then tabulated together.
package kconfig

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/tway/tway/internal/lazy"
	"github.com/tway/tway/internal/words"
	"github.com/tway/tway/suite/internal/grid"
)

// The values of a bool or tristate option.
const (
	yes    = "y"
	module = "m"
	no     = "n"
)

const notSet = " is not set"

// usualPrefix is what Kconfig puts before the name of an option, unless a project chooses otherwise.
const usualPrefix = "CONFIG_"

var (
	isGeneratedMark = lazy.Matcher(`(?i)^#\s*automatically generated (?:file|make config|by make)`)
	isNumber        = lazy.Matcher(`^-?(?:(?:0[xX])?[0-9a-fA-F]+|\d*\.\d+)$`)
	quotedText      = lazy.Regexp(`^"(?:[^"\\]|\\.)*"`)
	escape          = lazy.Regexp(`\\(.)`)
)

// hasPrefix reports whether a name starts as only the options of Kconfig or Buildroot do.
func hasPrefix(name string) bool {
	return strings.HasPrefix(name, usualPrefix) || strings.HasPrefix(name, "BR2_")
}

// isOption reports whether a name can be that of an option. OpenWrt's hold the names of packages, with their signs.
func isOption(name string) bool {
	for i, r := range name {
		isWord := r == '_' || '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z'
		if !isWord && (i == 0 || !strings.ContainsRune("-+./", r)) {
			return false
		}
	}
	return name != ""
}

// IsDefconfig reports whether a file is named as one that lists only what differs from the defaults.
func IsDefconfig(path string) bool {
	return strings.Contains(strings.ToLower(filepath.Base(path)), "defconfig")
}

// Sniff reports whether most lines are settings, and one is as only Kconfig has it. A few faulty lines are for Read to report.
func Sniff(start []byte) bool {
	settings, others, isEvident := countLines(start)
	return isEvident && settings > others
}

// Fits is Sniff for a file whose name speaks for it, and which may hold no setting at all.
func Fits(start []byte) bool {
	settings, others, _ := countLines(start)
	return others == 0 || settings > others
}

// countLines leaves out comments and blank lines.
func countLines(start []byte) (settings, others int, isEvident bool) {
	for line := range strings.Lines(string(start)) {
		line = strings.TrimSpace(line)
		setting, isSetting := parseLine(line)
		switch {
		case isSetting:
			settings++
			isEvident = isEvident || hasPrefix(setting.Option) || line[0] == '#'
		case line != "" && line[0] != '#':
			others++
		}
	}
	return settings, others, isEvident
}

// Read reads one file.
func Read(_ context.Context, source grid.Source) (grid.File, error) {
	data, err := source.Text()
	if err != nil {
		return grid.File{}, err
	}
	config := &grid.Config{File: source.Name, Text: string(data)}
	number := 0
	for line := range strings.Lines(config.Text) {
		number++
		line = strings.TrimSpace(line)
		setting, isSetting := parseLine(line)
		switch {
		case isSetting:
			config.Settings = append(config.Settings, setting)
		case line != "" && line[0] != '#':
			return grid.File{}, grid.Origin{File: source.Name}.Errorf(number,
				"expected an option with y, m, n, a number or a text in quotes, as in CONFIG_NET=y, not %s", words.Quote(line))
		case config.Settings == nil && isGeneratedMark(line):
			config.Generated = true
		}
	}
	return grid.File{Configs: []*grid.Config{config}}, nil
}

// parseLine reads "CONFIG_X=value" or "# CONFIG_X is not set".
func parseLine(line string) (grid.Setting, bool) {
	if comment, isComment := strings.CutPrefix(line, "# "); isComment {
		option, _, found := strings.Cut(comment, notSet)
		isProse := option == "" || option[1:] == strings.ToLower(option[1:]) && !strings.ContainsAny(option, "_0123456789")
		return grid.Setting{Option: option, Value: no}, found && isOption(option) && !isProse
	}
	option, rest, found := strings.Cut(line, "=")
	if !found || !isOption(option) {
		return grid.Setting{}, false
	}
	value, isValue := parseValue(rest)
	return grid.Setting{Option: option, Value: value}, isValue
}

// parseValue reads a value, which a comment may follow.
func parseValue(text string) (string, bool) {
	if strings.HasPrefix(text, `"`) {
		value := quotedText().FindString(text)
		rest := strings.TrimSpace(text[len(value):])
		return value, value != "" && (rest == "" || rest[0] == '#')
	}
	value, _, _ := strings.Cut(text, "#")
	value = strings.TrimRight(value, " \t")
	return value, isTristate(value) || value == "" || isNumber(value)
}

func isTristate(value string) bool { return value == yes || value == module || value == no }

// unquote returns the text that a value stands for.
func unquote(value string) string {
	if !strings.HasPrefix(value, `"`) {
		return value
	}
	return escape().ReplaceAllString(value[1:len(value)-1], "$1")
}
