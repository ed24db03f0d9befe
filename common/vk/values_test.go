package vk

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

func TestValuesPrintTheirNames(t *testing.T) {
	for want, value := range map[string]fmt.Stringer{
		"VK_FORMAT_R8G8B8A8_SRGB": FormatR8g8b8a8Srgb,
		"VK_ERROR_DEVICE_LOST":    ErrorDeviceLost,
		"12345":                   Format(12345),
		"VK_QUEUE_GRAPHICS_BIT|VK_QUEUE_COMPUTE_BIT": QueueGraphicsBit | QueueComputeBit,
		"VK_QUEUE_GRAPHICS_BIT|0x40000000":           QueueGraphicsBit | 1<<30,
		"VK_PIPELINE_STAGE_2_COPY_BIT":               PipelineStage2CopyBit,
		"VK_CULL_MODE_NONE":                          CullModeNone,
		"0x0":                                        QueueFlags(0),
	} {
		if got := value.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	if got := VersionString(1<<22 | 3<<12 | 239); got != "1.3.239" {
		t.Errorf("got version %s", got)
	}
}

func TestAFailureNamesItsCommandAndMatchesItsResult(t *testing.T) {
	err := fmt.Errorf("loading: %w", failure(idCreateImage, ErrorOutOfDeviceMemory))
	if !errors.Is(err, ErrorOutOfDeviceMemory) || errors.Is(err, ErrorDeviceLost) || err.Error() != "loading: vkCreateImage: VK_ERROR_OUT_OF_DEVICE_MEMORY" {
		t.Error(err)
	}
}

func TestBytesAreViews(t *testing.T) {
	v := struct {
		A uint16
		B uint32
	}{B: 0x04030201}
	BytesOf(&v)[0] = 9
	if v.A != 9 || !slices.Equal(BytesOf(&v)[4:], []byte{1, 2, 3, 4}) || OffsetOf(&v, &v.B) != 4 || SizeOf[[3]uint16]() != 6 {
		t.Errorf("%+v is % x", v, BytesOf(&v))
	}
	if got := BytesOfSlice([]uint16{1, 0x302}); !slices.Equal(got, []byte{1, 0, 2, 3}) || len(BytesOfSlice[uint32](nil)) != 0 {
		t.Errorf("got % x", got)
	}
	if got := ClearColor(1, 0, -2, 0.5); got != (ClearValue{0x3f800000, 0, 0xc0000000, 0x3f000000}) {
		t.Errorf("got %#x", got)
	}
}

func wantPanic(t *testing.T, text string, f func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if got := fmt.Sprint(recover()); !strings.Contains(got, text) {
			t.Errorf("got panic %q, want %q", got, text)
		}
	}()
	f()
}

func TestMistakesPanicBeforeTheyReachC(t *testing.T) {
	d := openDevice(t, true)
	var pair [2]uint32
	wantPanic(t, "not inside", func() { OffsetOf(&pair[0], &pair[1]) })
	wantPanic(t, "lengths 2 and 1", func() { CmdBindVertexBuffers(d.begin(t), 0, []Buffer{1, 2}, []DeviceSize{0}) })
	wantPanic(t, "vkQueuePresentKHR is not loaded", func() { _, _ = QueuePresentKHR(d.queue, &PresentInfoKHR{}) })
}

// More callers than there are shared scratches, each asking for more than one holds.
func TestScratchIsZeroedAlignedAndUnshared(t *testing.T) {
	for range 2 {
		var held []*scratch
		var blocks [][]byte
		for range len(scratches) + 3 {
			s := takeScratch()
			held = append(held, s)
			for _, size := range []int{1, 13, scratchBytes - 32, 64, 3} {
				block := allocSlice[byte](s, size)
				if slices.Max(block) != 0 || uintptr(unsafe.Pointer(&block[0]))%scratchAlign != 0 {
					t.Fatalf("a block of %d at %p is dirty or askew", size, block)
				}
				copy(block, slices.Repeat([]byte{byte(len(blocks) | 1)}, size))
				blocks = append(blocks, block)
			}
		}
		for i, block := range blocks {
			if slices.Min(block) != byte(i|1) || slices.Max(block) != byte(i|1) {
				t.Fatalf("block %d was overwritten", i)
			}
		}
		for _, s := range held {
			s.release()
		}
	}
}
