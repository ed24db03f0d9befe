package vk

// #include <stdint.h>
// extern uint32_t vkstepsDebugMessage(uint32_t, uint32_t, uintptr_t, uintptr_t);
import "C"

import "runtime/cgo"

// DebugMessage is one report from a layer, the loader or the driver.
type DebugMessage struct {
	Severity DebugUtilsMessageSeverityFlagsEXT
	Type     DebugUtilsMessageTypeFlagsEXT
	ID       string // such as a VUID, which the specification can be searched for
	Text     string
}

// SetCallback makes a messenger created from info call a Go function, on
// whichever goroutine made the offending call. Call release once no messenger
// or instance made from info remains.
func (info *DebugUtilsMessengerCreateInfoEXT) SetCallback(callback func(DebugMessage)) (release func()) {
	handle := cgo.NewHandle(callback)
	info.UserCallback = uintptr(C.vkstepsDebugMessage)
	info.UserData = uintptr(handle)
	return handle.Delete
}

//export vkstepsDebugMessage
func vkstepsDebugMessage(severity, kind C.uint32_t, data, handle C.uintptr_t) C.uint32_t {
	c := (*cDebugUtilsMessengerCallbackDataEXT)(pointerAt(uintptr(data)))
	cgo.Handle(handle).Value().(func(DebugMessage))(DebugMessage{
		Severity: DebugUtilsMessageSeverityFlagsEXT(severity),
		Type:     DebugUtilsMessageTypeFlagsEXT(kind),
		ID:       C.GoString((*C.char)(pointerAt(c.pMessageIdName))),
		Text:     C.GoString((*C.char)(pointerAt(c.pMessage))),
	})
	return 0
}
