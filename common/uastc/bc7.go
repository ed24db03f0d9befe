package uastc

import (
	"math"

	"vksteps/common/bc"
	"vksteps/common/texel"
)

// writeBC7 repacks the block in the BC7 mode that matches it. The pattern
// carries over exactly and each weight goes to the nearest index. BC7's
// endpoints are coarser and it rounds differently, so they are not copied but
// solved for, from those indices and the texels that UASTC gives.
func (b *block) writeBC7(dst []byte) {
	if b.solid() {
		bc.Encode(texel.BC7, b.ends[0][0][:], 1, 1, dst)
		return
	}
	m := b.mode
	var texels tile
	b.decode(&texels)
	out := bc.BC7Block{Mode: m.bc7Mode, Partition: b.pattern.bc7Partition}
	layout := bc.BC7Mode(int(m.bc7Mode))
	indices := &bc7Indices[m.weightBits][layout.IndexBits]
	for i, weight := range &b.weights[0] {
		out.Indices[i] = indices[weight&31]
	}

	switch {
	case m.planes == 2:
		for i, weight := range &b.weights[1] {
			out.AlphaIndices[i] = indices[weight&31]
		}
		fitPlanes(&out, &texels, int(b.separate))
	case m.bc7Mode == 6 && b.smooth():
		// Mode 6 moves its endpoints in steps of two, as much as a smooth
		// block varies. Using only indices 3 to 12, on a longer line, makes
		// those steps finer, and such a block has indices to spare.
		for i, index := range &out.Indices {
			out.Indices[i] = 3 + (9*index+7)/15
		}
		b.fitSubsets(&out, &texels, layout)
		b.nudgeIndices(&out, &texels)
	default:
		b.fitSubsets(&out, &texels, layout)
	}
	out.Pack(dst)
}

// smooth reports whether the first endpoints are close in every channel,
// with room for a longer line between them.
func (b *block) smooth() bool {
	const closeEnough = 11
	for c, from := range b.ends[0][0] {
		low, high := int(min(from, b.ends[0][1][c])), int(max(from, b.ends[0][1][c]))
		if room := min(low, 255-high); high-low > closeEnough || (high-low)/3 > room {
			return false
		}
	}
	return true
}

// fitPlanes sets mode 5's endpoints. Its second plane is always alpha, and a
// rotation lets another channel take alpha's place.
func fitPlanes(out *bc.BC7Block, texels *tile, separate int) {
	out.Rotation = uint8(separate+1) & 3
	channels := [4]int{0, 1, 2, 3}
	channels[separate], channels[3] = 3, separate
	var whole [16]uint8
	ends := &out.Endpoints[0]

	var f fit
	f.solve(texels, &out.Indices, 2, &whole, 0)
	for slot, c := range channels[:3] {
		ends[0][slot], ends[1][slot], _ = f.round(c, &ladders[7][noPBit], &ladders[7][noPBit])
	}
	f.solve(texels, &out.AlphaIndices, 2, &whole, 0)
	ends[0][3], ends[1][3], _ = f.round(separate, &ladders[8][noPBit], &ladders[8][noPBit])
}

// fitSubsets sets the endpoints of a mode with one plane, trying each choice
// of P-bits: the lowest bit, which all channels of an endpoint share.
func (b *block) fitSubsets(out *bc.BC7Block, texels *tile, layout bc.BC7Layout) {
	partition := bc.BC7Partition(int(layout.Subsets), int(out.Partition))
	rungs := &ladders[layout.ColorBits]
	for s := range layout.Subsets {
		var f fit
		f.solve(texels, &out.Indices, layout.IndexBits, &partition, s)

		choices, channels := pBitChoices[layout.PBits], 3
		var stored [2][4]uint8
		if layout.AlphaBits > 0 {
			// What is opaque or invisible must stay so, which leaves no choice.
			switch ends := &b.ends[b.pattern.fromBC7[s]]; [2]uint8{ends[0][3], ends[1][3]} {
			case [2]uint8{0, 0}:
				choices = choices[:1]
			case [2]uint8{255, 255}:
				choices = choices[1:2]
				stored[0][3], stored[1][3] = 1<<layout.AlphaBits-1, 1<<layout.AlphaBits-1
			default:
				channels = 4
			}
		}
		best := float32(math.MaxFloat32)
		for _, p := range choices {
			var total, cost float32
			for c := range channels {
				stored[0][c], stored[1][c], cost = f.round(c, &rungs[p[0]], &rungs[p[1]])
				total += cost
			}
			if total < best {
				best, out.Endpoints[s], out.PBits[s] = total, stored, [2]uint8{p[0] & 1, p[1] & 1}
			}
		}
	}
}

// pBitChoices is indexed by the number of P-bits that a subset has.
var pBitChoices = [3][][2]uint8{
	{{noPBit, noPBit}},
	{{0, 0}, {1, 1}},
	{{0, 0}, {1, 1}, {0, 1}, {1, 0}},
}

// nudgeIndices moves each index of mode 6 to a neighbour whose colour, once
// rounded, is nearer. Texels that have the same weight move together.
func (b *block) nudgeIndices(out *bc.BC7Block, texels *tile) {
	const reach = 2
	given := out.Indices
	out.Indices = [16]uint8{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15}
	var colors [16][4]uint8
	out.Texels(&colors)

	var chosen [32]uint8 // by weight; 0 is out of reach, and so means not yet
	for i, weight := range &b.weights[0] {
		if chosen[weight&31] == 0 {
			want, best := texels[4*i:][:4], math.MaxInt
			for index := given[i] - reach; index <= given[i]+reach; index++ {
				c := &colors[index&15]
				if miss := square(c[0], want[0]) + square(c[1], want[1]) + square(c[2], want[2]) + square(c[3], want[3]); miss < best {
					best, chosen[weight&31] = miss, index
				}
			}
		}
		out.Indices[i] = chosen[weight&31]
	}
}

func square(a, b uint8) int { return (int(a) - int(b)) * (int(a) - int(b)) }

// bc7Indices maps a weight to the nearest BC7 index, by the bits in each.
var bc7Indices = func() (table [6][5][32]uint8) {
	for from := 1; from <= 5; from++ {
		for to := 2; to <= 4; to++ {
			for weight := range 1 << from {
				best := math.MaxInt
				for index := range 1 << to {
					if miss := square(bc.BC7Weight(to, index), weightLevels[from][weight]); miss < best {
						best, table[from][to][weight] = miss, uint8(index)
					}
				}
			}
		}
	}
	return table
}()
