package faults

import (
	"math"
	"slices"
	"strings"
	"time"

	"vksteps/common/vk"
)

// editStatus edits what a successful acquire or present reports.
func editStatus(command string, edit func(vk.Result) vk.Result) {
	t, next := &vk.Table, vk.Table
	if command == "acquire" {
		t.AcquireNextImageKHR = func(d vk.Device, s vk.SwapchainKHR, timeout uint64, ready vk.Semaphore, f vk.Fence) (uint32, vk.Result, error) {
			index, status, err := next.AcquireNextImageKHR(d, s, timeout, ready, f)
			if err == nil && (status == vk.Success || status == vk.SuboptimalKHR) {
				status = edit(status)
			}
			return index, status, err
		}
		return
	}
	t.QueuePresentKHR = func(queue vk.Queue, info *vk.PresentInfoKHR) (vk.Result, error) {
		status, err := next.QueuePresentKHR(queue, info)
		if err == nil {
			status = edit(status)
		}
		return status, err
	}
}

// suboptimal=acquire[@WHEN] and suboptimal=present[@WHEN] succeed with that status.
func suboptimal(argument string) {
	command, when, _ := strings.Cut(argument, "@")
	due := schedule(when)
	editStatus(command, func(status vk.Result) vk.Result {
		if due() {
			return vk.SuboptimalKHR
		}
		return status
	})
}

// acquire-timeout=WHEN has no image to give, as for a window that is hidden.
func acquireTimeout(when string) {
	due, next := schedule(when), vk.Table.AcquireNextImageKHR
	vk.Table.AcquireNextImageKHR = func(d vk.Device, s vk.SwapchainKHR, timeout uint64, ready vk.Semaphore, f vk.Fence) (uint32, vk.Result, error) {
		if due() {
			time.Sleep(time.Duration(min(timeout, math.MaxInt64)))
			return 0, vk.Timeout, nil
		}
		return next(d, s, timeout, ready, f)
	}
}

// extent=KIND[@WHEN] changes the size that the surface reports:
//
//	zero     as Windows does for a minimised window
//	free     0xFFFFFFFF, as Wayland does, with sides from 32 to 400
//	double   twice the window's, as on a HiDPI screen
//
// With the last two, a swapchain is never suboptimal.
func extent(argument string) {
	kind, when, _ := strings.Cut(argument, "@")
	due, next := schedule(when), vk.Table.GetPhysicalDeviceSurfaceCapabilitiesKHR
	vk.Table.GetPhysicalDeviceSurfaceCapabilitiesKHR = func(device vk.PhysicalDevice, surface vk.SurfaceKHR) (vk.SurfaceCapabilitiesKHR, error) {
		can, err := next(device, surface)
		switch square := func(side uint32) vk.Extent2D { return vk.Extent2D{Width: side, Height: side} }; {
		case !due():
		case kind == "zero":
			can.CurrentExtent, can.MinImageExtent, can.MaxImageExtent = square(0), square(0), square(0)
		case kind == "free":
			can.CurrentExtent, can.MinImageExtent, can.MaxImageExtent = square(math.MaxUint32), square(32), square(400)
		case kind == "double":
			size := vk.Extent2D{Width: 2 * can.CurrentExtent.Width, Height: 2 * can.CurrentExtent.Height}
			can.CurrentExtent, can.MinImageExtent, can.MaxImageExtent = size, size, size
		}
		return can, err
	}
	if kind != "zero" {
		for _, command := range []string{"acquire", "present"} {
			editStatus(command, func(vk.Result) vk.Result { return vk.Success })
		}
	}
}

// surface-formats=unorm leaves only the formats that are not sRGB;
// surface-formats=none leaves none in the sRGB colour space.
func surfaceFormats(kind string) {
	next := vk.Table.GetPhysicalDeviceSurfaceFormatsKHR
	vk.Table.GetPhysicalDeviceSurfaceFormatsKHR = func(device vk.PhysicalDevice, surface vk.SurfaceKHR) ([]vk.SurfaceFormatKHR, error) {
		formats, err := next(device, surface)
		return slices.DeleteFunc(formats, func(f vk.SurfaceFormatKHR) bool {
			return kind == "none" || strings.HasSuffix(f.Format.String(), "_SRGB")
		}), err
	}
}

// present-family adds a queue family that only presents, and stops the others
// from presenting. Underneath it is family 0, and its queue has the handle 1.
func presentFamily(string) {
	const fakeQueue = 1
	var fake uint32
	var realQueue vk.Queue
	t, next := &vk.Table, vk.Table
	t.GetPhysicalDeviceQueueFamilyProperties = func(device vk.PhysicalDevice) []vk.QueueFamilyProperties {
		families := next.GetPhysicalDeviceQueueFamilyProperties(device)
		fake = uint32(len(families))
		return append(families, vk.QueueFamilyProperties{QueueCount: 1})
	}
	t.GetPhysicalDeviceSurfaceSupportKHR = func(device vk.PhysicalDevice, family uint32, surface vk.SurfaceKHR) (bool, error) {
		supported, err := next.GetPhysicalDeviceSurfaceSupportKHR(device, 0, surface)
		return supported && family == fake, err
	}
	t.CreateDevice = func(device vk.PhysicalDevice, info *vk.DeviceCreateInfo) (vk.Device, error) {
		real := *info
		real.QueueCreateInfos = slices.DeleteFunc(slices.Clone(info.QueueCreateInfos), func(q vk.DeviceQueueCreateInfo) bool { return q.QueueFamilyIndex == fake })
		return next.CreateDevice(device, &real)
	}
	t.GetDeviceQueue = func(device vk.Device, family, index uint32) vk.Queue {
		if family != fake {
			return next.GetDeviceQueue(device, family, index)
		}
		realQueue = next.GetDeviceQueue(device, 0, 0)
		return fakeQueue
	}
	t.CreateSwapchainKHR = func(device vk.Device, info *vk.SwapchainCreateInfoKHR) (vk.SwapchainKHR, error) {
		real := *info
		real.ImageSharingMode, real.QueueFamilyIndices = vk.SharingModeExclusive, nil
		return next.CreateSwapchainKHR(device, &real)
	}
	t.QueuePresentKHR = func(queue vk.Queue, info *vk.PresentInfoKHR) (vk.Result, error) {
		if queue != fakeQueue {
			panic("faults: presenting on a queue that cannot")
		}
		return next.QueuePresentKHR(realQueue, info)
	}
}
