package main

import "vksteps/common"

// applyKeys changes what is shown. No key uploads anything.
func (r *renderer) applyKeys(input *common.Input) {
	if input.Pressed('M') {
		r.mipsOff = !r.mipsOff
		r.store.version++ // every set is now out of date
	}
	if input.Pressed('H') {
		r.showMeter = !r.showMeter
	}
	if input.Pressed('T') {
		r.toggleTint(1)
	}
	if input.Pressed('L') {
		r.toggleTint(2)
	}
}

func (r *renderer) toggleTint(tint uint32) {
	if r.tint == tint {
		tint = 0
	}
	r.tint = tint
}
