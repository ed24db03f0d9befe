package paint

import (
	"image"
	"image/draw"
	"math"
	"slices"
)

// contour is a closed polygon: x and y alternate.
type contour []float64

// Polygon fills the shape with the given corners: x and y alternate.
func (c Canvas) Polygon(ink Ink, corners ...float64) { c.fill(ink, corners) }

// Line draws a straight stroke with square ends.
func (c Canvas) Line(ink Ink, width, x0, y0, x1, y1 float64) {
	across := width / 2 / math.Hypot(x1-x0, y1-y0)
	dx, dy := (y0-y1)*across, (x1-x0)*across
	c.Polygon(ink, x0+dx, y0+dy, x1+dx, y1+dy, x1-dx, y1-dy, x0-dx, y0-dy)
}

// Lens fills a leaf shape between two tips.
func (c Canvas) Lens(ink Ink, width, x0, y0, x1, y1 float64) {
	const steps = 24
	across := width / 2 / math.Hypot(x1-x0, y1-y0)
	corners := make(contour, 0, 2*steps)
	for i := range steps {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / steps)
		along, bulge := (1-cos)/2, sin*math.Abs(sin)*across
		corners = append(corners, x0+(x1-x0)*along+(y0-y1)*bulge, y0+(y1-y0)*along+(x1-x0)*bulge)
	}
	c.fill(ink, corners)
}

// fill paints the inside of some contours. One that runs against another cuts
// a hole in it.
func (c Canvas) fill(ink Ink, contours ...contour) {
	box := c.bounds(contours)
	if box.Empty() {
		return
	}
	s := c.scratchpads
	s.rasterizer.Reset(box.Dx(), box.Dy())
	s.rasterizer.DrawOp = draw.Src
	for _, corners := range contours {
		for i := 0; i < len(corners); i += 2 {
			x, y := c.texels(corners[i], corners[i+1])
			boxX, boxY := float32(x-float64(box.Min.X)), float32(y-float64(box.Min.Y))
			if i == 0 {
				s.rasterizer.MoveTo(boxX, boxY)
			} else {
				s.rasterizer.LineTo(boxX, boxY)
			}
		}
		s.rasterizer.ClosePath()
	}
	area := box.Dx() * box.Dy()
	s.coverage = slices.Grow(s.coverage[:0], area)[:area]
	mask := image.Alpha{Pix: s.coverage, Stride: box.Dx(), Rect: s.rasterizer.Bounds()}
	s.rasterizer.Draw(&mask, mask.Rect, image.Opaque, image.Point{})

	for y := box.Min.Y; y < box.Max.Y; y++ {
		row, color := c.row(y, box.Min.X, box.Max.X), ink.At(c.unitY(y))
		for i, coverage := range mask.Pix[(y-box.Min.Y)*mask.Stride:][:mask.Stride] {
			if coverage != 0 {
				blend(row[4*i:], color, coverage)
			}
		}
	}
}

// bounds returns the texels that the contours may touch.
func (c Canvas) bounds(contours []contour) image.Rectangle {
	var box image.Rectangle
	for _, corners := range contours {
		for i := 0; i < len(corners); i += 2 {
			x, y := c.texels(corners[i], corners[i+1])
			box = box.Union(image.Rect(round(x)-1, round(y)-1, round(x)+1, round(y)+1))
		}
	}
	return box.Intersect(c.clip)
}
