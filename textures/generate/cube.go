package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/scene"
	"vksteps/textures/internal/shapes"
	"vksteps/textures/internal/stage"
	"vksteps/textures/paint"
)

// The cube's images hold its six faces in three columns and two rows.
const columns, rows = 3, 2

func animatedCube() (*scene.Scene, error) {
	s := stage.New("AnimatedCube")
	material := scene.DefaultMaterial()
	material.Name = s.Name
	material.Channels[scene.BaseColor] = s.Tiled(stage.Picture("base_color.png", columns*320, rows*320, columns, faces))
	material.Channels[scene.MetallicRoughness] = s.Tiled(stage.Picture("metallic_roughness.png", columns*64, rows*64, columns, finish))
	node := s.Place(s.Solo(cubeMesh(), material), mgl32.Vec3{}, 1)

	// Each key is half a turn from the last. Pi is rounded as an exporter would
	// round it, which leaves neighbours' dot products a hair below zero.
	spin := scene.Track{Node: node, Property: scene.Rotation, Times: []float32{0, 4, 8}}
	for key := range spin.Times {
		sin, cos := math.Sincos(float64(float32(math.Pi)) * float64(key) / 2)
		spin.Values = append(spin.Values, mgl32.Vec4{0, float32(sin), 0, float32(cos)})
	}
	s.AddAnimation(scene.Animation{Name: "spin", Tracks: []scene.Track{spin}})
	return s.Done()
}

// cubeMesh runs from -1 to 1. The faces in the top row of the image are one
// whole image up and to the left, where only a repeating sampler finds them.
func cubeMesh() scene.Mesh {
	cube := shapes.Cube()
	for i := range cube.Vertices {
		v, column, row := &cube.Vertices[i], float32(i/4%columns), float32(i/4/columns)
		shift := row - 1
		v.Position = v.Position.Mul(2)
		v.UV[0] = mgl32.Vec2{(column+v.UV[0].X())/columns + shift, (row+v.UV[0].Y())/rows + shift}
	}
	return cube
}

func faces(c paint.Canvas) {
	for i, face := range []struct {
		name, axis string
		view       paint.Landscape
	}{
		{"front", "+Z", paint.Landscape{Mood: paint.Sunset, Terrain: paint.Coast, Seed: 3}},
		{"right", "+X", paint.Landscape{Mood: paint.Noon, Terrain: paint.Forest, Seed: 5}},
		{"back", "-Z", paint.Landscape{Mood: paint.Midnight, Terrain: paint.Lake, Seed: 8}},
		{"left", "-X", paint.Landscape{Mood: paint.Meadow, Terrain: paint.Fields, Seed: 2}},
		{"top", "+Y", paint.Landscape{Mood: paint.Desert, Terrain: paint.Fields, Seed: 11}},
		{"bottom", "-Y", paint.Landscape{Mood: paint.Aurora, Terrain: paint.Forest, Seed: 6}},
	} {
		panel := c.Panel(float64(i%columns), float64(i/columns), 1, 1, 512)
		panel.Clear(paint.Cream)
		panel.Frame(paint.Sand.Mix(paint.Coral, 0.3), 0, 0, 512, 512, 3)
		face.view.Paint(panel.Panel(16, 16, 480, 392, 627), 627)
		panel.Text(paint.Night, 78, 26, 477, face.name)
		panel.Text(paint.Coral, 60, 486-60*paint.TextWidth(face.axis), 477, face.axis)
	}
}

// finish makes each face's picture glossy and its mount matt. Nothing is metal.
func finish(c paint.Canvas) {
	c.Clear(paint.Data(0, 0.9, 0))
	for i := range columns * rows {
		c.Panel(float64(i%columns), float64(i/columns), 1, 1, 512).Rect(paint.Data(0, 0.45, 0), 16, 16, 480, 392)
	}
}
