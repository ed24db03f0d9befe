package drawlist

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/camera"
)

// frustum is the part of the world that a view shows. Each of a point's clip
// coordinates is one row of the matrix times the point, and Vulkan keeps what
// has -w <= x <= w, -w <= y <= w and 0 <= z <= w.
type frustum struct {
	x, y, z, w plane    // w is the distance ahead, or 1 if orthographic
	walls      [6]plane // the six conditions: positive on the inside
	pixels     float32  // that a unit of length covers where w is 1
}

func newFrustum(view camera.View, heightInPixels int) frustum {
	x, y, z, w := view.ViewProjection.Rows()
	return frustum{
		x: toPlane(x), y: toPlane(y), z: toPlane(z), w: toPlane(w),
		walls: [...]plane{
			toPlane(w.Add(x)), toPlane(w.Sub(x)), toPlane(w.Add(y)), toPlane(w.Sub(y)), toPlane(z), toPlane(w.Sub(z)),
		},
		pixels: y.Vec3().Len() * float32(heightInPixels) / 2,
	}
}

// see reports whether any of a placed box may be in view. If so it also returns
// the square of the box's longest side over w at its nearest point, which
// onScreen turns into pixels; only a batch's largest needs the square root.
func (f *frustum) see(b *box, world *mgl32.Mat4) (size float32, visible bool) {
	center := vector{coordinate(world, 0, b.center), coordinate(world, 1, b.center), coordinate(world, 2, b.center)}
	// Most boxes that are in view have their centre in view, which settles it.
	x, y, z, w := f.x.at(center), f.y.at(center), f.z.at(center), f.w.at(center)
	if x*x > w*w || y*y > w*w || z < 0 || z > w {
		for i := range f.walls {
			wall := &f.walls[i]
			if inside := wall.at(center); inside < 0 && inside+b.reach(world, wall.normal) < 0 {
				return 0, false
			}
		}
	}

	across, up, deep := column(world, 0), column(world, 1), column(world, 2)
	half := larger(across.dot(across)*b.half.x*b.half.x, larger(up.dot(up)*b.half.y*b.half.y, deep.dot(deep)*b.half.z*b.half.z))
	const touching = 1e-6 // a box that reaches the eye is as near as can be
	nearest := larger(touching, w-b.reach(world, f.w.normal))
	return 4 * half / (nearest * nearest), true
}

// reach returns how far a placed box extends from its centre along a normal.
func (b *box) reach(world *mgl32.Mat4, normal vector) float32 {
	return abs(normal.dot(column(world, 0)))*b.half.x +
		abs(normal.dot(column(world, 1)))*b.half.y +
		abs(normal.dot(column(world, 2)))*b.half.z
}

// onScreen converts a size from see to pixels.
func (f *frustum) onScreen(size float32) float32 {
	return float32(min(float64(f.pixels)*math.Sqrt(float64(size)), math.MaxFloat32))
}
