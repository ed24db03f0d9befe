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
		r.tint ^= 1
	}
}
