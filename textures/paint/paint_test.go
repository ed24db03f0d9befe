package paint_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"vksteps/textures/paint"
)

func blank() *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, 100, 100)) }

// area is the total coverage, in texels.
func area(p *image.NRGBA) (sum float64) {
	for i := 3; i < len(p.Pix); i += 4 {
		sum += float64(p.Pix[i]) / 255
	}
	return sum
}

func TestShapesCoverTheirArea(t *testing.T) {
	const ink = paint.Coral
	for name, test := range map[string]struct {
		draw func(paint.Canvas)
		want float64
	}{
		"rectangle":      {func(c paint.Canvas) { c.Rect(ink, 10, 20, 30, 40) }, 1200},
		"frame":          {func(c paint.Canvas) { c.Frame(ink, 10, 10, 30, 20, 2) }, 30*20 - 26*16},
		"disc":           {func(c paint.Canvas) { c.Disc(ink, 50.3, 49.8, 30) }, math.Pi * 900},
		"clipped disc":   {func(c paint.Canvas) { c.Disc(ink, 0, 100, 40) }, math.Pi * 400},
		"triangle":       {func(c paint.Canvas) { c.Polygon(ink, 10, 10, 90, 10, 37, 60) }, 2000},
		"clipped square": {func(c paint.Canvas) { c.Polygon(ink, -50, -50, 20, -50, 20, 30, -50, 30) }, 600},
		"line":           {func(c paint.Canvas) { c.Line(ink, 4, 10, 10, 40, 50) }, 200},
		"ridge":          {func(c paint.Canvas) { c.Ridge(ink, 80, func(x float64) float64 { return 20 + x/3 }) }, 6000 - 5000.0/3},
		"scaled":         {func(c paint.Canvas) { c.At(50, 50, 10).Disc(ink, 1, 1, 2) }, math.Pi * 400},
		"panel":          {func(c paint.Canvas) { c.Panel(10, 10, 20, 30, 512).Disc(ink, 0, 0, 9999) }, 600},
		"outside":        {func(c paint.Canvas) { paint.Harbor(c.Panel(200, 200, 50, 50, 512)) }, 0},
	} {
		picture := blank()
		test.draw(paint.On(picture, 100))
		if got := area(picture); math.Abs(got-test.want) > test.want/100 {
			t.Errorf("%s covers %.1f texels, want %.1f", name, got, test.want)
		}
	}
}

func TestAlphaStaysStraight(t *testing.T) {
	picture := blank()
	paint.On(picture, 100).Disc(paint.RGBA(200, 0, 50, 200), 50, 50, 30)
	for i := 0; i < len(picture.Pix); i += 4 {
		if p := picture.Pix[i : i+4]; p[3] > 0 && (p[0] != 200 || p[2] != 50) {
			t.Fatalf("texel %d is %v; only its alpha should vary", i/4, p)
		}
	}
}

func TestTranslucentInkMixesWithWhatIsUnderIt(t *testing.T) {
	picture := blank()
	c := paint.On(picture, 100)
	c.Clear(paint.RGBA(100, 200, 0, 255))
	c.Rect(paint.RGBA(200, 0, 100, 64), 0, 0, 100, 100)
	if got, want := picture.NRGBAAt(5, 5), (color.NRGBA{125, 150, 25, 255}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestGradientPassesThroughItsStops(t *testing.T) {
	g := paint.Fade(10, 30, paint.Black, paint.White, paint.Coral)
	for y, want := range map[float64]paint.Color{0: paint.Black, 15: 0x808080FF, 20: paint.White, 99: paint.Coral} {
		if got := g.At(y); got != want {
			t.Errorf("at %v: %08x, want %08x", y, got, want)
		}
	}
}

func TestLettersAreUprightAndHaveHoles(t *testing.T) {
	inked := func(text string, x, y int) bool {
		picture := blank()
		paint.On(picture, 100).Centered(paint.Black, 100, 50, 90, text)
		return picture.NRGBAAt(x, y).A == 255
	}
	if !inked("L", 33, 25) || !inked("L", 70, 85) || inked("L", 70, 25) {
		t.Error("an L should have ink at top left and bottom right, and none at top right")
	}
	if !inked("O", 22, 54) || inked("O", 50, 54) {
		t.Error("an O should have ink at its side and none in its middle")
	}
}
