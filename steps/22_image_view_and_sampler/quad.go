package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/vk"
)

type vertex struct {
	Position mgl32.Vec3
	Color    mgl32.Vec3
}

// vertexAttributes tells the pipeline which field feeds which shader input.
func vertexAttributes() []vk.VertexInputAttributeDescription {
	var v vertex
	return []vk.VertexInputAttributeDescription{
		{Location: 0, Format: vk.FormatR32g32b32Sfloat, Offset: vk.OffsetOf(&v, &v.Position)},
		{Location: 1, Format: vk.FormatR32g32b32Sfloat, Offset: vk.OffsetOf(&v, &v.Color)},
	}
}

// quadVertices go anticlockwise from the top left. Y points up.
func quadVertices() []vertex {
	return []vertex{
		{Position: mgl32.Vec3{-0.5, 0.5, 0}, Color: mgl32.Vec3{1, 0, 0}},
		{Position: mgl32.Vec3{-0.5, -0.5, 0}, Color: mgl32.Vec3{0, 1, 0}},
		{Position: mgl32.Vec3{0.5, -0.5, 0}, Color: mgl32.Vec3{0, 0, 1}},
		{Position: mgl32.Vec3{0.5, 0.5, 0}, Color: mgl32.Vec3{1, 1, 1}},
	}
}

// quadIndices make two triangles that share a diagonal.
func quadIndices() []uint32 { return []uint32{0, 1, 2, 2, 3, 0} }
