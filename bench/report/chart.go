package main

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// The chart has a panel for each scene that is also written by hand, with logarithmic axes and one legend.
const (
	panelWidth, chartHeight = 320, 364
	plotLeft, plotWidth     = 58, 236
	plotTop, plotHeight     = 40, 240
)

type curve struct{ impl, label, colour string }

var curves = []curve{
	{thicket, "Thicket", "#009e73"}, {dense, "Thicket with Dense", "#0072b2"},
	{donburi, "donburi by hand", "#e69f00"}, {flat, "plain slices", "#222222"},
}

type canvas struct {
	strings.Builder
	// The powers of ten at the ends of the axes.
	low, high, fewest, most float64
}

func chart(r *results) string {
	c := &canvas{low: 3, high: 8, fewest: 2, most: 4}
	for _, scene := range handWritten {
		for _, curve := range curves {
			s := frame(scene, curve.impl, 1)
			for _, agents := range r.sizes(s) {
				time, size := math.Log10(r.nanos(s, agents)), math.Log10(float64(agents))
				c.low, c.high = min(c.low, math.Floor(time)), max(c.high, math.Ceil(time))
				c.fewest, c.most = min(c.fewest, size), max(c.most, size)
			}
		}
	}
	fmt.Fprintf(c, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" font-family="sans-serif" font-size="12">
<title>The time of a frame against the number of agents</title>
<rect width="100%%" height="100%%" fill="white"/>
`, panelWidth*len(handWritten), chartHeight)
	for i, scene := range handWritten {
		fmt.Fprintf(c, "<g transform=\"translate(%d)\">\n", i*panelWidth)
		c.axes("A frame of the " + scene + " scene")
		for _, curve := range curves {
			c.curve(r, frame(scene, curve.impl, 1), curve.colour)
		}
		c.WriteString("</g>\n")
	}
	for i, curve := range curves {
		x, y := plotLeft+150*i, chartHeight-18
		fmt.Fprintf(c, "<path d=\"M%d %dh16\" stroke=%q stroke-width=\"3\"/>\n", x, y, curve.colour)
		c.text(float64(x+22), float64(y+4), "start", curve.label)
	}
	return c.String() + "</svg>\n"
}

func (c *canvas) x(power float64) float64 {
	return plotLeft + plotWidth*(power-c.fewest)/(c.most-c.fewest)
}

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
	for power := math.Ceil(c.fewest); power <= c.most+1e-9; power++ {
		c.text(c.x(power), bottom+18, "middle", thousands(int(math.Pow10(int(power)))))
	}
	c.text(middle, bottom+36, "middle", "agents")
}

func (c *canvas) curve(r *results, s series, colour string) {
	var points []string
	for _, agents := range r.sizes(s) {
		x, y := c.x(math.Log10(float64(agents))), c.y(math.Log10(r.nanos(s, agents)))
		points = append(points, fmt.Sprintf("%.1f,%.1f", x, y))
		fmt.Fprintf(c, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\" fill=%q/>\n", x, y, colour)
	}
	fmt.Fprintf(c, "<polyline points=%q fill=\"none\" stroke=%q stroke-width=\"1.5\"/>\n", strings.Join(points, " "), colour)
}
