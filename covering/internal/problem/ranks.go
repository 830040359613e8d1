package problem

import "bytes"

// These are the innermost loops of the searches, over tables that are indexed by
// rank. Flags are bytes of 0 or 1, so that they can be summed with no branch. The
// loops are not inlined, so that each has the registers to itself.

// CountFlags is the number of flags that are set.
func CountFlags(flags []byte) int { return bytes.Count(flags, []byte{1}) }

// setFlags sets every flag, by copies that double in length.
func setFlags(flags []byte) {
	const longestCopy = 1 << 15 // so that its source stays in the cache
	for done := copy(flags, []byte{1}); done < len(flags); {
		done += copy(flags[done:], flags[:min(done, longestCopy)])
	}
}

// CountAt is the number of flags that are set at some ranks.
//
//go:noinline
func CountAt(flags []byte, ranks []int32) (count int) {
	for _, rank := range ranks {
		count += int(flags[rank])
	}
	return count
}

// ClearAt clears the flags at some ranks, and counts those that were set.
//
//go:noinline
func ClearAt(flags []byte, ranks []int32) (cleared int) {
	for _, rank := range ranks {
		cleared += int(flags[rank])
		flags[rank] = 0
	}
	return cleared
}

// ClearAndList clears the flags at some ranks, and lists the indexes in ranks of
// those that were set. The list must have room for all.
//
//go:noinline
func ClearAndList(flags []byte, ranks, list []int32) []int32 {
	list = list[:len(ranks)]
	n := 0
	for i, rank := range ranks {
		list[n] = int32(i)
		n += int(flags[rank])
	}
	// Most are clear already, and writing to those would double the traffic to memory.
	for _, i := range list[:n] {
		flags[ranks[i]] = 0
	}
	return list[:n]
}

// AddAt adds to the counts at some ranks.
//
//go:noinline
func AddAt[N uint16 | int32](counts []N, ranks []int32, by N) {
	for _, rank := range ranks {
		counts[rank] += by
	}
}
