package vk

import "reflect"

// layout pairs a C struct with the Go type that is copied in its place.
type layout struct {
	name    string
	mirror  reflect.Type
	members string // the C names, in order
}
