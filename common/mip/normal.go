package mip

import "github.com/go-gl/mathgl/mgl32"

// shortestMean is the length below which a mean's direction is only the
// rounding error of eight-bit normals that cancel.
const shortestMean = 0.01

// averageNormal averages directions. Normals that disagree have a short mean:
// the texel stores its direction, and its length in alpha, from which the
// shader learns how bumpy the surface under the texel was. Parents are scaled
// back to their own lengths first, so every level describes the base level.
func averageNormal(parents []parent) rgba {
	var sum mgl32.Vec3
	var total float32
	for _, p := range parents {
		n := mgl32.Vec3{unpack(p.texel[0]), unpack(p.texel[1]), unpack(p.texel[2])}
		length := float32(p.texel[3]) / 255
		sum = sum.Add(n.Mul(float32(p.area) * length / n.Len()))
		total += float32(p.area)
	}
	length := sum.Len() / total
	n := mgl32.Vec3{0, 0, 1}
	if length >= shortestMean {
		n = sum.Normalize()
	}
	return rgba{pack(n[0]), pack(n[1]), pack(n[2]), uint8(length*255 + 0.5)}
}

// unpack maps 0..255 to -1..1. No code means zero, so no normal has zero length.
func unpack(code uint8) float32 { return float32(code)*(2.0/255) - 1 }

func pack(component float32) uint8 { return uint8(component*127.5 + 128) }

// halveNormal is averageNormal along a row of an even-sized level.
func halveNormal(dst, upper, lower []byte) {
	for x := 0; x+4 <= len(dst); x += 4 {
		parents := quad(upper[2*x:], lower[2*x:])
		*(*rgba)(dst[x:]) = averageNormal(parents[:])
	}
}

// stampUnitLength overwrites whatever the file kept in alpha: each normal of
// the base level agrees with itself.
func stampUnitLength(base level) {
	for i := 3; i < len(base.bytes); i += 4 {
		base.bytes[i] = 255
	}
}
