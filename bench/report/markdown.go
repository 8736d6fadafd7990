package main

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

const missing = "–"

// replaceSection puts text between <!-- name --> and <!-- /name -->.
func replaceSection(page, name, text string) (string, error) {
	begin, end := "<!-- "+name+" -->", "<!-- /"+name+" -->"
	before, rest, _ := strings.Cut(page, begin)
	_, after, found := strings.Cut(rest, end)
	if !found || strings.Count(page, begin) != 1 || strings.Count(page, end) != 1 {
		return "", fmt.Errorf("want one %s followed by one %s", begin, end)
	}
	return before + begin + "\n" + text + end + after, nil
}

// figure gives three significant digits, or a whole number.
func figure(v float64) string {
	switch {
	case math.IsNaN(v):
		return missing
	case v == 0 || v >= 100:
		return thousands(int(math.Round(v)))
	case v >= 10:
		return fmt.Sprintf("%.1f", v)
	case v >= 0.1:
		return fmt.Sprintf("%.2f", v)
	}
	return fmt.Sprintf("%.3f", v)
}

func thousands(n int) string {
	if n < 1000 {
		return strconv.Itoa(n)
	}
	return fmt.Sprintf("%s,%03d", thousands(n/1000), n%1000)
}

// table aligns all but the first few columns, which hold labels, to the right.
func table(labels int, rows [][]string) string {
	var b strings.Builder
	for i, row := range rows {
		b.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			b.WriteString("|" + strings.Repeat("---|", labels) + strings.Repeat("--:|", len(row)-labels) + "\n")
		}
	}
	return b.String()
}

// duration words nanoseconds in the unit that suits them.
func duration(nanos float64) string {
	switch {
	case math.IsNaN(nanos):
		return missing
	case nanos < 1e6:
		return figure(nanos/1e3) + " µs"
	}
	return figure(nanos/1e6) + " ms"
}

// speed words a speedup.
func speed(ratio float64) string {
	switch {
	case math.IsNaN(ratio):
		return missing
	case max(ratio, 1/ratio) < noise:
		return "as fast"
	case ratio < 1:
		return fmt.Sprintf("%.1fx slower", 1/ratio)
	}
	return fmt.Sprintf("%.1fx faster", ratio)
}

// whole rounds a figure for a format that takes an int.
func whole(format string, v float64) string {
	if math.IsNaN(v) {
		return missing
	}
	return fmt.Sprintf(format, int(math.Round(v)))
}
