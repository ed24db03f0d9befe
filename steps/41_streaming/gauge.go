package main

import (
	"sync/atomic"

	"vksteps/common"
	"vksteps/common/vk"
)

// gauge counts bytes in use, and remembers the most there have been. Any
// goroutine may use it.
type gauge struct {
	atomic.Int64
	peak atomic.Int64
}

// hold counts bytes until their owner is unwound.
func (g *gauge) hold(owner *common.Cleanup, bytes vk.DeviceSize) {
	now := g.Add(int64(bytes))
	for peak := g.peak.Load(); now > peak && !g.peak.CompareAndSwap(peak, now); {
		peak = g.peak.Load()
	}
	owner.Defer(func() { g.Add(-int64(bytes)) })
}
