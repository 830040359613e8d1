// Package lazy compiles regular expressions when they are first used. One run needs
// few of them, and compiling all would be a tenth of the time of a small audit.
package lazy

import (
	"bytes"
	"regexp"
	"sync"
)

// Regexp returns a function that gives the compiled expression, which must be valid.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Matcher returns a test for texts that match an expression.
func Matcher(expression string) func(text string) bool {
	compiled := Regexp(expression)
	return func(text string) bool { return compiled().MatchString(text) }
}

// Sniffer returns a test for data that match an expression. Every match must hold the mark,
// so that data of other kinds are turned down before the expression is compiled.
func Sniffer(mark, expression string) func(data []byte) bool {
	compiled := Regexp(expression)
	return func(data []byte) bool { return bytes.Contains(data, []byte(mark)) && compiled().Match(data) }
}
