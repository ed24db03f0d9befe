package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common"
	"vksteps/common/vk"
)

// uniforms matches the vertex shader's Uniforms block, byte for byte.
type uniforms struct {
	Model          mgl32.Mat4
	ViewProjection mgl32.Mat4
}

// uniformBuffers has a buffer for each frame in flight, because the device may
// still be reading the last frame's while the CPU writes this one's.
type uniformBuffers [common.FramesInFlight]common.Buffer

func newUniformBuffers(app *common.App) (u uniformBuffers, err error) {
	for i := range u {
		if u[i], err = app.NewBuffer(&app.Cleanup, int(vk.SizeOf[uniforms]()), vk.BufferUsageUniformBufferBit); err != nil {
			return u, err
		}
	}
	return u, nil
}

func (u *uniformBuffers) write(frame *common.Frame, value uniforms) {
	copy(u[frame.Slot].Bytes, vk.BytesOf(&value))
}
