package grid

// Config is a file of Kconfig's settings, which is one test.
type Config struct {
	File string
	Text string
	// Settings are in the order written, and a later one overrules an earlier one.
	Settings []Setting
	// Generated is set if the file starts as those do that Kconfig writes in full.
	Generated bool
}

// Setting is the value of an option, as it is written: y, m, n, a number, or a text with its quotes.
type Setting struct{ Option, Value string }
