package vk

import (
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

// testDevice is the first device. The package serves one at a time, so the tests
// that open one are not parallel.
type testDevice struct {
	instance Instance
	physical PhysicalDevice
	handle   Device
	queue    Queue

	lock     sync.Mutex
	messages []DebugMessage
}

// must is used as must(CreateThing(...))(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		check(t, err)
		return value
	}
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openDevice fails the test at its end if any validation message is left.
func openDevice(t testing.TB, validate bool) *testDevice {
	check(t, Init())
	d := &testDevice{}
	info := InstanceCreateInfo{ApplicationInfo: &ApplicationInfo{ApplicationName: "vk test", ApiVersion: APIVersion13}}
	messenger := &DebugUtilsMessengerCreateInfoEXT{
		MessageSeverity: DebugUtilsMessageSeverityErrorBitEXT | DebugUtilsMessageSeverityWarningBitEXT,
		MessageType:     DebugUtilsMessageTypeValidationBitEXT,
	}
	release := messenger.SetCallback(func(m DebugMessage) {
		withDeepStack(64, runtime.GC) // moves the stack under the call that is being reported
		d.lock.Lock()
		defer d.lock.Unlock()
		d.messages = append(d.messages, m)
	})
	info.EnabledExtensionNames = []string{EXTDebugUtilsExtensionName}
	if validate {
		info.EnabledLayerNames = []string{"VK_LAYER_KHRONOS_validation"}
	}
	d.instance = must(CreateInstance(&info))(t)
	listener := must(CreateDebugUtilsMessengerEXT(d.instance, messenger))(t)
	d.physical = must(EnumeratePhysicalDevices(d.instance))(t)[0]
	d.handle = must(CreateDevice(d.physical, &DeviceCreateInfo{
		Next:                  []DeviceCreateInfoNext{&PhysicalDeviceVulkan12Features{TimelineSemaphore: true}, &PhysicalDeviceVulkan13Features{Synchronization2: true}},
		QueueCreateInfos:      []DeviceQueueCreateInfo{{QueuePriorities: []float32{1}}},
		EnabledExtensionNames: []string{KHRPushDescriptorExtensionName},
	}))(t)
	d.queue = GetDeviceQueue(d.handle, 0, 0)
	t.Cleanup(func() {
		DestroyDevice(d.handle)
		DestroyDebugUtilsMessengerEXT(d.instance, listener)
		DestroyInstance(d.instance)
		release()
		if len(d.messages) > 0 {
			t.Errorf("%d validation messages; the first is %+v", len(d.messages), d.messages[0])
		}
	})
	return d
}

func (d *testDevice) begin(t testing.TB) CommandBuffer {
	pool := must(CreateCommandPool(d.handle, &CommandPoolCreateInfo{Flags: CommandPoolCreateResetCommandBufferBit}))(t)
	t.Cleanup(func() { DestroyCommandPool(d.handle, pool) })
	commands := must(AllocateCommandBuffers(d.handle, &CommandBufferAllocateInfo{CommandPool: pool, CommandBufferCount: 1}))(t)[0]
	check(t, BeginCommandBuffer(commands, &CommandBufferBeginInfo{}))
	return commands
}

func (d *testDevice) run(t testing.TB, commands CommandBuffer) {
	CmdPipelineBarrier2(commands, &DependencyInfo{MemoryBarriers: []MemoryBarrier2{{
		SrcStageMask: PipelineStage2AllTransferBit, SrcAccessMask: Access2TransferWriteBit, DstStageMask: PipelineStage2HostBit, DstAccessMask: Access2HostReadBit,
	}}})
	check(t, EndCommandBuffer(commands))
	check(t, QueueSubmit2(d.queue, []SubmitInfo2{{CommandBufferInfos: []CommandBufferSubmitInfo{{CommandBuffer: commands}}}}, 0))
	check(t, QueueWaitIdle(d.queue))
}

