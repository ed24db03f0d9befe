package gpu

import (
	"vksteps/common"
	"vksteps/common/vk"
)

// UniformBuffers has a buffer for each frame in flight, because the device may
// still be reading the last frame's while the CPU writes this one's.
type UniformBuffers[Block any] [common.FramesInFlight]common.Buffer

// NewUniformBuffers makes buffers that each hold one Block.
func NewUniformBuffers[Block any](app *common.App) (u UniformBuffers[Block], err error) {
	for i := range u {
		if u[i], err = app.NewBuffer(&app.Cleanup, int(vk.SizeOf[Block]()), vk.BufferUsageUniformBufferBit); err != nil {
			return u, err
		}
	}
	return u, nil
}

// Write fills this frame's buffer.
func (u *UniformBuffers[Block]) Write(frame *common.Frame, value Block) {
	copy(u[frame.Slot].Bytes, vk.BytesOf(&value))
}
