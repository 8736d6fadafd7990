package neighbours

import (
	"math"
	"slices"

	dmath "github.com/yohamta/donburi/features/math"

	"github.com/thicket/thicket/internal/base/simd"
)

const (
	pointsPerCell    = 2  // the aim where queries span many points
	maxCellsPerPoint = 64 // the limit where they span few
	maxCrowding      = 24 // points in the average point's cell, before a region is halved
)

type regionKind uint8

const (
	cells  regionKind = iota // rows of square cells, each row contiguous in layer.points
	halves                   // two smaller regions
	pile                     // many points at one position, in compareItems order
)

// region holds some of one layer's points.
type region struct {
	box
	kind regionKind

	// For cells.
	size, perUnit    float64 // a cell's side, and its inverse
	lastCol, lastRow int
	firstCell        int // in layer.starts

	// For halves, two regions; for a pile, its range in layer.points.
	a, b int32
}

func (r *region) col(x float64) int { return clampCell((x-r.x.low)*r.perUnit, r.lastCol) }
func (r *region) row(y float64) int { return clampCell((y-r.y.low)*r.perUnit, r.lastRow) }

// span returns the range of points in one row, from column first to last.
func (l *layer) span(r *region, row, first, last int) (begin, end int32) {
	base := r.firstCell + row*(r.lastCol+1)
	return l.starts[base+first], l.starts[base+last+1]
}

// addRegion moves unsorted[begin:end] into points[begin:end] and returns the
// index of the region that holds them.
func (l *layer) addRegion(begin, end int, bounds box, reach float64, depth int) int32 {
	points := l.unsorted[begin:end]
	r := region{box: bounds}
	switch {
	case len(points) > maxCrowding && r.x.length() == 0 && r.y.length() == 0:
		r.kind, r.a, r.b = pile, int32(begin), int32(end)
		if l.items != nil { // a queue has none
			slices.SortFunc(points, func(a, b point) int { return compareItems(l.items[a.Item], l.items[b.Item]) })
		}
		copy(l.points[begin:], points)
	case l.sortIntoCells(&r, begin, end, reach):
		r.kind = cells
	default:
		middle := begin + halve(points, r.box, depth)
		r.kind = halves
		r.a = l.addRegion(begin, middle, boundsOf(l.unsorted[begin:middle]), reach, depth+1)
		r.b = l.addRegion(middle, end, boundsOf(l.unsorted[middle:end]), reach, depth+1)
	}
	l.regions = append(l.regions, r)
	return int32(len(l.regions) - 1)
}

// cellSize suits the density, but shrinks towards reach among sparse points, so
// that most queries there meet only empty cells.
func cellSize(b box, count int, perCell, reach float64) float64 {
	width, height := b.x.length(), b.y.length()
	if count <= 4 { // one cell
		return 2 * max(width, height, tiny)
	}
	sizeFor := func(cells float64) float64 {
		return max(math.Sqrt(width*height/cells), max(width, height)/cells, tiny)
	}
	size := sizeFor(float64(count) / perCell)
	if reach > 0 && reach < size {
		size = max(reach, sizeFor(float64(count)*maxCellsPerPoint))
	}
	return size
}

// sortIntoCells is a counting sort. It gives up if the points crowd into few cells.
func (l *layer) sortIntoCells(r *region, begin, end int, reach float64) bool {
	points, cellOf := l.unsorted[begin:end], l.cellOf[begin:end]
	r.size = cellSize(r.box, len(points), l.perCell, reach)
	r.perUnit = 1 / r.size
	r.lastCol, r.lastRow = int(r.x.length()*r.perUnit), int(r.y.length()*r.perUnit)
	r.firstCell = len(l.starts)
	l.starts = resize(l.starts, r.firstCell+(r.lastCol+1)*(r.lastRow+1)+1)
	starts := l.starts[r.firstCell:]
	clear(starts)

	var pairs int64 // of points that share a cell
	simd.Squares(points, &simd.Screen{Low: dmath.Vec2{X: r.x.low, Y: r.y.low}, PerUnit: r.perUnit, LastCol: uint32(r.lastCol), LastRow: uint32(r.lastRow)}, cellOf)
	for _, cell := range cellOf {
		pairs += int64(starts[cell])
		starts[cell]++
	}
	if 2*pairs > maxCrowding*int64(len(points)) {
		l.starts = l.starts[:r.firstCell]
		return false
	}

	// Each entry becomes its cell's end, and filling walks it back to the start.
	offset := int32(begin)
	for cell, count := range starts {
		offset += count
		starts[cell] = offset
	}
	for i, cell := range cellOf {
		starts[cell]--
		cellOf[i] = uint32(starts[cell])
	}
	for i, place := range cellOf { // a loop of its own, in which no store waits to learn its address
		l.points[place] = points[i]
	}
	return true
}

// halve partitions points along the longer side of their bounds, and returns
// the size of the first part. Neither part is empty.
func halve(points []point, b box, depth int) int {
	side, coordinate := b.x, func(p *point) float64 { return p.X }
	if b.y.high-b.y.low > b.x.high-b.x.low {
		side, coordinate = b.y, func(p *point) float64 { return p.Y }
	}

	// Cutting in the middle parts clusters without splitting them. An occasional
	// cut at the median keeps the tree shallow when outliers come at every scale.
	cut := side.low/2 + side.high/2
	if depth%3 == 2 {
		var sample [15]float64
		for i := range sample {
			sample[i] = coordinate(&points[i*len(points)/len(sample)])
		}
		slices.Sort(sample[:])
		cut = sample[len(sample)/2]
	}
	cut = min(max(cut, math.Nextafter(side.low, side.high)), side.high)

	below := 0
	for i := range points {
		if coordinate(&points[i]) < cut {
			points[i], points[below] = points[below], points[i]
			below++
		}
	}
	return below
}
