// Package simd has the few loops for which AVX-512 pays, in assembly. Each stands in for
// a loop in plain Go beside its caller, and may be called only if Available is set.
//
// None checks its bounds, so each comment says what the caller must ensure.
package simd

// MaxCommonWords is the most words that ListCommon takes at once.
const MaxCommonWords = 256

// Slack is how many entries past its result a function that lists things may write.
const Slack = 16
