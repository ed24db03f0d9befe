package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/camera"
	"vksteps/common/scene"
)

// This file runs for every object in every frame. Go keeps a struct's fields in
// registers but not an array's elements, and mathgl's vectors are arrays, so
// the little arithmetic needed here is done on structs. The tests hold it to
// mathgl's answers.
type (
	vector struct{ x, y, z float32 }

	// plane gives each point a value, linear in its position.
	plane struct {
		normal vector
		offset float32
	}
)

func toVector(v mgl32.Vec3) vector { return vector{v[0], v[1], v[2]} }
func toPlane(v mgl32.Vec4) plane   { return plane{toVector(v.Vec3()), v.W()} }

func (v vector) dot(w vector) float32 { return v.x*w.x + v.y*w.y + v.z*w.z }
func (p *plane) at(v vector) float32  { return p.normal.dot(v) + p.offset }

// column returns one of a transform's axes, or for i = 3 its origin.
func column(m *mgl32.Mat4, i int) vector { return vector{m[4*i], m[4*i+1], m[4*i+2]} }

func abs(f float32) float32 { return math.Float32frombits(math.Float32bits(f) &^ (1 << 31)) }

// box is a mesh's bounds, as a centre and half of each side.
type box struct{ center, half vector }

func toBox(b *scene.Box) box { return box{toVector(b.Center()), toVector(b.Size().Mul(0.5))} }

// reach returns the most that a plane's value differs, anywhere in the placed
// box, from its value at the centre.
func (b *box) reach(world *mgl32.Mat4, normal vector) float32 {
	return abs(normal.dot(column(world, 0)))*b.half.x +
		abs(normal.dot(column(world, 1)))*b.half.y +
		abs(normal.dot(column(world, 2)))*b.half.z
}

// frustum is the part of the world that a view shows.
type frustum struct {
	planes [6]plane // positive on the inside
	w      plane    // clip-space w: the distance ahead, or 1 if orthographic
	pixels float32  // that a unit of length covers where w is 1
}

// newFrustum reads the planes off the matrix. Vulkan keeps what has
// -w <= x <= w, -w <= y <= w and 0 <= z <= w, and each of x, y, z and w is one
// row times the point.
func newFrustum(view camera.View, heightInPixels int) frustum {
	x, y, z, w := view.ViewProjection.Rows()
	f := frustum{w: toPlane(w), pixels: y.Vec3().Len() * float32(heightInPixels) / 2}
	for i, row := range [...]mgl32.Vec4{w.Add(x), w.Sub(x), w.Add(y), w.Sub(y), z, w.Sub(z)} {
		f.planes[i] = toPlane(row)
	}
	return f
}

// see reports whether any of a placed box may be in view. If so it also returns
// the square of the box's longest side over w at its nearest point, which
// onScreen turns into pixels; only a batch's largest needs the square root.
func (f *frustum) see(b *box, world *mgl32.Mat4) (size float32, visible bool) {
	center := vector{
		vector{world[0], world[4], world[8]}.dot(b.center) + world[12],
		vector{world[1], world[5], world[9]}.dot(b.center) + world[13],
		vector{world[2], world[6], world[10]}.dot(b.center) + world[14],
	}
	for i := range f.planes {
		// Most centres are inside most planes, which settles it cheaply.
		p := &f.planes[i]
		if inside := p.at(center); inside < 0 && inside+b.reach(world, p.normal) < 0 {
			return 0, false
		}
	}

	x, y, z := column(world, 0), column(world, 1), column(world, 2)
	half := larger(x.dot(x)*b.half.x*b.half.x, larger(y.dot(y)*b.half.y*b.half.y, z.dot(z)*b.half.z*b.half.z))
	const touching = 1e-6 // a box that reaches the eye is as near as can be
	nearest := larger(touching, f.w.at(center)-b.reach(world, f.w.normal))
	return 4 * half / (nearest * nearest), true
}

// onScreen converts a size from see to pixels.
func (f *frustum) onScreen(size float32) float32 {
	return float32(min(float64(f.pixels)*math.Sqrt(float64(size)), math.MaxFloat32))
}

// larger is max without the care for NaN and -0 that makes the built-in slow.
// If b is NaN it returns a.
func larger(a, b float32) float32 {
	if b > a {
		return b
	}
	return a
}
