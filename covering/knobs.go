package covering

import (
	"os"
	"strconv"
)

func knob(name string, d int) int {
	if v, err := strconv.Atoi(os.Getenv(name)); err == nil {
		return v
	}
	return d
}

var W1, W2, T1, T2, N1, X1, X2, X3, DBG = knob("W1", 1), knob("W2", 0), knob("T1", 2), knob("T2", 3), knob("N1", 0), knob("X1", 0), knob("X2", 0), knob("X3", 0), knob("DBG", 0)
