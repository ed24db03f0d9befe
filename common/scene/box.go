package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max mgl32.Vec3 }

// EmptyBox returns a box that is inside out, so that its union with any other
// box is that box.
func EmptyBox() Box {
	const far = math.MaxFloat32
	return Box{Min: mgl32.Vec3{far, far, far}, Max: mgl32.Vec3{-far, -far, -far}}
}

// Empty reports whether the box holds no point at all.
func (b Box) Empty() bool { return b.Min.X() > b.Max.X() }

// Center returns the middle of the box.
func (b Box) Center() mgl32.Vec3 { return b.Min.Add(b.Max).Mul(0.5) }

// Size returns the length of each side.
func (b Box) Size() mgl32.Vec3 { return b.Max.Sub(b.Min) }

// Corners returns the box's eight corners.
func (b Box) Corners() (corners [8]mgl32.Vec3) {
	ends := [2]mgl32.Vec3{b.Min, b.Max}
	for i := range corners {
		corners[i] = mgl32.Vec3{ends[i&1].X(), ends[i>>1&1].Y(), ends[i>>2].Z()}
	}
	return corners
}

// Union returns the smallest box that holds both.
func (b Box) Union(other Box) Box {
	if !other.Empty() {
		b.include(other.Min)
		b.include(other.Max)
	}
	return b
}

// Transformed returns the smallest box that holds b after an affine transform.
func (b Box) Transformed(m mgl32.Mat4) Box {
	center := m.Mul4x1(b.Center().Vec4(1)).Vec3()
	reach := m.Mat3().Abs().Mul3x1(b.Size().Mul(0.5))
	return Box{Min: center.Sub(reach), Max: center.Add(reach)}
}

func (b *Box) include(point mgl32.Vec3) {
	for axis, value := range point {
		mgl32.SetMin(&b.Min[axis], &value)
		mgl32.SetMax(&b.Max[axis], &value)
	}
}
