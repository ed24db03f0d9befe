package vk

import "unsafe"

// These let a program hand its own structs to the device without importing
// unsafe. They are for types made of numbers only.

// BytesOf views a value as bytes, without copying it.
func BytesOf[T any](v *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(v)), unsafe.Sizeof(*v))
}

// BytesOfSlice views a slice as bytes, without copying it.
func BytesOfSlice[T any](v []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(v))), len(v)*int(SizeOf[T]()))
}

// SizeOf is the size of a T in bytes.
func SizeOf[T any]() uint32 {
	var v T
	return uint32(unsafe.Sizeof(v))
}

// OffsetOf is the position of a field in its struct: OffsetOf(&v, &v.UV).
func OffsetOf[T, F any](v *T, field *F) uint32 {
	offset := uintptr(unsafe.Pointer(field)) - uintptr(unsafe.Pointer(v))
	if offset >= unsafe.Sizeof(*v) {
		panic("vk: OffsetOf: the field is not inside the struct")
	}
	return uint32(offset)
}
