package confidence

import (
	"errors"
	"math/big"
	"strconv"
)

// Default is the confidence of those who set none.
const Default = 0.95

// tieTolerance is the relative error within which a probability counts as equal to
// the risk, so that rounding does not tip an exact tie the wrong way.
const tieTolerance = 1e-12

// Check refuses a confidence that no sample can give.
func Check(confidence float64) error {
	inRange := confidence > 0 && confidence < 1 // false for NaN
	if !inRange {
		return errors.New("the confidence must be above 0% and below 100%, such as 95 or 99.9; only running every test gives certainty")
	}
	return nil
}

// Decimal is the number that x was written as, such as exactly 1/100 for 0.01.
func Decimal(x float64) *big.Rat {
	exact, _ := new(big.Rat).SetString(strconv.FormatFloat(x, 'g', -1, 64))
	return exact
}

// Risk is 1 − confidence without the loss of digits.
func Risk(confidence float64) float64 {
	rest, _ := new(big.Rat).Sub(big.NewRat(1, 1), Decimal(confidence)).Float64()
	return rest
}

// Exceeds reports whether a chance is above the risk by more than rounding.
func Exceeds(chance, risk float64) bool { return chance > risk*(1+tieTolerance) }
