package main

import (
	"cmp"
	"fmt"
	"html"
	"math"
	"slices"
	"strings"
)

// The chart is a row of panels with logarithmic axes and one scale, each with its legend beneath.
const (
	panelWidth, chartHeight = 320, 444
	plotLeft, plotWidth     = 58, 236
	plotTop, plotHeight     = 40, 240
	legendRows              = 5
)

var panels = []struct{ title, prefix string }{
	{"Guard tree, behaviour alone", "Tick/tree=guard/"},
	{"Crowd, whole frame", "Frame/scene=crowd/"},
	{"Battle, whole frame", "Frame/scene=battle/"},
}

var colours = map[string]string{
	"thicket": "#009e73", dense: "#0072b2", typed: "#56b4e9", "thicket-entry": "#7b52ab",
	"flat": "#222222", "donburi": "#e69f00", "pointer": "#cc79a7", "gobt": "#d55e00",
}

// drawn leaves to the tables the series that would crowd a panel and add little: a user's batch leaves,
// which lie on the stock ones, and more workers without dense storage.
func drawn(r *results, prefix string) []string {
	return slices.DeleteFunc(r.series(prefix), func(series string) bool {
		return field(series, "impl") == "thicket-user" || field(series, "impl") == "thicket" && field(series, "workers") == "2"
	})
}

type canvas struct {
	strings.Builder
	low, high float64 // the powers of ten at the ends of the time axis
}

// logTime is the power of ten of one step's nanoseconds.
func logTime(r *results, series string, agents int) float64 {
	return math.Log10(r.median(at(series, agents), perAgent) * float64(agents))
}

func chart(r *results) string {
	c := &canvas{low: 3, high: 8}
	for _, panel := range panels {
		for _, series := range drawn(r, panel.prefix) {
			for _, agents := range sizes {
				if v := logTime(r, series, agents); !math.IsNaN(v * 0) {
					c.low, c.high = min(c.low, math.Floor(v)), max(c.high, math.Ceil(v))
				}
			}
		}
	}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" font-family="sans-serif" font-size="12">
<title>Time against the number of agents</title>
<rect width="100%%" height="100%%" fill="white"/>
`, panelWidth*len(panels), chartHeight)
	for i, panel := range panels {
		fmt.Fprintf(c, "<g transform=\"translate(%d)\">\n", i*panelWidth)
		c.axes(panel.title)
		for row, series := range drawn(r, panel.prefix) {
			c.curve(r, series, row)
		}
		c.WriteString("</g>\n")
	}
	return c.String() + "</svg>\n"
}

func (c *canvas) x(size int) float64 { return plotLeft + plotWidth*float64(size)/float64(len(sizes)-1) }
func (c *canvas) y(power float64) float64 {
	return plotTop + plotHeight*(c.high-power)/(c.high-c.low)
}

func (c *canvas) text(x, y float64, anchor, text string) {
	fmt.Fprintf(c, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=%q>%s</text>\n", x, y, anchor, html.EscapeString(text))
}

func (c *canvas) rule(y float64, style string) {
	fmt.Fprintf(c, "<path d=\"M%d %.1fh%d\" %s/>\n", plotLeft, y, plotWidth, style)
}

func (c *canvas) axes(title string) {
	const middle, bottom = plotLeft + plotWidth/2, plotTop + plotHeight
	c.text(middle, plotTop-18, "middle", title)
	for power := c.low; power <= c.high; power++ {
		unit := min(max(int(power), 0)/3, 3)
		c.rule(c.y(power), `stroke="#ddd"`)
		c.text(plotLeft-6, c.y(power)+4, "end", fmt.Sprintf("%g %s", math.Pow10(int(power)-3*unit), []string{"ns", "µs", "ms", "s"}[unit]))
	}
	budget := c.y(math.Log10(1e9 / 60))
	c.rule(budget, `stroke="#888" stroke-dasharray="4 3"`)
	c.text(plotLeft+2, budget-4, "start", "one frame at 60 Hz")
	for size, agents := range sizes {
		c.text(c.x(size), bottom+18, "middle", strings.NewReplacer(",000,000", "M", ",000", "k").Replace(thousands(agents)))
	}
	c.text(middle, bottom+36, "middle", "agents")
}

func (c *canvas) curve(r *results, series string, legendRow int) {
	label, dashes := field(series, "impl"), "none"
	colour := cmp.Or(colours[label], "#888")
	if workers := field(series, "workers"); workers != "" && workers != "1" {
		label, dashes = label+", "+workers+" workers", "6 4"
	}
	var points []string
	for size, agents := range sizes {
		if v := logTime(r, series, agents); !math.IsNaN(v * 0) {
			points = append(points, fmt.Sprintf("%.1f,%.1f", c.x(size), c.y(v)))
			fmt.Fprintf(c, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\" fill=%q/>\n", c.x(size), c.y(v), colour)
		}
	}
	fmt.Fprintf(c, "<polyline points=%q fill=\"none\" stroke=%q stroke-width=\"1.5\" stroke-dasharray=%q/>\n", strings.Join(points, " "), colour, dashes)
	x, y := plotLeft+legendRow/legendRows*plotWidth/2, plotTop+plotHeight+66+legendRow%legendRows*20
	fmt.Fprintf(c, "<path d=\"M%d %dh16\" stroke=%q stroke-width=\"3\" stroke-dasharray=%q/>\n", x, y, colour, dashes)
	c.text(float64(x+22), float64(y+4), "start", label)
}
