package paint

import "image/color"

// Color is an sRGB colour with straight alpha, written 0xRRGGBBAA. It is an
// integer so that the palette can be constants.
type Color uint32

// The palette that every picture in the course is mixed from.
const (
	Night Color = 0x1B2340FF
	Plum  Color = 0x6B3F7AFF
	Rose  Color = 0xC8527AFF
	Coral Color = 0xF26B50FF
	Amber Color = 0xFBB540FF
	Sand  Color = 0xF3D9A4FF
	Cream Color = 0xFFF6E3FF
	Leaf  Color = 0x74B566FF
	Teal  Color = 0x1FA39AFF
	Ocean Color = 0x1F5F8BFF
	Sky   Color = 0x8FD0E3FF

	Black Color = 0x000000FF
	White Color = 0xFFFFFFFF
)

// RGBA packs four channels into a Color.
func RGBA(r, g, b, a uint8) Color {
	return Color(r)<<24 | Color(g)<<16 | Color(b)<<8 | Color(a)
}

// Data stores three numbers from 0 to 1 in an opaque Color, with no curve.
func Data(r, g, b float64) Color { return RGBA(code(r), code(g), code(b), 255) }

func code(v float64) uint8 { return uint8(Clamp(v)*255 + 0.5) }

// NRGBA unpacks the colour.
func (c Color) NRGBA() color.NRGBA {
	return color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
}

// Alpha returns the colour with an opacity from 0 to 1.
func (c Color) Alpha(opacity float64) Color { return c&^0xFF | Color(code(opacity)) }

// Mix returns the colour that lies the fraction t of the way to other. It
// mixes the encoded values, as a drawing program does.
func (c Color) Mix(other Color, t float64) Color { return c.mix(other, Color(Clamp(t)*256+0.5)) }

// mix takes a weight out of 256, and works on two channels at a time.
func (c Color) mix(other, weight Color) Color {
	const lanes, half = 0x00FF00FF, 0x00800080
	low := (c&lanes*(256-weight) + other&lanes*weight + half) >> 8 & lanes
	high := (c>>8&lanes*(256-weight) + other>>8&lanes*weight + half) &^ lanes
	return high | low
}

// Ink is what a shape is filled with. It varies from row to row only, which
// lets a long run of texels be filled by copying.
type Ink interface {
	// At returns the colour at height y, in the canvas's units.
	At(y float64) Color
}

// At makes a flat colour an Ink.
func (c Color) At(float64) Color { return c }

// Gradient is an Ink whose stops are evenly spaced from Top to Bottom.
type Gradient struct {
	Top, Bottom float64
	Stops       []Color
}

// Fade returns a gradient through two or more colours.
func Fade(top, bottom float64, stops ...Color) Gradient { return Gradient{top, bottom, stops} }

// At returns the colour at height y. The end stops continue for ever.
func (g Gradient) At(y float64) Color {
	t := Clamp((y-g.Top)/(g.Bottom-g.Top)) * float64(len(g.Stops)-1)
	i := min(int(t), len(g.Stops)-2)
	return g.Stops[i].Mix(g.Stops[i+1], t-float64(i))
}

// Spectrum runs once round the palette's hues as t goes from 0 to 1.
func Spectrum(t float64) Color {
	return Fade(0, 1, Coral, Amber, Leaf, Teal, Ocean, Plum, Rose, Coral).At(Fraction(t))
}
