// Package vk is a Vulkan binding that reads as Go. It covers core Vulkan 1.0
// to 1.4 and the extensions that the course uses, and is generated from
// Khronos's vk.xml by the program in ./gen.
//
// Names are the specification's, less the vk, Vk, VK_ and p prefixes. Slices
// and strings stand for counts and pointers, sType is filled in, and a pNext
// chain is the typed slice Next. A failure is an error that errors.Is matches
// against a Result; a success other than VK_SUCCESS is a returned Result.
//
// Arguments are copied into C memory for the length of a call, so Vulkan never
// sees a Go pointer and recording a command allocates nothing. Commands may be
// called from any goroutine, under Vulkan's own rules. The package serves one
// instance and one device at a time: the ones created last.
//
// Call Init first. docs/binding.md is the full guide.
package vk
