package pixels

import (
	"image"
	"math"
)

// matrix turns BT.601 luma and chroma into RGB. Its numbers are fixed point,
// with 16 bits of fraction.
type matrix struct {
	luma, offset                                int32
	redPerCr, greenPerCb, greenPerCr, bluePerCb int32
}

// fullRange is JPEG's: luma and chroma use all of 0..255.
func fullRange() matrix { return bt601(0, 255, 255) }

// limitedRange is lossy WebP's: luma runs from 16 to 235, chroma from 16 to 240.
func limitedRange() matrix { return bt601(16, 219, 224) }

func bt601(black, lumaSpan, chromaSpan float64) matrix {
	const kr, kg, kb = 0.299, 0.587, 0.114 // each primary's share of luma
	fixed := func(v float64) int32 { return int32(math.Round(v * (1 << 16))) }
	luma, chroma := 255/lumaSpan, 255/chromaSpan
	return matrix{
		luma:       fixed(luma),
		offset:     fixed(0.5 - black*luma), // the half rounds to nearest
		redPerCr:   fixed(chroma * 2 * (1 - kr)),
		greenPerCb: fixed(-chroma * 2 * (1 - kb) * kb / kg),
		greenPerCr: fixed(-chroma * 2 * (1 - kr) * kr / kg),
		bluePerCb:  fixed(chroma * 2 * (1 - kb)),
	}
}

// converter repeats each chroma sample across the pixels that share it, as Go's
// own image.YCbCr does.
func (m matrix) converter(p *image.YCbCr) converter {
	var shift uint // log2 of how many columns share a sample
	switch p.SubsampleRatio {
	case image.YCbCrSubsampleRatio422, image.YCbCrSubsampleRatio420:
		shift = 1
	case image.YCbCrSubsampleRatio411, image.YCbCrSubsampleRatio410:
		shift = 2
	}
	left := p.Rect.Min.X
	return func(dst []byte, y int) {
		luma, c := p.Y[p.YOffset(left, y):][:len(dst)/4], p.COffset(left, y)
		m.convertRow(dst, luma, p.Cb[c:], p.Cr[c:], left&(1<<shift-1), shift)
	}
}

// convertRow converts a row that starts phase pixels into its first chroma sample.
func (m *matrix) convertRow(dst, luma, cbs, crs []byte, phase int, shift uint) {
	for x, y := range luma {
		i := (x + phase) >> (shift & 3)
		grey, cb, cr := int32(y)*m.luma+m.offset, int32(cbs[i])-128, int32(crs[i])-128
		r := grey + m.redPerCr*cr
		g := grey + m.greenPerCb*cb + m.greenPerCr*cr
		b := grey + m.bluePerCb*cb
		if uint32(r|g|b) >= 256<<16 { // rare, so one test serves for all six limits
			r, g, b = clamp(r), clamp(g), clamp(b)
		}
		put(dst, x, uint32(r>>16|g>>8&0xff00|b&0xff0000)|0xff000000)
	}
}

func clamp(fixed int32) int32 { return min(max(fixed, 0), 255<<16) }
