package paint

import (
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

// glyph is a letter one unit in size, standing on y = 0.
type glyph struct {
	contours []contour
	advance  float64
}

// alphabet holds Go Bold's Latin-1 letters. A font.Face keeps scratch memory
// and cannot be shared between goroutines; outlines that never change can.
var alphabet = sync.OnceValue(func() *[256]glyph {
	const em = 2048
	var glyphs [256]glyph
	var buffer sfnt.Buffer
	face := must(sfnt.Parse(gobold.TTF))
	for letter := ' '; int(letter) < len(glyphs); letter++ {
		index := must(face.GlyphIndex(&buffer, letter))
		advance := must(face.GlyphAdvance(&buffer, index, fixed.I(em), font.HintingNone))
		segments := must(face.LoadGlyph(&buffer, index, fixed.I(em), nil))
		glyphs[letter] = glyph{flatten(segments, 1.0/(64*em)), float64(advance) / (64 * em)}
	}
	return &glyphs
})

// must is for the font, which is compiled in: no input can make it fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// flatten turns a TrueType outline's lines and quadratic curves into polygons.
func flatten(segments sfnt.Segments, scale float64) []contour {
	const steps = 4
	var contours []contour
	for _, s := range segments {
		x, y := float64(s.Args[0].X)*scale, float64(s.Args[0].Y)*scale
		if s.Op == sfnt.SegmentOpMoveTo {
			contours = append(contours, nil)
		}
		corners := &contours[len(contours)-1]
		if s.Op != sfnt.SegmentOpQuadTo {
			*corners = append(*corners, x, y)
			continue
		}
		x0, y0 := (*corners)[len(*corners)-2], (*corners)[len(*corners)-1]
		x1, y1 := float64(s.Args[1].X)*scale, float64(s.Args[1].Y)*scale
		for i := range steps {
			t := float64(i+1) / steps
			a, b, c := (1-t)*(1-t), 2*t*(1-t), t*t
			*corners = append(*corners, a*x0+b*x+c*x1, a*y0+b*y+c*y1)
		}
	}
	return contours
}

func glyphOf(letter rune) glyph {
	if letter > 255 {
		letter = '?'
	}
	return alphabet()[letter]
}

// TextWidth measures a line of text at size 1.
func TextWidth(text string) (width float64) {
	for _, letter := range text {
		width += glyphOf(letter).advance
	}
	return width
}

// Text letters one line of Latin-1, starting at x, with its baseline at y.
func (c Canvas) Text(ink Color, size, x, y float64, text string) {
	for _, letter := range text {
		g := glyphOf(letter)
		c.At(x, y, size).fill(ink, g.contours...)
		x += g.advance * size
	}
}

// Centered letters one line with its middle at x.
func (c Canvas) Centered(ink Color, size, x, y float64, text string) {
	c.Text(ink, size, x-TextWidth(text)*size/2, y, text)
}