func (d *testDevice) buffer(t testing.TB, size DeviceSize) (Buffer, []byte) {
	const usage = BufferUsageTransferSrcBit | BufferUsageTransferDstBit | BufferUsageUniformBufferBit | BufferUsageVertexBufferBit
	const mappable = MemoryPropertyHostVisibleBit | MemoryPropertyHostCoherentBit
	buffer := must(CreateBuffer(d.handle, &BufferCreateInfo{Size: size, Usage: usage}))(t)
	kind := slices.IndexFunc(GetPhysicalDeviceMemoryProperties(d.physical).MemoryTypes, func(m MemoryType) bool { return m.PropertyFlags&mappable == mappable })
	memory := must(AllocateMemory(d.handle, &MemoryAllocateInfo{AllocationSize: GetBufferMemoryRequirements(d.handle, buffer).Size, MemoryTypeIndex: uint32(kind)}))(t)
	t.Cleanup(func() {
		DestroyBuffer(d.handle, buffer)
		FreeMemory(d.handle, memory)
	})
	check(t, BindBufferMemory(d.handle, buffer, memory, 0))
	if _, err := MapMemory(d.handle, memory, 0, WholeSize, 0); !errors.Is(err, errWholeSize) {
		t.Fatalf("mapping WholeSize: %v", err)
	}
	return buffer, must(MapMemory(d.handle, memory, 0, size, 0))(t)
}

// withDeepStack calls f below a number of kilobytes of stack.
//
//go:noinline
func withDeepStack(kilobytes int, f func()) byte {
	var frame [1024]byte
	if kilobytes == 0 {
		f()
	} else {
		frame[kilobytes] = withDeepStack(kilobytes-1, f)
	}
	return frame[1]
}

func TestQueriesReturnSlicesStringsAndChains(t *testing.T) {
	d := openDevice(t, true)
	plain := GetPhysicalDeviceProperties(d.physical)
	var v11 PhysicalDeviceVulkan11Properties
	var v12 PhysicalDeviceVulkan12Properties
	if chained := GetPhysicalDeviceProperties2(d.physical, &v11, &v12).Properties; chained != plain {
		t.Errorf("the two queries differ:\n%+v\n%+v", plain, chained)
	}
	if plain.DeviceName == "" || strings.Contains(plain.DeviceName, "\x00") || v12.DriverName == "" ||
		plain.Limits.MaxImageDimension2D < 4096 || v11.MaxMemoryAllocationSize < 1<<30 {
		t.Errorf("%q, %q, %d, %d", plain.DeviceName, v12.DriverName, plain.Limits.MaxImageDimension2D, v11.MaxMemoryAllocationSize)
	}
	var v13 PhysicalDeviceVulkan13Features
	if core := GetPhysicalDeviceFeatures2(d.physical, &v13).Features; !core.RobustBufferAccess || !v13.DynamicRendering {
		t.Errorf("compulsory features are missing: %+v", v13)
	}
	memory := GetPhysicalDeviceMemoryProperties(d.physical)
	if slices.ContainsFunc(memory.MemoryHeaps, func(h MemoryHeap) bool { return h.Size == 0 }) || len(memory.MemoryTypes) == 0 {
		t.Errorf("arrays are not cut to their counts: %+v", memory)
	}
	extensions := must(EnumerateDeviceExtensionProperties(d.physical, ""))(t)
	if !slices.ContainsFunc(extensions, func(e ExtensionProperties) bool { return e.ExtensionName == KHRPushDescriptorExtensionName }) {
		t.Errorf("extensions: %v", extensions)
	}
}

