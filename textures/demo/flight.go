package demo

import (
	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/scene"
	"vksteps/textures/internal/stage"
)

// waypoint is where the gallery's camera is at a time, and how it is moving.
type waypoint struct {
	seconds float32
	at      mgl32.Vec3
	yaw     float32 // in degrees to the left of straight down the hall
	speed   float32 // along +Z, in metres a second
}

// flight stops in front of four paintings, near enough to need every texel,
// and ends where it began, having turned once round.
func flight() []waypoint {
	const near = hallWidth/2 - 1.7
	low, middle := tierHeight(0), tierHeight(1)
	return []waypoint{
		{0, mgl32.Vec3{-0.9, 2.2, -1.6}, 14, -1},
		{6, mgl32.Vec3{-near, low, -11}, 82, -0.3},
		{13, mgl32.Vec3{0, 2.2, -27}, 0, -4.5},
		{20, mgl32.Vec3{near, middle, -45}, -82, -0.3},
		{26, mgl32.Vec3{0.5, 2.6, -63}, 0, -4},
		{32, mgl32.Vec3{-near, low, -73}, 90, 0},
		{40, mgl32.Vec3{0, 2.4, -51}, 180, 5},
		{47, mgl32.Vec3{near, low, -27}, 262, 0.3},
		{53, mgl32.Vec3{0.4, 2.4, -11}, 215, 4},
		{60, mgl32.Vec3{-0.9, 2.2, -1.6}, 374, -1},
	}
}

// fly adds the camera and its animation. Yaw eases in and out of each waypoint
// where the camera turns back, and carries on through the others.
func fly(s stage.Stage) {
	route := flight()
	camera := s.Look(55, route[0].at, mgl32.Vec3{})
	s.Nodes[camera].Rotation = stage.Turn(route[0].yaw, 0)
	move := scene.Track{Node: camera, Property: scene.Translation, Interpolation: scene.CubicSpline}
	turn := scene.Track{Node: camera, Property: scene.Rotation, Interpolation: scene.CubicSpline}
	for i, w := range route {
		velocity := mgl32.Vec4{0, 0, w.speed}
		move.Times, move.Values = append(move.Times, w.seconds), append(move.Values, velocity, w.at.Vec4(0), velocity)

		var degreesASecond float32
		if i > 0 && i < len(route)-1 {
			if before, after := route[i-1], route[i+1]; (w.yaw-before.yaw)*(after.yaw-w.yaw) > 0 {
				degreesASecond = (after.yaw - before.yaw) / (after.seconds - before.seconds)
			}
		}
		// A quaternion changes at half the angular velocity times itself.
		q := stage.Turn(w.yaw, 0)
		rate := mgl32.Quat{V: mgl32.Vec3{0, mgl32.DegToRad(degreesASecond) / 2, 0}}.Mul(q)
		tangent := rate.V.Vec4(rate.W)
		turn.Times, turn.Values = append(turn.Times, w.seconds), append(turn.Values, tangent, q.V.Vec4(q.W), tangent)
	}
	s.AddAnimation(scene.Animation{Name: "flight", Tracks: []scene.Track{move, turn}})
}
