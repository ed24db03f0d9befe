package faults

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"vksteps/common/vk"
)

// failing turns a command's zero results into those of a failure.
func failing(name string, failure vk.Result, zero values) values {
	for _, out := range zero {
		if out.Type() == reflect.TypeOf(failure) {
			out.SetInt(int64(failure))
		}
	}
	zero[len(zero)-1].Set(reflect.ValueOf(fmt.Errorf("vk%s: %w", name, failure)))
	return zero
}

// refuse has a command run out of memory whenever its arguments are due to, and
// says "refused COMMAND".
func refuse(name string, due func(args values) bool) {
	wrap(name, func(args values, call func() values, zero values) values {
		if !due(args) {
			return call()
		}
		say("refused %s", name)
		return failing(name, vk.ErrorOutOfDeviceMemory, zero)
	})
}

// exhaust=WHEN refuses the commands that allocate, all counted together.
func exhaust(when string) {
	due := schedule(when)
	for _, name := range strings.Fields(`AllocateMemory MapMemory CreateImage CreateBuffer CreateImageView
		CreateDescriptorPool AllocateDescriptorSets CreateCommandPool AllocateCommandBuffers`) {
		refuse(name, func(values) bool { return due() })
	}
}

// refuse-texture=WIDTH[@WHEN] refuses the sampled images of one width.
func refuseTexture(argument string) {
	width, when, _ := strings.Cut(argument, "@")
	due := schedule(when)
	refuse("CreateImage", func(args values) bool {
		info := args[1].Interface().(*vk.ImageCreateInfo)
		return info.Usage&vk.ImageUsageSampledBit != 0 && int64(info.Extent.Width) == number(width) && due()
	})
}

// refuse-storage=BYTES[@WHEN] refuses the storage buffers of one size.
func refuseStorage(argument string) {
	size, when, _ := strings.Cut(argument, "@")
	due := schedule(when)
	refuse("CreateBuffer", func(args values) bool {
		info := args[1].Interface().(*vk.BufferCreateInfo)
		return info.Usage&vk.BufferUsageStorageBufferBit != 0 && int64(info.Size) == number(size) && due()
	})
}

// slow-refusals=MS[@WHEN] has the images that an earlier fault refuses take so long over it.
func slowRefusals(argument string) {
	pause, when, _ := strings.Cut(argument, "@")
	due, next := schedule(when), vk.Table.CreateImage
	vk.Table.CreateImage = func(device vk.Device, info *vk.ImageCreateInfo) (vk.Image, error) {
		image, err := next(device, info)
		if err != nil && due() {
			time.Sleep(time.Duration(number(pause)) * time.Millisecond)
		}
		return image, err
	}
}

// budget=MB,MB,... offers VK_EXT_memory_budget, with the first figure for every
// heap. It moves on to figure N once the working directory has a file budgetN.
// The real driver is never asked for the extension.
func budget(argument string) {
	figures, current := strings.Split(argument, ","), 0
	editDeviceExtensions(with(vk.EXTMemoryBudgetExtensionName))
	t, next := &vk.Table, vk.Table
	t.CreateDevice = func(device vk.PhysicalDevice, info *vk.DeviceCreateInfo) (vk.Device, error) {
		real := *info
		real.EnabledExtensionNames = slices.DeleteFunc(slices.Clone(info.EnabledExtensionNames), func(name string) bool {
			return name == vk.EXTMemoryBudgetExtensionName
		})
		return next.CreateDevice(device, &real)
	}
	t.GetPhysicalDeviceMemoryProperties2 = func(device vk.PhysicalDevice, chain ...vk.PhysicalDeviceMemoryProperties2Next) vk.PhysicalDeviceMemoryProperties2 {
		if _, err := os.Stat(fmt.Sprint("budget", current+1)); err == nil {
			current++
		}
		for _, link := range chain {
			if budgets, ok := link.(*vk.PhysicalDeviceMemoryBudgetPropertiesEXT); ok {
				for heap := range budgets.HeapBudget {
					budgets.HeapBudget[heap] = vk.DeviceSize(number(figures[current]) << 20)
				}
			}
		}
		return next.GetPhysicalDeviceMemoryProperties2(device)
	}
}

// lose=COMMAND[@WHEN] loses the device at a command, and says "lost at COMMAND".
// From then on, every command that can report a loss does so, until that device
// is destroyed. The real device is well, and its work does go on, so a wait
// really waits before it reports.
func lose(argument string) {
	trigger, when, _ := strings.Cut(argument, "@")
	due := schedule(when)
	var lost atomic.Bool
	reporters := strings.Fields(`QueueSubmit2 GetSemaphoreCounterValue CreateSwapchainKHR AcquireNextImageKHR QueuePresentKHR
		WaitForFences WaitSemaphores QueueWaitIdle DeviceWaitIdle`)
	if !slices.Contains(reporters, trigger) {
		reporters = append(reporters, trigger)
	}
	for _, name := range reporters {
		wrap(name, func(_ values, call func() values, zero values) values {
			if name == trigger && !lost.Load() && due() {
				say("lost at %s", name)
				lost.Store(name != "CreateDevice") // which leaves none to destroy
			} else if !lost.Load() {
				return call()
			}
			if strings.Contains(name, "Wait") {
				call()
			}
			return failing(name, vk.ErrorDeviceLost, zero)
		})
	}
	wrap("DestroyDevice", func(_ values, call func() values, _ values) values {
		lost.Store(false)
		return call()
	})
}
