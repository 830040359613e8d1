package model

import "slices"

// syntax is a language that models are written in.
type syntax struct {
	// recognises reports whether a text is in the language. A file's name plays no part.
	recognises func(text string) bool
	// parse fills in the model of a source from its text.
	parse func(*source) error

	// rulesSeeMembers is set if rules compare what a class holds, and not its name.
	rulesSeeMembers bool
	// untypedNegatives is set if a parameter of numbers may have any text as a negative value.
	untypedNegatives bool
}

// syntaxes are tried in order. To add one, write its parser and list it here,
// before the last two, which take any other XML and any other text.
var syntaxes = []syntax{
	{recognises: isACTSText, parse: (*source).parseACTS, rulesSeeMembers: true, untypedNegatives: true},
	{recognises: isACTSXML, parse: (*source).parseACTSXML, rulesSeeMembers: true, untypedNegatives: true},
	{recognises: isDIMACS, parse: (*source).parseDIMACS},
	{recognises: isUVL, parse: (*source).parseUVL},
	{recognises: isFeatureIDE, parse: (*source).parseFeatureIDE},
	{recognises: isXML, parse: (*source).refuseXML},
	{recognises: func(string) bool { return true }, parse: (*source).parsePICT},
}

func syntaxOf(text string) syntax {
	return syntaxes[slices.IndexFunc(syntaxes, func(s syntax) bool { return s.recognises(text) })]
}
