package main

import "github.com/go-gl/mathgl/mgl32"

// viewProjection looks at the origin from two units along +Z.
func viewProjection(aspect float32) mgl32.Mat4 {
	view := mgl32.LookAtV(mgl32.Vec3{0, 0, 2}, mgl32.Vec3{}, mgl32.Vec3{0, 1, 0})
	projection := mgl32.Perspective(mgl32.DegToRad(45), aspect, 0.1, 10)
	return vulkanClip().Mul4(projection).Mul4(view)
}

// vulkanClip converts mathgl's projections, which follow OpenGL, to Vulkan's
// conventions: Y points down the screen, and depth runs from 0 to 1 instead of
// from -1 to 1. Flipping here, not in the vertices, keeps models unmirrored.
func vulkanClip() mgl32.Mat4 {
	return mgl32.Mat4FromRows(
		mgl32.Vec4{1, 0, 0, 0},
		mgl32.Vec4{0, -1, 0, 0},
		mgl32.Vec4{0, 0, 0.5, 0.5},
		mgl32.Vec4{0, 0, 0, 1},
	)
}
