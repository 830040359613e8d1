// Package report composes the other packages into studies: sample sizes, a
// comparison of test strategies, and a report for managers and auditors.
package report
