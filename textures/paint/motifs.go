package paint

// Motifs that several pictures share. Each is drawn about the origin; place
// and size it with Canvas.At.

// Sun draws a disc of radius 1 inside three rings of glow.
func (c Canvas) Sun(color Color) {
	for _, radius := range [...]float64{2.3, 1.8, 1.36} {
		c.Disc(color.Alpha(0.14), 0, 0, radius)
	}
	c.Disc(color, 0, 0, 1)
}

// Pine draws a tree one unit tall.
func (c Canvas) Pine(color Color) {
	c.Polygon(color, 0, -1, 0.14, -0.66, 0.07, -0.67, 0.21, -0.38, 0.11, -0.4, 0.28, -0.1, 0.03, -0.13, 0.03, 0.1,
		-0.03, 0.1, -0.03, -0.13, -0.28, -0.1, -0.11, -0.4, -0.21, -0.38, -0.07, -0.67, -0.14, -0.66)
}

// Bird draws a gull two units across.
func (c Canvas) Bird(color Color) {
	c.Polygon(color, 0, 0, 0.4, -0.45, 1, -0.45, 0.45, -0.25, 0, 0.25, -0.45, -0.15, -1, -0.2, -0.45, -0.35)
}

// Boat draws a sailing boat one unit tall, heading right.
func (c Canvas) Boat(hull, sail, jib Color) {
	c.Polygon(sail, -0.02, -0.96, -0.02, -0.17, -0.44, -0.17, -0.3, -0.55)
	c.Polygon(jib, 0.03, -0.82, 0.26, -0.52, 0.38, -0.17, 0.03, -0.17)
	c.Line(hull, 0.025, 0, -1, 0, -0.1)
	c.Polygon(hull, -0.46, -0.12, 0.52, -0.13, 0.34, 0.02, -0.38, 0.02)
}

// Cloud draws a flat-bottomed cloud two units across.
func (c Canvas) Cloud(color Color) {
	above := c.Panel(-1, -1, 2, 1, 2)
	above.Disc(color, 0.28, 1, 0.24)
	above.Disc(color, 0.8, 0.92, 0.42)
	above.Disc(color, 1.32, 0.98, 0.32)
	above.Disc(color, 1.74, 1, 0.18)
}

// Lighthouse draws a striped tower one unit tall, with its lamp at 0, -0.83.
func (c Canvas) Lighthouse() {
	const bands, height = 5, 0.74
	half := func(y float64) float64 { return 0.125 + 0.07*y }
	for i := range bands {
		low, high := -height*float64(i)/bands, -height
		c.Polygon([]Color{Cream, Coral}[i%2], -half(low), low, half(low), low, half(high), high, -half(high), high)
	}
	c.Polygon(Plum.Alpha(0.35), 0.045, 0, half(0), 0, half(-height), -height, 0.025, -height)
	c.Rect(Night, -0.045, -0.085, 0.05, 0.085)
	c.Rect(Night, -0.03, -0.39, 0.026, 0.045)
	c.Rect(Night, -0.025, -0.68, 0.026, 0.045)
	c.Rect(Amber, -0.055, -0.89, 0.11, 0.14)
	c.Disc(Cream, 0, -0.83, 0.036)
	c.Rect(Night, -0.105, -0.76, 0.21, 0.026)
	c.Rect(Night, -0.1, -0.8, 0.2, 0.006)
	for i := range 7 {
		c.Rect(Night, -0.1+float64(i)*0.0323, -0.8, 0.006, 0.04)
	}
	c.Polygon(Night, -0.085, -0.885, 0, -0.97, 0.085, -0.885)
	c.Line(Night, 0.008, 0, -0.96, 0, -1)
}
