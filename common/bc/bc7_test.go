package bc

import (
	"testing"

	"pgregory.net/rapid"

	"vksteps/common/internal/seeded"
)

// drawBlock draws any block that a caller may hand to Pack, with no regard for anchors.
func drawBlock(t *rapid.T) BC7Block {
	field := func(width uint8) uint8 { return rapid.Uint8Range(0, 1<<width-1).Draw(t, "field") }
	b := BC7Block{Mode: field(3)}
	layout := BC7Mode(int(b.Mode))
	b.Partition, b.Rotation, b.Selection = field(layout.PartitionBits), field(layout.RotationBits), field(layout.SelectionBits)
	for s := range layout.Subsets {
		for e := range 2 {
			b.Endpoints[s][e] = [4]uint8{field(layout.ColorBits), field(layout.ColorBits), field(layout.ColorBits), field(layout.AlphaBits)}
			b.PBits[s][e] = field(min(layout.PBits, 1))
		}
		if layout.PBits == 1 {
			b.PBits[s][1] = b.PBits[s][0]
		}
	}
	colorBits, alphaBits := b.indexBits()
	for i := range 16 {
		b.Indices[i], b.AlphaIndices[i] = field(colorBits), field(alphaBits)
	}
	return b
}

func TestPackKeepsTheTexelsWhateverTheAnchors(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		for range 20 {
			b := drawBlock(t)
			var want, got tile
			var packed [16]byte
			b.Texels(&want)
			b.Pack(packed[:])
			decodeBC7(packed[:], &got)
			if got != want {
				t.Fatalf("%+v packed as %x decodes to %v, want %v", b, packed, got, want)
			}
		}
	})
}
