// Package suggest finds the name that a misspelt one was meant to be.
package suggest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Hint returns `; did you mean "X"?` for the nearest of known, or "" if none is near.
func Hint(typed string, known []string) string {
	length := utf8.RuneCountInString(typed)
	best, bestDistance := "", max(2, length/3)+1
	for _, name := range known {
		other := utf8.RuneCountInString(name)
		if max(length-other, other-length) >= bestDistance || length > 200 {
			continue
		}
		distance := levenshtein.ComputeDistance(strings.ToLower(typed), strings.ToLower(name))
		if distance < bestDistance && distance < max(length, other) {
			best, bestDistance = name, distance
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}
