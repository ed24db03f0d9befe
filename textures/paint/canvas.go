// Package paint draws the course's pictures: flat shapes, gradients and
// lettering, antialiased, in one palette. Canvases share no mutable state, so
// any number of pictures can be painted at once.
package paint

import (
	"encoding/binary"
	"image"
	"math"

	"golang.org/x/image/vector"
)

// Canvas draws on part of a picture, in units of the caller's choosing, with
// x to the right and y down. One goroutine may use it at a time.
type Canvas struct {
	picture     *image.NRGBA
	clip        image.Rectangle
	left, top   float64 // where the origin is, in texels
	scale       float64 // texels to the unit
	scratchpads *scratchpads
}

// scratchpads is the memory that outlines are filled with, kept between shapes.
type scratchpads struct {
	rasterizer vector.Rasterizer
	coverage   []uint8
}

// On returns a canvas on the whole picture, the given number of units wide.
func On(picture *image.NRGBA, units float64) Canvas {
	r := picture.Rect
	return Canvas{picture, r, float64(r.Min.X), float64(r.Min.Y), float64(r.Dx()) / units, &scratchpads{}}
}

// Panel returns a canvas that is clipped to a rectangle of this one, has its
// origin in the rectangle's corner, and is the given number of units wide.
func (c Canvas) Panel(x, y, width, height, units float64) Canvas {
	c.clip = c.snap(x, y, width, height)
	return c.At(x, y, width/units)
}

// At returns a canvas with its origin at x, y and its units scaled.
func (c Canvas) At(x, y, scale float64) Canvas {
	c.left, c.top = c.texels(x, y)
	c.scale *= scale
	return c
}

// Clear replaces everything on the canvas, alpha included.
func (c Canvas) Clear(color Color) {
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		set(c.row(y, c.clip.Min.X, c.clip.Max.X), color)
	}
}

// Shade replaces every texel with a function of its centre.
func (c Canvas) Shade(shade func(x, y float64) Color) {
	for y := c.clip.Min.Y; y < c.clip.Max.Y; y++ {
		row, unitY := c.row(y, c.clip.Min.X, c.clip.Max.X), c.unitY(y)
		for i := range c.clip.Dx() {
			binary.BigEndian.PutUint32(row[4*i:], uint32(shade(c.unitX(c.clip.Min.X+i), unitY)))
		}
	}
}

func (c Canvas) texels(x, y float64) (float64, float64) { return c.left + x*c.scale, c.top + y*c.scale }
func (c Canvas) unitX(x int) float64                    { return (float64(x) + 0.5 - c.left) / c.scale }
func (c Canvas) unitY(y int) float64                    { return (float64(y) + 0.5 - c.top) / c.scale }

// snap rounds a rectangle to whole texels and clips it.
func (c Canvas) snap(x, y, width, height float64) image.Rectangle {
	x0, y0 := c.texels(x, y)
	x1, y1 := c.texels(x+width, y+height)
	return image.Rect(round(x0), round(y0), round(x1), round(y1)).Intersect(c.clip)
}

// round leans slightly upwards, so that an edge exactly between two texels
// falls the same way whether or not the processor fuses multiply and add.
func round(v float64) int { return int(math.Floor(v + 0.5 + 1e-6)) }

func (c Canvas) row(y, from, to int) []uint8 {
	start := c.picture.PixOffset(from, y)
	return c.picture.Pix[start : start+4*(to-from)]
}

// set fills a run by doubling what is already filled.
func set(run []uint8, color Color) {
	if len(run) == 0 {
		return
	}
	binary.BigEndian.PutUint32(run, uint32(color))
	for done := 4; done < len(run); done *= 2 {
		copy(run[done:], run[:done])
	}
}

// cover lays a colour over a whole run.
func cover(run []uint8, color Color) {
	if uint8(color) == 255 {
		set(run, color)
		return
	}
	for i := 0; i < len(run); i += 4 {
		blend(run[i:], color, 255)
	}
}

// blend lays a colour over the first texel of a run, keeping alpha straight.
func blend(run []uint8, color Color, coverage uint8) {
	alpha := color & 0xFF * Color(coverage) / 255
	if alpha == 0 {
		return
	}
	under := Color(binary.BigEndian.Uint32(run))
	total, weight := Color(255), alpha+alpha>>7
	if uint8(under) != 255 {
		total = alpha + under&0xFF*(255-alpha)/255
		weight = alpha * 256 / total
	}
	binary.BigEndian.PutUint32(run, uint32(under.mix(color, weight)&^0xFF|total))
}
