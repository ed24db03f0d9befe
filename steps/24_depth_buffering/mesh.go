package main

import (
	"vksteps/common"
	"vksteps/common/vk"
)

// mesh is one buffer that holds the vertices and then the indices.
type mesh struct {
	buffer      vk.Buffer
	indexOffset vk.DeviceSize
	indexCount  uint32
}

func newMesh(app *common.App, vertices []vertex, indices []uint32) (mesh, error) {
	vertexBytes, indexBytes := vk.BytesOfSlice(vertices), vk.BytesOfSlice(indices)
	buffer, err := app.NewBuffer(&app.Cleanup, len(vertexBytes)+len(indexBytes), vk.BufferUsageVertexBufferBit|vk.BufferUsageIndexBufferBit)
	if err != nil {
		return mesh{}, err
	}
	copy(buffer.Bytes, vertexBytes)
	copy(buffer.Bytes[len(vertexBytes):], indexBytes)
	return mesh{buffer: buffer.Handle, indexOffset: vk.DeviceSize(len(vertexBytes)), indexCount: uint32(len(indices))}, nil
}

func (m *mesh) bind(commands vk.CommandBuffer) {
	vk.CmdBindVertexBuffers(commands, 0, []vk.Buffer{m.buffer}, []vk.DeviceSize{0})
	vk.CmdBindIndexBuffer(commands, m.buffer, m.indexOffset, vk.IndexTypeUint32)
}
