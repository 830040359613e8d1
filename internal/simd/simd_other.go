//go:build !amd64 || purego

package simd

// Available is false on this processor, so that none of the rest is called. simd_amd64.go describes them.
var Available = false

func ListCommon([]int32, []uint64, []uint64, int32) int    { return 0 }
func FirstCommonWord(_, _, _ []uint64) int                 { return 0 }
func UniteRows(_, _ *[4]uint64, _ []int32)                 {}
func AddSums([]int64, []uint64, *[4]uint64)                {}
func ListBytes([]uint32, []byte, byte, uint32) int         { return 0 }
func MarkCells([]uint64, []uint16, int)                    {}
func Translate(_, _ []uint16, _ *[32]uint16)               {}
func SumVectors(_ *[4][4]uint64, _ *[4]uint64, _, _ int)   {}
func FindKeys([]uint16, []byte, []uint32, int, []Slot) int { return 0 }