func TestFailuresAreErrorsAndTimeoutsAreValues(t *testing.T) {
	d := openDevice(t, true)
	if _, err := CreateInstance(&InstanceCreateInfo{EnabledLayerNames: []string{"VK_LAYER_absent"}}); !errors.Is(err, ErrorLayerNotPresent) {
		t.Errorf("got %v", err)
	}
	// The failure has left the open instance and device usable.
	timeline := must(CreateSemaphore(d.handle, &SemaphoreCreateInfo{
		Next: []SemaphoreCreateInfoNext{&SemaphoreTypeCreateInfo{SemaphoreType: SemaphoreTypeTimeline, InitialValue: 1 << 40}},
	}))(t)
	defer DestroySemaphore(d.handle, timeline)
	for value, want := range map[uint64]Result{1 << 40: Success, 1<<40 + 1: Timeout} {
		if got, err := WaitSemaphores(d.handle, &SemaphoreWaitInfo{Semaphores: []Semaphore{timeline}, Values: []uint64{value}}, 1000); got != want || err != nil {
			t.Errorf("waiting for %d: %v, %v", value, got, err)
		}
	}
}

func TestMessagesReachGo(t *testing.T) {
	d := openDevice(t, true)
	sampler := must(CreateSampler(d.handle, &SamplerCreateInfo{MinLod: 2, MaxLod: 1}))(t)
	DestroySampler(d.handle, sampler)
	if len(d.messages) != 1 {
		t.Fatalf("messages: %+v", d.messages)
	}
	if m := d.messages[0]; m.ID != "VUID-VkSamplerCreateInfo-maxLod-01973" || m.Severity != DebugUtilsMessageSeverityErrorBitEXT || !strings.Contains(m.Text, "maxLod") {
		t.Errorf("got %+v", m)
	}
	d.messages = nil
}

func TestArgumentsLargerThanTheScratchArrive(t *testing.T) {
	d := openDevice(t, false) // the layer compares every region with every other
	const count = 2 * scratchBytes / 24
	from, source := d.buffer(t, count)
	to, result := d.buffer(t, count)
	var regions []BufferCopy
	for i := range DeviceSize(count) {
		source[i] = byte(i % 251)
		regions = append(regions, BufferCopy{SrcOffset: i, DstOffset: count - 1 - i, Size: 1})
	}
	commands := d.begin(t)
	CmdCopyBuffer(commands, from, to, regions)
	d.run(t, commands)
	if slices.Reverse(result); !slices.Equal(result, source) {
		t.Error("the copy is not the source reversed")
	}
}

// Many goroutines record at once, from stacks that move, while the collector
// runs. To hold it to cgo's pointer rules as well:
//
//	GOEXPERIMENT=cgocheck2 GOGC=1 go test ./common/vk
func TestConcurrentRecordingUnderCollection(t *testing.T) {
	d := openDevice(t, true)
	const workers, words = 80, 32
	buffer, result := d.buffer(t, 4*workers*words)
	var group sync.WaitGroup
	var recorded []CommandBuffer
	for worker := range workers {
		commands := d.begin(t)
		recorded = append(recorded, commands)
		group.Go(func() {
			for word := range words {
				withDeepStack(word, func() {
					value := uint32(worker*words + word)
					CmdUpdateBuffer(commands, buffer, DeviceSize(4*value), BytesOf(&value))
					CmdInsertDebugUtilsLabelEXT(commands, &DebugUtilsLabelEXT{LabelName: strings.Repeat("x", 1+word)})
				})
				if word == worker {
					runtime.GC()
				}
			}
		})
	}
	group.Wait()
	want := make([]uint32, workers*words)
	for i := range want {
		want[i] = uint32(i)
	}
	for _, commands := range recorded {
		d.run(t, commands)
	}
	if !slices.Equal(result, BytesOfSlice(want)) {
		t.Error("a command was recorded with another's arguments")
	}
}

func TestTableEntriesCanBeWrapped(t *testing.T) {
	saved := Table
	t.Cleanup(func() { Table = saved })
	Table.CreateBuffer = func(_ Device, info *BufferCreateInfo) (Buffer, error) { return Buffer(info.Size), ErrorUnknown }
	if buffer, err := CreateBuffer(0, &BufferCreateInfo{Size: 7}); buffer != 7 || !errors.Is(err, ErrorUnknown) {
		t.Errorf("got %v, %v", buffer, err)
	}
}
