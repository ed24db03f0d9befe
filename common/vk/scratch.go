package vk

// #include <stdlib.h>
// static void *zeroed(size_t size) { return calloc(1, size); }
import "C"

import (
	"sync/atomic"
	"unsafe"
)

const (
	scratchBytes = 64 << 10
	scratchAlign = 8 // the strictest alignment of any Vulkan type
)

// Handles and addresses cross into C as 64-bit words; this line fails to
// compile anywhere that is untrue.
const _ = unsafe.Sizeof(uintptr(0)) - 8

// scratch is C memory that holds one call's arguments. It is all zero between
// calls.
type scratch struct {
	taken    atomic.Bool
	recorder atomic.Uint64 // the command buffer that has it, in recorders
	private  bool          // made for one call, because every shared one was taken
	base     unsafe.Pointer
	used     uintptr
	overflow []unsafe.Pointer
	_        [72]byte // keeps neighbours on separate cache lines
}

// scratches are shared by all goroutines for the life of the process. A
// sync.Pool would drop them at a collection, and leak their C memory.
var scratches [64]scratch

func takeScratch() *scratch {
	for i := range scratches {
		if s := &scratches[i]; s.taken.CompareAndSwap(false, true) {
			if s.base == nil {
				s.base = zeroed(scratchBytes)
			}
			return s
		}
	}
	return &scratch{private: true, used: scratchBytes}
}

// recorders are lent to command buffers from their first command until they
// are ended. Vulkan lets only one goroutine record into a buffer at a time, so
// each command is spared the two locked instructions of taking and releasing.
var recorders [16]scratch

func recorderOf(commands CommandBuffer) *scratch {
	const golden = 0x9e3779b97f4a7c15 // spreads aligned addresses over the top four bits
	return &recorders[uint64(commands)*golden>>60]
}

func takeRecorder(commands CommandBuffer) *scratch {
	s := recorderOf(commands)
	if s.recorder.Load() != uint64(commands) && !s.recorder.CompareAndSwap(0, uint64(commands)) {
		return takeScratch() // another buffer has it
	}
	if s.base == nil {
		s.base = zeroed(scratchBytes)
	}
	return s
}

func endRecording(commands CommandBuffer) {
	recorderOf(commands).recorder.CompareAndSwap(uint64(commands), 0)
}

func (s *scratch) release() {
	for _, p := range s.overflow {
		C.free(p)
	}
	if s.private {
		return
	}
	clear(unsafe.Slice((*byte)(s.base), s.used))
	s.used, s.overflow = 0, s.overflow[:0]
	if s.taken.Load() {
		s.taken.Store(false)
	}
}

// alloc returns zeroed memory that lasts until release.
func (s *scratch) alloc(size uintptr) unsafe.Pointer {
	start := s.used
	end := start + (size+scratchAlign-1)&^(scratchAlign-1)
	if end >= scratchBytes {
		return s.allocOverflow(size)
	}
	s.used = end
	return unsafe.Add(s.base, start)
}

func (s *scratch) allocOverflow(size uintptr) unsafe.Pointer {
	p := zeroed(size)
	s.overflow = append(s.overflow, p)
	return p
}

func zeroed(size uintptr) unsafe.Pointer {
	p := C.zeroed(C.size_t(size))
	if p == nil {
		panic("vk: out of memory")
	}
	return p
}
