package vk

/*
#cgo linux LDFLAGS: -ldl
// GLFW opens the loader again, by its bare name, and must find the same one.
#cgo darwin LDFLAGS: -Wl,-rpath,/usr/local/lib -Wl,-rpath,/opt/homebrew/lib
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
static uintptr_t openLoader(uintptr_t name) {
	HMODULE library = LoadLibraryA((const char *)name);
	return library ? (uintptr_t)GetProcAddress(library, "vkGetInstanceProcAddr") : 0;
}
#else
#include <dlfcn.h>
static uintptr_t openLoader(uintptr_t name) {
	void *library = dlopen((const char *)name, RTLD_NOW | RTLD_LOCAL);
	return library ? (uintptr_t)dlsym(library, "vkGetInstanceProcAddr") : 0;
}
#endif

static uintptr_t lookUp(uintptr_t f, uint64_t handle, uintptr_t name) {
	return ((uintptr_t (*)(uint64_t, uintptr_t))f)(handle, name);
}
*/
import "C"

import (
	"errors"
	"runtime"
)

// ErrNoLoader means that the system has no Vulkan loader library.
var ErrNoLoader = errors.New("the Vulkan loader is not installed")

// level says which object a command's address is looked up through.
type level uint8

const (
	globalLevel level = iota
	instanceLevel
	deviceLevel
)

type entryPoint struct {
	name    string
	level   level
	address uintptr
}

// The two functions that find all the others.
var getInstanceProcAddr, getDeviceProcAddr uintptr

// Init opens the system's Vulkan loader. Call it before any other function.
func Init() error {
	s := takeScratch()
	defer s.release()
	for _, name := range loaderNames() {
		getInstanceProcAddr = uintptr(C.openLoader(C.uintptr_t(s.text(name))))
		if getInstanceProcAddr != 0 {
			load(globalLevel, getInstanceProcAddr, 0)
			return nil
		}
	}
	return ErrNoLoader
}

func loaderNames() []string {
	switch runtime.GOOS {
	case "windows":
		return []string{"vulkan-1.dll"}
	case "darwin":
		// Neither the Vulkan SDK's folder nor Homebrew's is searched by default.
		return []string{"libvulkan.1.dylib", "/usr/local/lib/libvulkan.1.dylib", "/opt/homebrew/lib/libvulkan.1.dylib"}
	}
	return []string{"libvulkan.so.1"}
}

func loadInstance(instance Instance) {
	load(instanceLevel, getInstanceProcAddr, uint64(instance))
	getDeviceProcAddr = lookUp(getInstanceProcAddr, uint64(instance), "vkGetDeviceProcAddr")
}

// loadDevice asks the device for its own addresses, which skips the loader's
// dispatch on every later call.
func loadDevice(device Device) { load(deviceLevel, getDeviceProcAddr, uint64(device)) }

func load(wanted level, finder uintptr, handle uint64) {
	for i := range entryPoints {
		if e := &entryPoints[i]; e.level == wanted {
			e.address = lookUp(finder, handle, e.name)
		}
	}
}

func lookUp(finder uintptr, handle uint64, name string) uintptr {
	s := takeScratch()
	defer s.release()
	return uintptr(C.lookUp(C.uintptr_t(finder), C.uint64_t(handle), C.uintptr_t(s.text(name))))
}

// entry returns a command's address. Calling a command whose version or
// extension was not enabled is a bug in the program; a panic that names it is
// kinder than a jump to address zero.
func entry(id int) uintptr {
	e := &entryPoints[id]
	if e.address == 0 {
		panic("vk: " + e.name + " is not loaded: enable the version or extension that provides it")
	}
	return e.address
}
