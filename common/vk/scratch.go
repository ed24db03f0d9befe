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
	private  bool // made for one call, because every shared one was taken
	base     unsafe.Pointer
	used     uintptr
	overflow []unsafe.Pointer
	_        [80]byte // keeps neighbours on separate cache lines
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

func (s *scratch) release() {
	for _, p := range s.overflow {
		C.free(p)
	}
	if s.private {
		return
	}
	clear(unsafe.Slice((*byte)(s.base), s.used))
	s.used, s.overflow = 0, s.overflow[:0]
	s.taken.Store(false)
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
