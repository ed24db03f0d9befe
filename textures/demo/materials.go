package demo

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/scene"
	"vksteps/textures/internal/shapes"
	"vksteps/textures/internal/stage"
	"vksteps/textures/paint"
)

// Materials shows each channel and alpha mode on an object of its own, and
// then several at once. Everything rocks, because parallax and highlights are
// easiest to read in motion.
func Materials() (*scene.Scene, error) {
	s := stage.New("Materials")
	sphere, cube := s.Assets.AddMesh(shapes.Sphere(32)), s.Assets.AddMesh(shapes.Cube())
	exhibits := []func(stage.Stage) scene.Material{
		baseColor, normal, metallicRoughness, occlusion, emissive, height, detail, alphaMask, alphaBlend, together,
	}
	rocking := scene.Animation{Name: "rock"}
	for i, exhibit := range exhibits {
		material := exhibit(s)
		at := mgl32.Vec3{1.3 * float32(i%5-2), 1.06 - 1.86*float32(i/5), 0}
		var node scene.NodeID
		switch {
		case material.AlphaMode == scene.Blend:
			node = panes(s, material, at)
		case material.Channels[scene.Height].Bound:
			node = s.Place(s.Object(cube, material), at, 0.78)
		default:
			node = s.Place(s.Object(sphere, material), at, 1.12)
		}
		s.Nodes[node].Rotation = stage.Turn(rockDegrees, tipDegrees)
		rocking.Tracks = append(rocking.Tracks, rock(node))
		s.Label(material.Name, at.Add(mgl32.Vec3{0, -0.8, 0}), 0.21)
	}
	s.AddAnimation(rocking)
	s.Look(16, mgl32.Vec3{0, 0, 15.2}, mgl32.Vec3{})
	return s.Done()
}

const rockDegrees, tipDegrees = -28, 18

// rock turns a node from side to side. Zero tangents ease it at each end.
func rock(node scene.NodeID) scene.Track {
	track := scene.Track{Node: node, Property: scene.Rotation, Interpolation: scene.CubicSpline, Times: []float32{0, 5, 10}}
	for _, yaw := range []float32{rockDegrees, -rockDegrees, rockDegrees} {
		q := stage.Turn(yaw, tipDegrees)
		track.Values = append(track.Values, mgl32.Vec4{}, q.V.Vec4(q.W), mgl32.Vec4{})
	}
	return track
}

func baseColor(s stage.Stage) scene.Material {
	m := stage.Painted("base colour", paint.White, 0.6)
	m.Channels[scene.BaseColor] = s.Tiled(stage.Picture("beach ball", 768, 384, 12, func(c paint.Canvas) {
		c.Clear(paint.Cream)
		for i, color := range []paint.Color{paint.Rose, paint.Teal, paint.Coral, paint.Amber, paint.Ocean, paint.Leaf} {
			c.Rect(color, 2*float64(i), 0.5, 1.25, 5)
		}
	}))
	return m
}

func normal(s stage.Stage) scene.Material {
	m := stage.Painted("normal", paint.Coral, 0.35)
	m.Channels[scene.Normal] = repeated(s.Tiled(field(dome).normals("studs", 64, 0.2)), 18, 9)
	return m
}

// metallicRoughness has one base colour: only the finish changes across it.
func metallicRoughness(s stage.Stage) scene.Material {
	m := stage.Painted("metal, rough", paint.Amber, 1)
	m.Metallic = 1
	finish := field(diamond).between("harlequin", 128, paint.Data(0, 0.95, 0), paint.Data(0, 0.3, 1))
	m.Channels[scene.MetallicRoughness] = repeated(s.Tiled(finish), 10, 4)
	return m
}

// occlusion dims only ambient light, so it shows best on the shaded side.
func occlusion(s stage.Stage) scene.Material {
	m := stage.Painted("occlusion", paint.Cream, 0.9)
	m.Channels[scene.Occlusion] = repeated(s.Tiled(field(weave).between("basket", 128, paint.Black, paint.White)), 8, 4)
	return m
}

func emissive(s stage.Stage) scene.Material {
	m := stage.Painted("emissive", paint.Night, 0.4)
	m.Emissive = mgl32.Vec3{1, 1, 1}
	glow := field(lattice).between("filaments", 128, paint.Black, paint.Amber)
	m.Channels[scene.Emissive] = repeated(s.Tiled(glow), 8, 4)
	return m
}

