package parquet

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"time"
	"unicode/utf8"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/table"
)

// formatter appends a value as a person would write it. The library's own
// String ignores logical types.
type formatter func(text []byte, v pq.Value) []byte

const (
	secondsPerDay = 24 * 60 * 60
	julianEpoch   = 2440588 // the Julian day of 1970-01-01
	clock         = "15:04:05.999999999"
)

func integer(v pq.Value) int64 {
	if v.Kind() == pq.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func appendUnsigned(text []byte, v pq.Value) []byte {
	if v.Kind() == pq.Int32 {
		return strconv.AppendUint(text, uint64(v.Uint32()), 10)
	}
	return strconv.AppendUint(text, v.Uint64(), 10)
}

func appendPlain(text []byte, v pq.Value) []byte {
	switch v.Kind() {
	case pq.Boolean:
		return strconv.AppendBool(text, v.Boolean())
	case pq.Int32, pq.Int64:
		return strconv.AppendInt(text, integer(v), 10)
	case pq.Float:
		return appendFloat(text, float64(v.Float()), 32)
	case pq.Double:
		return appendFloat(text, v.Double(), 64)
	default:
		return appendBytes(text, v.ByteArray())
	}
}

func appendBytes(text, data []byte) []byte {
	switch {
	case len(data) == 0:
		return append(text, table.EmptyText...)
	case !utf8.Valid(data):
		return hex.AppendEncode(append(text, "0x"...), data)
	}
	return append(text, data...)
}

// appendFloat16 writes the fewest digits that tell a number from its neighbours, but all of a whole number's.
func appendFloat16(text []byte, v pq.Value) []byte {
	bits := binary.LittleEndian.Uint16(v.ByteArray())
	x := float16(bits)
	if math.IsNaN(x) || x == math.Trunc(x) {
		return appendFloat(text, x, 64)
	}
	// The neighbours are not equally far at a power of two.
	inner := (x + float16(bits-1)) / 2
	outer := (x + float16(bits+1)) / 2
	for digits := 1; ; digits++ {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64)
		if min(inner, outer) < short && short < max(inner, outer) {
			return appendFloat(text, short, 64)
		}
	}
}

// float16 decodes IEEE 754's binary16: a sign, 5 bits of exponent and 10 of fraction.
func float16(bits uint16) float64 {
	sign := 1 - 2*float64(bits>>15)
	exponent := int(bits >> 10 & 0x1F)
	fraction := float64(bits & 0x3FF)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 0x1F:
		return sign * math.Ldexp(1<<10+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

// appendFloat writes nothing for NaN, which is how pandas marks a missing number.
func appendFloat(text []byte, x float64, bits int) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return text
	case size != 0 && (size < 1e-9 || size >= 1e21):
		return strconv.AppendFloat(text, x, 'g', -1, bits)
	}
	return strconv.AppendFloat(text, x, 'f', -1, bits)
}

func appendDecimal(text []byte, v pq.Value, scale int) []byte {
	unscaled := new(big.Int)
	if kind := v.Kind(); kind == pq.Int32 || kind == pq.Int64 {
		unscaled.SetInt64(integer(v))
	} else if data := v.ByteArray(); len(data) > 0 {
		unscaled.SetBytes(data)
		if data[0] >= 0x80 { // two's complement
			unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
		}
	}
	return append(text, new(big.Rat).SetFrac(unscaled, powerOfTen(scale)).FloatString(scale)...)
}

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

func moment(ticks int64, unit format.TimeUnit) time.Time {
	tick := unit.Value.Duration()
	perSecond := int64(time.Second / tick)
	return time.Unix(ticks/perSecond, ticks%perSecond*int64(tick))
}

// sparkMoment decodes an INT96: nanoseconds, then a Julian day.
func sparkMoment(v pq.Value) time.Time {
	parts := v.Int96()
	return time.Unix((int64(parts[2])-julianEpoch)*secondsPerDay, int64(parts[1])<<32|int64(parts[0]))
}

// appendMoment writes the wall time. Midnight is a bare date, since pandas stores dates as timestamps.
func appendMoment(text []byte, t time.Time) []byte {
	hour, minute, second := t.Clock()
	switch {
	case putBack(t) > 0:
		return t.AppendFormat(text, time.DateOnly+" "+clock+"-07:00")
	case hour+minute+second+t.Nanosecond() == 0:
		return t.AppendFormat(text, time.DateOnly)
	}
	return t.AppendFormat(text, time.DateOnly+" "+clock)
}

// putBack returns by how much clocks were just put back, so that an earlier instant looks the same, or else 0.
func putBack(t time.Time) time.Duration {
	change, _ := t.ZoneBounds()
	if change.IsZero() {
		return 0
	}
	_, before := change.Add(-time.Second).Zone()
	_, after := t.Zone()
	if shift := time.Duration(before-after) * time.Second; t.Sub(change) < shift {
		return shift
	}
	return 0
}
