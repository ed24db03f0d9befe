package vk

import (
	"bytes"
	"fmt"
	"unsafe"
)

// The helpers that the generated conversions are built from. None of the
// types they are used with contains a Go pointer.

func allocSlice[T any](s *scratch, n int) []T {
	if n == 0 {
		return nil
	}
	var element T
	return unsafe.Slice((*T)(s.alloc(uintptr(n)*unsafe.Sizeof(element))), n)
}

func addressOf[T any](c []T) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(c))) }

func putSlice[T any](s *scratch, v []T) uintptr {
	c := allocSlice[T](s, len(v))
	copy(c, v)
	return addressOf(c)
}

func putOne[T any](s *scratch, v *T) uintptr {
	if v == nil {
		return 0
	}
	return putSlice(s, unsafe.Slice(v, 1))
}

// text copies a string. The empty string is a null pointer, which is how
// Vulkan spells "no name".
func (s *scratch) text(v string) uintptr {
	if v == "" {
		return 0
	}
	c := allocSlice[byte](s, len(v)+1)
	copy(c, v)
	return addressOf(c)
}

func (s *scratch) texts(v []string) uintptr {
	c := allocSlice[uintptr](s, len(v))
	for i := range v {
		c[i] = s.text(v[i])
	}
	return addressOf(c)
}

func goText(c []byte) string {
	text, _, _ := bytes.Cut(c, []byte{0})
	return string(text)
}

func bool32(v bool) uint32 {
	if v {
		return 1
	}
	return 0
}

// sameLength is the count that two parallel slices share. Either may be
// absent, but a short one would let the driver read past its end.
func sameLength(a, b int) int {
	if a != b && a != 0 && b != 0 {
		panic(fmt.Sprintf("vk: slices that share a count have lengths %d and %d", a, b))
	}
	return max(a, b)
}

// chainLink is how every extensible struct begins.
type chainLink struct {
	sType uint32
	pNext uintptr
}

// link joins two chains.
func link(first, second uintptr) uintptr {
	if first == 0 {
		return second
	}
	last := (*chainLink)(pointerAt(first))
	for last.pNext != 0 {
		last = (*chainLink)(pointerAt(last.pNext))
	}
	last.pNext = second
	return first
}

func findLink(chain uintptr, sType uint32) unsafe.Pointer {
	l := (*chainLink)(pointerAt(chain))
	for l.sType != sType {
		l = (*chainLink)(pointerAt(l.pNext))
	}
	return unsafe.Pointer(l)
}

func mappedBytes(address uintptr, size DeviceSize) []byte {
	return unsafe.Slice((*byte)(pointerAt(address)), size)
}

// pointerAt turns an address outside Go's heap back into a pointer.
func pointerAt(address uintptr) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

// borrow hides a pointer from escape analysis. The compiler must assume that a
// call through Table keeps its arguments, and would move every struct literal
// to the heap; no entry does keep them. Nothing between the two conversions
// can move the stack.
//
//go:nosplit
func borrow(p unsafe.Pointer) unsafe.Pointer {
	address := uintptr(p)
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}

func borrowSlice[T any](v []T) []T {
	return unsafe.Slice((*T)(borrow(unsafe.Pointer(unsafe.SliceData(v)))), len(v))
}
