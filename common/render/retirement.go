package render

import (
	"math"

	"vksteps/common"
	"vksteps/common/retire"
)

// Retirement destroys things once no frame in flight can be using them, so
// that nothing has to wait for the device to fall idle.
type Retirement struct {
	queue retire.Queue[func()]
	frame uint64
}

// Later runs destroy after this frame and those before it have finished, with
// one frame to spare.
func (r *Retirement) Later(destroy func()) {
	r.queue.Add(r.frame+common.FramesInFlight+1, destroy)
}

// Tick runs whatever is due. Call it at the start of each frame.
func (r *Retirement) Tick(frame *common.Frame) {
	r.frame = frame.Number
	r.collect(frame.Number)
}

// Drain runs everything. The device must be idle.
func (r *Retirement) Drain() { r.collect(math.MaxUint64) }

// Pending reports whether anything is waiting to be destroyed.
func (r *Retirement) Pending() bool { return r.queue.Len() > 0 }

func (r *Retirement) collect(frame uint64) {
	r.queue.Collect(frame, func(destroy func()) { destroy() })
}
