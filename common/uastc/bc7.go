package uastc

import (
	"math"

	"vksteps/common/bc"
	"vksteps/common/texel"
)

// writeBC7 repacks the block in the BC7 mode that matches it. Patterns carry
// over exactly; endpoints and weights go to the nearest that the mode has.
func (b *block) writeBC7(dst []byte) {
	if b.solid() {
		bc.Encode(texel.BC7, b.ends[0][0][:], 1, 1, dst)
		return
	}
	m := b.mode
	out := bc.BC7Block{Mode: m.bc7Mode, Partition: b.pattern.bc7Partition}
	layout := bc.BC7Mode(int(m.bc7Mode))
	indices := &bc7Indices[m.weightBits][layout.IndexBits]
	for i, weight := range &b.weights[0] {
		out.Indices[i] = indices[weight&31]
	}
	if m.planes == 2 {
		// BC7's second plane is always alpha, and a rotation lets another
		// channel take its place.
		out.Rotation = (b.separate + 1) & 3
		for i, weight := range &b.weights[1] {
			out.AlphaIndices[i] = indices[weight&31]
		}
		for e := range b.ends[0] {
			end := &b.ends[0][e]
			end[3], end[b.separate] = end[b.separate], end[3]
		}
	}
	for s := range layout.Subsets {
		out.Endpoints[s], out.PBits[s] = roundEnds(&b.ends[b.pattern.fromBC7[s]], layout)
	}
	out.Pack(dst)
}

// roundEnds brings a pair of endpoints down to a BC7 mode's precision.
func roundEnds(ends *[2][4]uint8, layout bc.BC7Layout) (stored [2][4]uint8, pBits [2]uint8) {
	first, second := &ladders[layout.ColorBits][noPBit], &ladders[layout.ColorBits][noPBit]
	channels := 3
	if layout.AlphaBits == layout.ColorBits {
		channels = 4
	}
	if layout.PBits > 0 {
		pBits = choosePBits(ends, channels, layout)
		first, second = &ladders[layout.ColorBits][pBits[0]], &ladders[layout.ColorBits][pBits[1]]
	}
	for c := range channels {
		// Texels lie between the ends, so whichever way the first end is
		// rounded, the second does best to lean half as far the other way.
		from := first.nearest(2 * int(ends[0][c]))
		to := second.nearest(2*int(ends[1][c]) + int(ends[0][c]) - int(from.level))
		stored[0][c], stored[1][c] = from.stored, to.stored
	}
	if layout.AlphaBits == 8 {
		stored[0][3], stored[1][3] = ends[0][3], ends[1][3]
	}
	return stored, pBits
}

// choosePBits picks the lowest bit that all channels of an endpoint share.
func choosePBits(ends *[2][4]uint8, channels int, layout bc.BC7Layout) (pBits [2]uint8) {
	// Alpha shares that bit, and what is opaque or invisible must stay so.
	if alpha := ends[0][3]; channels == 4 && alpha == ends[1][3] && (alpha == 0 || alpha == 255) {
		return [2]uint8{alpha & 1, alpha & 1}
	}
	even, odd := &ladders[layout.ColorBits][0], &ladders[layout.ColorBits][1]
	var gain [2]int // of 1 over 0, in squared error
	for e := range ends {
		for _, level := range ends[e][:channels] {
			gain[e] += even.miss(level) - odd.miss(level)
		}
	}
	if layout.PBits == 1 {
		gain = [2]int{gain[0] + gain[1], gain[0] + gain[1]}
	}
	for e := range gain {
		if gain[e] > 0 {
			pBits[e] = 1
		}
	}
	return pBits
}

// A ladder gives the nearest level that BC7 can store, for each half step
// from 0 to 255.
type (
	ladder [511]rung
	rung   struct{ stored, level uint8 }
)

func (l *ladder) nearest(halves int) rung { return l[min(max(halves, 0), len(l)-1)] }

func (l *ladder) miss(level uint8) int {
	d := int(level) - int(l[2*int(level)].level)
	return d * d
}

const noPBit = 2

// ladders is indexed by the bits in a channel, then by the P-bit.
var ladders = func() (table [8][3]ladder) {
	for bits := uint8(5); bits <= 7; bits++ {
		for p := range 3 {
			level := func(stored uint8) uint8 {
				if p == noPBit {
					return replicate(int(stored), bits, 8)
				}
				return replicate(int(stored)<<1|p, bits+1, 8)
			}
			stored := uint8(0)
			for halves := range table[bits][p] {
				if stored < 1<<bits-1 && halves > int(level(stored))+int(level(stored+1)) {
					stored++
				}
				table[bits][p][halves] = rung{stored, level(stored)}
			}
		}
	}
	return table
}()

// bc7Indices maps a weight to the nearest BC7 index, by the bits in each.
var bc7Indices = func() (table [6][5][32]uint8) {
	for from := 1; from <= 5; from++ {
		for to := 2; to <= 4; to++ {
			for weight := range 1 << from {
				best := math.Inf(1)
				for index := range 1 << to {
					miss := math.Abs(float64(bc.BC7Weight(to, index)) - float64(weightLevels[from][weight]))
					if miss < best {
						best, table[from][to][weight] = miss, uint8(index)
					}
				}
			}
		}
	}
	return table
}()
