// Package cloop records commands from a loop in C, as the baseline of package
// vk's benchmark. It is apart because a test file cannot use cgo.
package cloop

/*
#include <stdint.h>

typedef uint64_t Q;
typedef uint32_t D;

#define REPEAT(types, ...) for (int i = 0; i < n; i++) ((void (*)types)f)(__VA_ARGS__)

static void setCullMode(int n, uintptr_t f, Q commands, D mode) { REPEAT((Q, D), commands, mode); }
static void barrier(int n, uintptr_t f, Q commands, Q info) { REPEAT((Q, Q), commands, info); }
static void bindVertexBuffer(int n, uintptr_t f, Q commands, Q buffer) {
	Q offset = 0;
	REPEAT((Q, D, D, Q *, Q *), commands, 0, 1, &buffer, &offset);
}
static void pushConstants(int n, uintptr_t f, Q commands, Q layout, D stages, D size) {
	char block[128] = {0};
	REPEAT((Q, Q, D, D, D, char *), commands, layout, stages, 0, size, block);
}
static void pushDescriptors(int n, uintptr_t f, Q commands, Q layout, D count, Q writes) {
	REPEAT((Q, D, Q, D, D, Q), commands, 0, layout, 0, count, writes);
}
*/
import "C"

// Loop is a number of calls to the command at an address.
type Loop struct {
	Count    int
	Address  uintptr
	Commands uint64
}

// SetCullMode repeats vkCmdSetCullMode.
func (l Loop) SetCullMode(mode uint32) {
	C.setCullMode(C.int(l.Count), C.uintptr_t(l.Address), C.Q(l.Commands), C.D(mode))
}

// Barrier repeats vkCmdPipelineBarrier2, with a struct that is in C memory.
func (l Loop) Barrier(info uintptr) {
	C.barrier(C.int(l.Count), C.uintptr_t(l.Address), C.Q(l.Commands), C.Q(info))
}

// BindVertexBuffer repeats vkCmdBindVertexBuffers.
func (l Loop) BindVertexBuffer(buffer uint64) {
	C.bindVertexBuffer(C.int(l.Count), C.uintptr_t(l.Address), C.Q(l.Commands), C.Q(buffer))
}

// PushConstants repeats vkCmdPushConstants, with up to 128 bytes.
func (l Loop) PushConstants(layout uint64, stages, size uint32) {
	C.pushConstants(C.int(l.Count), C.uintptr_t(l.Address), C.Q(l.Commands), C.Q(layout), C.D(stages), C.D(size))
}

// PushDescriptors repeats vkCmdPushDescriptorSetKHR, with writes that are in C memory.
func (l Loop) PushDescriptors(layout uint64, count uint32, writes uintptr) {
	C.pushDescriptors(C.int(l.Count), C.uintptr_t(l.Address), C.Q(l.Commands), C.Q(layout), C.D(count), C.Q(writes))
}
