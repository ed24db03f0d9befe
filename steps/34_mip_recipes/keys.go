package main

import (
	"vksteps/common"
	"vksteps/common/vk"
)

// applyKeys changes how textures are read. Only P uploads anything.
func (r *renderer) applyKeys(input *common.Input) error {
	if input.Pressed('M') {
		r.mipsOff = !r.mipsOff
		// The sampler is in the set, and a set in flight must not be rewritten.
		if err := vk.QueueWaitIdle(r.app.Queue); err != nil {
			return err
		}
		for _, m := range r.resources.materials {
			r.sets.write(m.set, m.descriptors(r.mipsOff))
		}
	}
	if input.Pressed('T') {
		r.tint ^= 1
	}
	if input.Pressed('P') {
		r.plainMips = !r.plainMips
		r.generation, r.resources.assets = 0, nil // the resources now serve no plan
	}
	return nil
}
