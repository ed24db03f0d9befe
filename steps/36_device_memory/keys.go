package main

import (
	"fmt"

	"vksteps/common"
)

// applyKeys changes how textures are read. Neither key uploads anything.
func (r *renderer) applyKeys(input *common.Input) error {
	if input.Pressed('M') {
		r.mipsOff = !r.mipsOff
		for _, m := range r.resources.materials {
			if err := r.rebind(r.resources.arena, m); err != nil {
				return fmt.Errorf("changing samplers: %w", err)
			}
		}
	}
	if input.Pressed('T') {
		r.tint ^= 1
	}
	return nil
}
