// Package mip builds mip chains on the CPU.
package mip

import (
	"fmt"
	"image"

	"vksteps/common/pixels"
	"vksteps/common/texel"
)

// Version changes whenever any filter's output does.
const Version = 1

// Kind says what a picture's numbers mean, and so how to average them.
type Kind uint8

// The kinds.
const (
	Color Kind = iota
	CutoutColor
	Normal
	Data
	Palette
)

// Recipe is how one chain is made.
type Recipe struct {
	Kind   Kind
	Cutoff float32
}

func (r Recipe) String() string { return fmt.Sprint(r.Kind, r.Cutoff) }

// Shape is the shape of the chain that the recipe makes.
func (r Recipe) Shape(width, height int) texel.Shape {
	s := texel.Shape{Width: width, Height: height, Levels: texel.LevelCount(width, height), SRGB: r.Kind != Normal && r.Kind != Data}
	if r.Kind == Palette {
		s.Levels = 1
	}
	return s
}

// Generate makes a picture's whole chain.
func Generate(picture *image.NRGBA, r Recipe) texel.Chain {
	shape := r.Shape(picture.Rect.Dx(), picture.Rect.Dy())
	chain := texel.Chain{Shape: shape, Data: make([]byte, shape.Bytes())}
	for y := range shape.Height {
		copy(chain.Data[4*y*shape.Width:][:4*shape.Width], picture.Pix[y*picture.Stride:])
	}
	PrepareBase(chain, r)
	Fill(chain, r)
	return chain
}

// PrepareBase edits level 0 in place.
func PrepareBase(chain texel.Chain, r Recipe) {
	base := chain.LevelData(0)
	for i := 3; r.Kind == Normal && i < len(base); i += 4 {
		base[i] = 255
	}
}

// Fill writes every level after the first.
func Fill(chain texel.Chain, r Recipe) {
	for level := 1; level < chain.Levels; level++ {
		s, d := chain.Level(level-1), chain.Level(level)
		for i := range d.Bytes() {
			x, y, c := i/4%d.Width, i/4/d.Width, i%4
			var light, plain float32
			for k := range 4 {
				v := chain.Data[s.Offset+min(2*y+k/2, s.Height-1)*s.RowBytes+4*min(2*x+k%2, s.Width-1)+c]
				light, plain = light+pixels.ToLinear(v)/4, plain+float32(v)/4
			}
			chain.Data[d.Offset+i] = uint8(plain + 0.5)
			if chain.SRGB && c < 3 {
				chain.Data[d.Offset+i] = pixels.ToSRGB(light)
			}
		}
	}
}
