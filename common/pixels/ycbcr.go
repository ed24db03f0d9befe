package pixels

import (
	"encoding/binary"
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
	x := 0
	if shift == 1 && phase == 0 { // nearly every photograph: two pixels at a time
		for i, cb := range cbs[:len(luma)/2] {
			r, g, b := m.chroma(cb, crs[i])
			left, right := m.pixel(luma[2*i], r, g, b), m.pixel(luma[2*i+1], r, g, b)
			binary.LittleEndian.PutUint64(dst[8*i:8*i+8], uint64(left)|uint64(right)<<32)
		}
		x = len(luma) &^ 1
	}
	for ; x < len(luma); x++ {
		i := (x + phase) >> (shift & 3)
		r, g, b := m.chroma(cbs[i], crs[i])
		put(dst, x, m.pixel(luma[x], r, g, b))
	}
}

// chroma is what one chroma sample adds to each channel.
func (m *matrix) chroma(storedCb, storedCr uint8) (r, g, b int32) {
	cb, cr := int32(storedCb)-128, int32(storedCr)-128
	return m.redPerCr * cr, m.greenPerCb*cb + m.greenPerCr*cr, m.bluePerCb * cb
}

func (m *matrix) pixel(luma uint8, r, g, b int32) uint32 {
	grey := int32(luma)*m.luma + m.offset
	r, g, b = r+grey, g+grey, b+grey
	if uint32(r|g|b) >= 256<<16 { // rare, so one test serves for all six limits
		r, g, b = min(max(r, 0), white), min(max(g, 0), white), min(max(b, 0), white)
	}
	return uint32(r>>16|g>>8&0xff00|b&white) | 0xff000000
}

const white = 255 << 16
