package gpu

import "vksteps/common/vk"

// CullingStates are set draw by draw, so that one pipeline serves them all.
func CullingStates() []vk.DynamicState {
	return []vk.DynamicState{vk.DynamicStateCullMode, vk.DynamicStateFrontFace}
}

// SetCulling skips the triangles that face away, unless the material has two
// sides. glTF's front faces wind anticlockwise, and a mirror reverses that.
func SetCulling(commands vk.CommandBuffer, doubleSided, mirrored bool) {
	cull, front := vk.CullModeBackBit, vk.FrontFaceCounterClockwise
	if doubleSided {
		cull = vk.CullModeNone
	}
	if mirrored {
		front = vk.FrontFaceClockwise
	}
	vk.CmdSetCullMode(commands, cull)
	vk.CmdSetFrontFace(commands, front)
}
