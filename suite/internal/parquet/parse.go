package parquet

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/big"
	"sort"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/tway/tway/table"
)

// parser undoes a formatter. It may round or overflow, which codec.store finds out by reading the value back.
type parser func(text string) (pq.Value, bool)

func parseBoolean(text string) (pq.Value, bool) {
	value := table.ValueOf(text)
	return pq.BooleanValue(value.Literal == "true"), value.Kind == table.Boolean
}

func parseString(text string) (pq.Value, bool) {
	return pq.ByteArrayValue([]byte(table.Plain(text))), true
}

func parseJSON(text string) (pq.Value, bool) {
	return pq.ByteArrayValue([]byte(text)), jsontext.Value(text).IsValid()
}

func parseUUID(text string) (pq.Value, bool) {
	id, err := uuid.Parse(text)
	return pq.FixedLenByteArrayValue(id[:]), err == nil
}

func bytesParser(t pq.Type) parser {
	return func(text string) (pq.Value, bool) {
		data := []byte(table.Plain(text))
		if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
			if decoded, err := hex.DecodeString(digits); err == nil && !utf8.Valid(decoded) {
				data = decoded
			}
		}
		if t.Kind() == pq.FixedLenByteArray {
			return pq.FixedLenByteArrayValue(data), len(data) == t.Length()
		}
		return pq.ByteArrayValue(data), true
	}
}

func integerValue(physical pq.Kind, n int64) pq.Value {
	if physical == pq.Int32 {
		return pq.Int32Value(int32(n))
	}
	return pq.Int64Value(n)
}

// unscaled returns a number times a power of ten, if that is whole.
func unscaled(text string, scale int) (*big.Int, bool) {
	x, ok := table.ValueOf(text).Number()
	if !ok {
		return new(big.Int), false
	}
	x.Mul(x, new(big.Rat).SetInt(powerOfTen(scale)))
	return x.Num(), x.IsInt()
}

func signedParser(physical pq.Kind, bits int) parser {
	return func(text string) (pq.Value, bool) {
		n, isWhole := unscaled(text, 0)
		return integerValue(physical, n.Int64()), isWhole && signedBits(n) <= bits
	}
}

func unsignedParser(physical pq.Kind, bits int) parser {
	return func(text string) (pq.Value, bool) {
		n, isWhole := unscaled(text, 0)
		return integerValue(physical, int64(n.Uint64())), isWhole && n.Sign() >= 0 && n.BitLen() <= bits
	}
}

// signedBits is the length of a number in two's complement.
func signedBits(n *big.Int) int {
	if n.Sign() < 0 {
		n = new(big.Int).Not(n)
	}
	return n.BitLen() + 1
}

func decimalParser(t pq.Type, scale, precision int) parser {
	return func(text string) (pq.Value, bool) {
		n, isWhole := unscaled(text, scale)
		size := (signedBits(n) + 7) / 8
		switch {
		case !isWhole || n.CmpAbs(powerOfTen(precision)) >= 0:
			return pq.Value{}, false
		case t.Kind() == pq.ByteArray:
			return pq.ByteArrayValue(twosComplement(n, size)), true
		case t.Kind() == pq.FixedLenByteArray:
			return pq.FixedLenByteArrayValue(twosComplement(n, max(size, t.Length()))), size <= t.Length()
		}
		return integerValue(t.Kind(), n.Int64()), true
	}
}

func twosComplement(n *big.Int, size int) []byte {
	modulus := new(big.Int).Lsh(big.NewInt(1), uint(8*size))
	return new(big.Int).Mod(n, modulus).FillBytes(make([]byte, size))
}

func floatParser(bits int) parser {
	return func(text string) (pq.Value, bool) {
		x, err := strconv.ParseFloat(text, bits)
		if bits == 32 {
			return pq.FloatValue(float32(x)), err == nil
		}
		return pq.DoubleValue(x), err == nil
	}
}

// parseFloat16 finds the nearest by bisection, since positive numbers ascend with their bits.
func parseFloat16(text string) (pq.Value, bool) {
	const infinity, signBit = 0x7C00, 0x8000
	x, err := strconv.ParseFloat(text, 64)
	bits := sort.Search(infinity, func(bits int) bool {
		return math.Abs(x) < (float16(uint16(bits))+float16(uint16(bits+1)))/2
	})
	if math.Signbit(x) {
		bits |= signBit
	}
	return pq.FixedLenByteArrayValue(binary.LittleEndian.AppendUint16(nil, uint16(bits))), err == nil
}

// parseMoment takes a wall time that occurs twice for the earlier, unless it has an offset.
func parseMoment(text string, zone *time.Location) (time.Time, bool) {
	wall, ok := table.ValueOf(text).Time()
	if !ok {
		t, err := time.Parse(time.DateOnly+" "+clock+"-07:00", text)
		return t, err == nil
	}
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), wall.Second(), wall.Nanosecond(), zone)
	return t.Add(-putBack(t)), true
}

func ticks(t time.Time, unit format.TimeUnit) int64 {
	tick := unit.Value.Duration()
	return t.Unix()*int64(time.Second/tick) + int64(t.Nanosecond())/int64(tick)
}

func dateMoment(v pq.Value) time.Time { return time.Unix(integer(v)*secondsPerDay, 0) }

func dateValue(t time.Time) pq.Value { return pq.Int32Value(int32(t.Unix() / secondsPerDay)) }

func sparkValue(t time.Time) pq.Value {
	midnight := t.Truncate(secondsPerDay * time.Second)
	nanoseconds := t.Sub(midnight)
	return pq.Int96Value(deprecated.Int96{uint32(nanoseconds), uint32(nanoseconds >> 32), uint32(midnight.Unix()/secondsPerDay + julianEpoch)})
}
