package textures

import (
	"image"
	"image/color"
)

// PictureEdge is the width and height of the course's picture, which is opaque.
const PictureEdge = 512

// Swatch is a flat patch of the course's picture. Its value is known, so it
// shows whether a colour has reached the screen unchanged.
type Swatch struct {
	Name  string
	Area  image.Rectangle // in texels, from the top left
	Color color.NRGBA     // sRGB-encoded
}

// Swatches lists the patches along the foot of the picture, left to right.
// Each is 56 texels wide and 48 tall; patch i has its corner at 32+56i, 428.
func Swatches() []Swatch {
	return []Swatch{
		{"coral", slot(0), color.NRGBA{242, 107, 80, 255}},
		{"amber", slot(1), color.NRGBA{251, 181, 64, 255}},
		{"teal", slot(2), color.NRGBA{31, 163, 154, 255}},
		{"black", slot(3), color.NRGBA{0, 0, 0, 255}},
		{"grey 128", slot(4), color.NRGBA{128, 128, 128, 255}},
		{"white", slot(5), color.NRGBA{255, 255, 255, 255}},
		{"grey 188", slot(6), color.NRGBA{188, 188, 188, 255}},
	}
}

// Checker is the patch after the last swatch: single texels, black and white
// by turns. Averaged as light it matches its neighbour, grey 188.
func Checker() image.Rectangle { return slot(7) }

func slot(i int) image.Rectangle { return image.Rect(0, 0, 56, 48).Add(image.Pt(32+56*i, 428)) }
