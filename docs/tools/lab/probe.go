package lab

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"regexp"
	"strconv"
)

// Probe is a claim about part of a picture.
type Probe struct {
	text      string
	region    image.Rectangle
	contrast  bool      // measure the spread of brightness, not the mean colour
	low, high []float64 // bounds on each number measured
}

const defaultTolerance = 8

func parseProbe(kind, value string) (Probe, error) {
	const point, size, colour = `(\d+),(\d+)`, ` +(\d+)x(\d+)`, ` +is +(\d+),(\d+),(\d+)(?: +within +(\d+))?`
	pattern, form := point+`()()`+colour, "X,Y is R,G,B [within N]"
	switch kind {
	case "mean":
		pattern, form = point+size+colour, "X,Y WxH is R,G,B [within N]"
	case "contrast":
		pattern, form = point+size+` +is +(\d+) +to +(\d+)`, "X,Y WxH is LOW to HIGH"
	}
	match := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(value)
	if match == nil {
		return Probe{}, fmt.Errorf("write this as: %s %s", kind, form)
	}
	number := func(i, otherwise int) int {
		if n, err := strconv.Atoi(match[i]); err == nil {
			return n
		}
		return otherwise
	}
	x, y := number(1, -1), number(2, -1)
	p := Probe{text: kind + " " + value, region: image.Rect(x, y, x+number(3, 1), y+number(4, 1)), contrast: kind == "contrast"}
	if p.contrast {
		p.low, p.high = []float64{float64(number(5, 0))}, []float64{float64(number(6, 0))}
		return p, nil
	}
	for i := 5; i < 8; i++ {
		want, tolerance := number(i, 0), number(8, defaultTolerance)
		p.low, p.high = append(p.low, float64(want-tolerance)), append(p.high, float64(want+tolerance))
	}
	return p, nil
}

// check reports whether the claim holds, and what was measured.
func (p Probe) check(picture image.Image) (holds bool, measured []float64, err error) {
	if p.region.Empty() || !p.region.In(picture.Bounds()) {
		return false, nil, fmt.Errorf("%q is not inside the picture, %v", p.text, picture.Bounds())
	}
	var r, g, b, grey, greySquared float64
	for y := p.region.Min.Y; y < p.region.Max.Y; y++ {
		for x := p.region.Min.X; x < p.region.Max.X; x++ {
			c := color.NRGBAModel.Convert(picture.At(x, y)).(color.NRGBA)
			r, g, b = r+float64(c.R), g+float64(c.G), b+float64(c.B)
			v := float64(color.GrayModel.Convert(c).(color.Gray).Y)
			grey, greySquared = grey+v, greySquared+v*v
		}
	}
	n := float64(p.region.Dx() * p.region.Dy())
	measured = []float64{r / n, g / n, b / n}
	if p.contrast {
		measured = []float64{math.Sqrt(max(greySquared/n-grey*grey/(n*n), 0))}
	}
	holds = true
	for i := range measured {
		measured[i] = math.Round(measured[i])
		holds = holds && p.low[i] <= measured[i] && measured[i] <= p.high[i]
	}
	return holds, measured, nil
}
