// Package nearest finds the names that a mistaken one most likely meant.
package nearest

import (
	"cmp"
	"slices"
	"strings"
)

// longest is how much of a name is compared, which bounds the cost of a very long one.
const longest = 200

// Names returns up to n of the known names, the nearest to asked first, whatever their case.
// Those that are equally near keep their order.
func Names(asked string, known []string, n int) []string {
	plain := func(name string) string { return strings.ToLower(name[:min(len(name), longest)]) }
	asked = plain(asked)
	distances := make(map[string]int, len(known))
	for _, name := range known {
		distances[name] = editDistance(asked, plain(name))
	}
	sorted := slices.Clone(known)
	slices.SortStableFunc(sorted, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return sorted[:min(n, len(sorted))]
}

// editDistance counts the bytes to delete and insert. With no substitutions, an abbreviation is
// nearer to the name that it shortens than to an unrelated short one.
func editDistance(a, b string) int {
	common := make([]int, len(b)+1) // the longest common subsequences of a so far and b[:j]
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			next := max(common[j], common[j+1])
			if a[i] == b[j] {
				next = diagonal + 1
			}
			diagonal, common[j+1] = common[j+1], next
		}
	}
	return len(a) + len(b) - 2*common[len(b)]
}
