package gpu

import (
	"vksteps/common"
	"vksteps/common/vk"
)

// Mesh is one buffer that holds the vertices and then the indices.
type Mesh struct {
	Buffer      vk.Buffer
	IndexOffset vk.DeviceSize
	IndexCount  uint32
}

// NewMesh makes a mesh that lasts until its owner is unwound.
func NewMesh[Vertex any](app *common.App, owner *common.Cleanup, vertices []Vertex, indices []uint32) (Mesh, error) {
	vertexBytes, indexBytes := vk.BytesOfSlice(vertices), vk.BytesOfSlice(indices)
	buffer, err := app.NewBuffer(owner, len(vertexBytes)+len(indexBytes), vk.BufferUsageVertexBufferBit|vk.BufferUsageIndexBufferBit)
	if err != nil {
		return Mesh{}, err
	}
	copy(buffer.Bytes, vertexBytes)
	copy(buffer.Bytes[len(vertexBytes):], indexBytes)
	return Mesh{Buffer: buffer.Handle, IndexOffset: vk.DeviceSize(len(vertexBytes)), IndexCount: uint32(len(indices))}, nil
}

// Bind makes the following draws read this mesh.
func (m *Mesh) Bind(commands vk.CommandBuffer) {
	vk.CmdBindVertexBuffers(commands, 0, []vk.Buffer{m.Buffer}, []vk.DeviceSize{0})
	vk.CmdBindIndexBuffer(commands, m.Buffer, m.IndexOffset, vk.IndexTypeUint32)
}
