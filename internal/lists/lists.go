// Package lists has the operations on slices that the standard library lacks.
package lists

import (
	"cmp"
	"slices"
)

// Map converts each item. The result is never nil, so JSON shows [] and not null.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter returns the items that pass a test, and leaves the slice as it is.
func Filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// Join is slices.Concat with a result that is never nil.
func Join[T any](lists ...[]T) []T { return append([]T{}, slices.Concat(lists...)...) }

// First returns up to n items.
func First[T any](items []T, n int) []T { return items[:min(len(items), n)] }

// Ascending returns items in order, each once.
func Ascending[T cmp.Ordered](items []T) []T {
	return slices.Compact(slices.Sorted(slices.Values(items)))
}

// UpTo returns 0 to n-1.
func UpTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}
