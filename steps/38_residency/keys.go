package main

import "vksteps/common"

// applyKeys changes how textures are read. Neither key uploads anything.
func (r *renderer) applyKeys(input *common.Input) {
	if input.Pressed('M') {
		r.mipsOff = !r.mipsOff
		r.store.version++ // every set is now out of date
	}
	if input.Pressed('T') {
		r.tint ^= 1
	}
}
