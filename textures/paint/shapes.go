package paint

import (
	"math"
	"slices"
)

// The shapes in this file know where their rows start and end, so they cost
// little more than a copy however large they are.

// Rect fills a rectangle. Its edges snap to texels, so they are always crisp.
func (c Canvas) Rect(ink Ink, x, y, width, height float64) {
	r := c.snap(x, y, width, height)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		cover(c.row(y, r.Min.X, r.Max.X), ink.At(c.unitY(y)))
	}
}

// Frame draws a border just inside a rectangle.
func (c Canvas) Frame(ink Ink, x, y, width, height, thickness float64) {
	c.Rect(ink, x, y, width, thickness)
	c.Rect(ink, x, y+height-thickness, width, thickness)
	c.Rect(ink, x, y+thickness, thickness, height-2*thickness)
	c.Rect(ink, x+width-thickness, y+thickness, thickness, height-2*thickness)
}

// Disc fills a circle.
func (c Canvas) Disc(ink Ink, x, y, radius float64) {
	cx, cy := c.texels(x, y)
	radius *= c.scale
	for y := max(round(cy-radius-1), c.clip.Min.Y); y < min(round(cy+radius+1), c.clip.Max.Y); y++ {
		dy, color := float64(y)+0.5-cy, ink.At(c.unitY(y))
		chord := func(radius float64) (from, to int) {
			half := math.Sqrt(max(radius*radius-dy*dy, 0))
			return c.clipX(round(cx - half)), c.clipX(round(cx + half))
		}
		rim := func(from, to int) {
			for x := from; x < to; x++ {
				dx := float64(x) + 0.5 - cx
				blend(c.row(y, x, x+1), color, code(radius+0.5-math.Sqrt(dx*dx+dy*dy)))
			}
		}
		outerFrom, outerTo := chord(radius + 0.5)
		innerFrom, innerTo := chord(max(radius-0.5, 0))
		rim(outerFrom, innerFrom)
		cover(c.row(y, innerFrom, innerTo), color)
		rim(innerTo, outerTo)
	}
}

func (c Canvas) clipX(x int) int { return min(max(x, c.clip.Min.X), c.clip.Max.X) }

// Ridge fills from a skyline down to the height given as foot.
func (c Canvas) Ridge(ink Ink, foot float64, skyline func(x float64) float64) {
	if c.clip.Empty() {
		return
	}
	tops := make([]float64, c.clip.Dx())
	for i := range tops {
		_, tops[i] = c.texels(0, skyline(c.unitX(c.clip.Min.X+i)))
	}
	_, bottom := c.texels(0, foot)
	valley := slices.Max(tops)
	for y := max(int(slices.Min(tops)), c.clip.Min.Y); y < min(round(bottom), c.clip.Max.Y); y++ {
		row, color := c.row(y, c.clip.Min.X, c.clip.Max.X), ink.At(c.unitY(y))
		if float64(y) >= valley {
			cover(row, color)
			continue
		}
		for i := 0; i < len(tops); i++ {
			from := i
			for i < len(tops) && tops[i] <= float64(y) {
				i++
			}
			if i > from {
				cover(row[4*from:4*i], color)
			}
			if i < len(tops) && tops[i] < float64(y+1) {
				blend(row[4*i:], color, code(float64(y+1)-tops[i]))
			}
		}
	}
}
