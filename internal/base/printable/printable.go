// Package printable makes text from a file safe to print.
package printable

import (
	"strconv"
	"strings"
	"unicode"
)

// Text spells out line breaks, terminal escapes and other characters that would act instead of showing.
func Text(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
