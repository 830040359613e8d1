package signs

var (
	onWords  = Vocabulary{Own: "on enabled checked selected present with set"}
	offWords = Vocabulary{Own: "off disabled unchecked unselected absent without unset none blank empty"}
)

// OnAmong returns the index of the value that says on, if there are just two and the other says off.
func OnAmong(values []string) (on int, isSwitch bool) {
	if len(values) != 2 {
		return 0, false
	}
	for on := range values {
		if IsOn(values[on]) && isOff(values[1-on]) {
			return on, true
		}
	}
	return 0, false
}

// IsOn reports whether a value says that something is on.
func IsOn(value string) bool {
	yes, _ := Answer(value)
	return yes || onWords.Matches(value) || IsMark(value)
}

func isOff(value string) bool {
	yes, isAnswer := Answer(value)
	return isAnswer && !yes || offWords.Matches(value) || IsNothing(value)
}
