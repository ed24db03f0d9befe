package vk

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// DeviceSize is a size or an offset in device memory, in bytes.
type DeviceSize = uint64

// DeviceAddress is VkDeviceAddress.
type DeviceAddress = uint64

// NoTimeout makes a wait last as long as it must.
const NoTimeout = math.MaxUint64

// API versions, as ApplicationInfo and PhysicalDeviceProperties hold them.
const (
	APIVersion10 = 1<<22 | iota<<12
	APIVersion11
	APIVersion12
	APIVersion13
	APIVersion14
)

// VersionString formats an API version as major.minor.patch.
func VersionString(version uint32) string {
	return fmt.Sprintf("%d.%d.%d", version>>22&0x7f, version>>12&0x3ff, version&0xfff)
}

// ClearValue is the VkClearValue union. Make one with ClearColor or
// ClearDepthStencil, or write the words of an integer colour directly.
type ClearValue [4]uint32

// ClearColorValue is the VkClearColorValue union, which has the same bytes.
type ClearColorValue = ClearValue

// ClearColor is a colour in linear light.
func ClearColor(r, g, b, a float32) ClearValue {
	return ClearValue{math.Float32bits(r), math.Float32bits(g), math.Float32bits(b), math.Float32bits(a)}
}

// ClearDepthStencil is a value for a depth or stencil attachment.
func ClearDepthStencil(depth float32, stencil uint32) ClearValue {
	return ClearValue{math.Float32bits(depth), stencil}
}

// Error makes a Result an error, so that errors.Is(err, vk.ErrorDeviceLost) works.
func (v Result) Error() string { return v.String() }

func failure(id int, result Result) error {
	return fmt.Errorf("%s: %w", entryPoints[id].name, result)
}

var errWholeSize = errors.New("mapping memory: give the size in bytes, as WholeSize cannot be a slice's length")

// named is one value of an enumeration.
type named struct {
	value int64
	name  string
}

func enumString(value int64, names []named) string {
	for _, n := range names {
		if n.value == value {
			return n.name
		}
	}
	return fmt.Sprint(value)
}

func flagsString(value int64, names []named) string {
	var set []string
	rest := value
	for _, n := range names {
		if n.value == value {
			return n.name
		}
		if singleBit := n.value&(n.value-1) == 0; singleBit && rest&n.value != 0 {
			set = append(set, n.name)
			rest &^= n.value
		}
	}
	if rest != 0 || set == nil {
		set = append(set, fmt.Sprintf("%#x", rest))
	}
	return strings.Join(set, "|")
}
