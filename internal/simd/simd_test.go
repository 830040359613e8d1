package simd

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
)

// guard follows every result, to show a write past its room.
const guard = 0x5A5A

// eachLength runs a check on every length up to a limit, which takes in each way that a loop can end.
func eachLength(t *testing.T, limit int, check func(random *rand.Rand, n int) bool) {
	if !Available {
		t.Skip("this processor has no AVX-512")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for n := range limit + 1 {
		for range 5 {
			if !check(random, n) {
				t.Fatalf("wrong at the length %d", n)
			}
		}
	}
}

// randomWords has a random density, from all bits to hardly any. Full words follow its end.
func randomWords(random *rand.Rand, n int) []uint64 {
	words := slices.Repeat([]uint64{^uint64(0)}, n+8)
	halvings := random.IntN(6)
	for w := range n {
		for range halvings {
			words[w] &= random.Uint64()
		}
	}
	return words[:n]
}

func TestListCommon(t *testing.T) {
	eachLength(t, MaxCommonWords, func(random *rand.Rand, n int) bool {
		a, b := randomWords(random, n), randomWords(random, n)
		var want []int32
		for i := range 64 * n {
			if (a[i/64]&b[i/64])>>(i%64)&1 != 0 {
				want = append(want, int32(640+i))
			}
		}
		list := append(make([]int32, len(want)+Slack), guard)
		got := list[:ListCommon(list, a, b, 640)]
		slices.Sort(got)
		return slices.Equal(got, want) && list[len(list)-1] == guard
	})
}

func TestFirstCommonWord(t *testing.T) {
	eachLength(t, 100, func(random *rand.Rand, n int) bool {
		a, b, c := randomWords(random, n), randomWords(random, n), randomWords(random, n)
		want := -1
		for w := n - 1; w >= 0; w-- {
			if a[w]&b[w]&c[w] != 0 {
				want = w
			}
		}
		return FirstCommonWord(a, b, c) == want
	})
}

func TestUniteRows(t *testing.T) {
	eachLength(t, 40, func(random *rand.Rand, n int) bool {
		vectors := make([][4]uint64, 256)
		for row := range vectors {
			vectors[row][row/64] = 1 << (row % 64)
		}
		got, want := vectors[7], vectors[7]
		rows := make([]int32, n)
		for i := range rows {
			rows[i] = random.Int32N(256)
			want[rows[i]/64] |= 1 << (rows[i] % 64)
		}
		UniteRows(&got, &vectors[0], rows)
		return got == want
	})
}

func TestAddSums(t *testing.T) {
	eachLength(t, 64, func(random *rand.Rand, n int) bool {
		masks, digits := randomWords(random, n), [4]uint64{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
		got := slices.Repeat([]int64{guard}, n+1)
		want := slices.Clone(got)
		for i, mask := range masks {
			for place, digit := range digits {
				want[i] += int64(bits.OnesCount64(mask&digit)) << place
			}
		}
		AddSums(got[:n], masks, &digits)
		return slices.Equal(got, want)
	})
}

func TestListBytes(t *testing.T) {
	eachLength(t, 300, func(random *rand.Rand, n int) bool {
		data := slices.Repeat([]byte{0xEE}, n+64)
		kinds := 1 + random.IntN(20)
		var want []uint32
		for i := range n {
			data[i] += byte(random.IntN(kinds))
			if data[i] == 0xEE {
				want = append(want, uint32(9+i))
			}
		}
		list := append(make([]uint32, len(want)+Slack), guard)
		return slices.Equal(list[:ListBytes(list, data[:n], 0xEE, 9)], want) && list[len(list)-1] == guard
	})
}

func TestMarkCells(t *testing.T) {
	eachLength(t, 100, func(random *rand.Rand, n int) bool {
		got := randomWords(random, n+1)
		want := slices.Clone(got)
		cells, offset := make([]uint16, n+1), random.IntN(128)-64
		for i := range n {
			cells[i] = uint16(random.IntN(66) - 1)
			if bit := offset + int(cells[i]); bit >= 0 && bit < 64 {
				want[i] |= 1 << bit
			}
		}
		MarkCells(got[:n], cells[:n], offset)
		return slices.Equal(got, want)
	})
}

func TestTranslate(t *testing.T) {
	eachLength(t, 200, func(random *rand.Rand, n int) bool {
		var meanings [32]uint16
		for i := range meanings {
			meanings[i] = uint16(random.Uint32())
		}
		codes, got := make([]uint16, n), slices.Repeat([]uint16{guard}, n+1)
		want := slices.Clone(got)
		for i := range codes {
			codes[i] = uint16(random.IntN(32))
			want[i] = meanings[codes[i]]
		}
		Translate(got[:n], codes, &meanings)
		return slices.Equal(got, want)
	})
}

func TestSumVectors(t *testing.T) {
	eachLength(t, 14, func(random *rand.Rand, n int) bool {
		count, stride := n+1, 1+random.IntN(3)
		vectors := make([][4]uint64, count*stride)
		for i := range vectors {
			vectors[i] = [4]uint64(randomWords(random, 4))
		}
		var got, want [4][4]uint64
		for bit := range 256 {
			var sum uint64
			for i := range count {
				sum += vectors[i*stride][bit/64] >> (bit % 64) & 1
			}
			for place := range want {
				want[place][bit/64] |= sum >> place & 1 << (bit % 64)
			}
		}
		SumVectors(&got, &vectors[0], count, stride)
		return got == want
	})
}

func TestFindKeysAgreesWithHome(t *testing.T) {
	eachLength(t, KeySize+3, func(random *rand.Rand, n int) bool {
		data := make([]byte, 3*KeySize)
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		slots := make([]Slot, 2<<random.IntN(12))
		key := KeyOf((*[KeySize]byte)(data[5:]), uint32(n))
		slots[key.Home(len(slots))] = Slot{Key: key, Code: 77}
		// The text comes twice, and then with one more byte.
		end := uint32(5 + n + 1)
		codes := make([]uint16, 3)
		found := FindKeys(codes, data, []uint32{5, end, 0, 5, end, 0, 5, end + 1}, 3, slots)
		if n >= KeySize {
			return found == 0
		}
		return found == 2 && slices.Equal(codes, []uint16{77, 77, 0})
	})
}