func height(s stage.Stage) scene.Material {
	m := stage.Painted("height", paint.White, 0.7)
	m.HeightScale = 0.06
	m.Channels[scene.Height] = s.Tiled(field(blocks).between("block heights", 256, paint.Black, paint.White))
	m.Channels[scene.Normal] = s.Tiled(field(blocks).normals("block normals", 256, 0.03))
	m.Channels[scene.BaseColor] = s.Tiled(shaded("blocks", 256, func(u, v float64) paint.Color {
		rise := blocks(u, v)
		return paint.Night.Mix(paint.Teal, 1.5*rise).Mix(paint.Cream, paint.Smooth(0.94, 1, rise))
	}))
	return m
}

// detail lays fine cloth over a base colour of only a few texels.
func detail(s stage.Stage) scene.Material {
	m := stage.Painted("detail", paint.White, 0.9)
	m.Channels[scene.BaseColor] = s.Once(stage.Picture("dye", 4, 4, 1, func(c paint.Canvas) {
		c.Rect(paint.Fade(0.1, 0.7, paint.Amber, paint.Coral, paint.Rose), 0, 0, 1, 1)
	}))
	cloth := field(weave).between("cloth", 64, paint.Data(0.08, 0.08, 0.08), paint.Data(0.72, 0.72, 0.72))
	m.Channels[scene.Detail] = repeated(s.Tiled(cloth), 28, 14)
	return m
}

func alphaMask(s stage.Stage) scene.Material {
	m := stage.Painted("alpha mask", paint.Leaf, 0.5)
	m.AlphaMode, m.DoubleSided = scene.Mask, true
	m.Channels[scene.BaseColor] = repeated(s.Tiled(field(lattice).between("cage", 128, paint.White.Alpha(0), paint.White)), 6, 3)
	return m
}

func alphaBlend(s stage.Stage) scene.Material {
	m := stage.Painted("alpha blend", paint.White, 0.6)
	m.AlphaMode, m.DoubleSided, m.Unlit = scene.Blend, true, true
	m.Channels[scene.BaseColor] = s.Once(stage.Picture("pane", 128, 128, 2, func(c paint.Canvas) {
		c.Shade(func(x, y float64) paint.Color {
			radius := math.Hypot(x-1, y-1)
			return paint.White.Alpha(paint.Smooth(0.99, 0.96, radius) * (0.5 + 0.5*paint.Smooth(0.88, 0.91, radius)))
		})
	}))
	return m
}

// panes hangs three tinted copies of a material one behind another. They are
// listed nearest first, the order that looks wrong unless the renderer sorts.
func panes(s stage.Stage, glass scene.Material, at mgl32.Vec3) scene.NodeID {
	group := scene.NewNode()
	group.Name, group.Translation = glass.Name, at
	root, quad := s.AddRoot(group), s.Assets.AddMesh(scene.Quad())
	for i, offset := range []mgl32.Vec3{{0.08, -0.12, 0.15}, {-0.2, 0.15, 0}, {0.14, 0.11, -0.15}} {
		glass.BaseColor = stage.Linear([]paint.Color{paint.Amber, paint.Rose, paint.Teal.Mix(paint.Sky, 0.4)}[i])
		pane := scene.NewNode(s.Object(quad, glass))
		pane.Translation, pane.Scale = offset, mgl32.Vec3{0.8, 0.8, 1}
		s.AddChild(root, pane)
	}
	return root
}

// together is glazed pottery in a raised gold net, with a light in each cell.
func together(s stage.Stage) scene.Material {
	m := stage.Painted("together", paint.White, 1)
	m.Metallic, m.Emissive = 1, mgl32.Vec3{1, 1, 1}
	net := field(lattice)
	lamp := field(func(u, v float64) float64 { return paint.Smooth(0.85, 1, dome(u, v)) })
	m.Channels[scene.BaseColor] = s.Tiled(net.between("glaze", 128, paint.Teal, paint.Amber))
	m.Channels[scene.Normal] = s.Tiled(net.normals("net normals", 128, 0.03))
	m.Channels[scene.MetallicRoughness] = s.Tiled(net.between("net finish", 128, paint.Data(0, 0.25, 0), paint.Data(0, 0.45, 0.6)))
	m.Channels[scene.Emissive] = s.Tiled(lamp.between("lamps", 128, paint.Black, paint.Cream))
	for channel, binding := range m.Channels {
		if binding.Bound {
			m.Channels[channel] = repeated(binding, 10, 5)
		}
	}
	return m
}
