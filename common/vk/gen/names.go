package main

import (
	"go/token"
	"regexp"
	"strings"
)

// goType names a C type in Go. VkImageUsageFlagBits and VkImageUsageFlags are
// one type there, so that bits combine without conversions.
func goType(cType string) string {
	switch cType {
	case "void", "char", "uint8_t":
		return "byte"
	case "uint16_t", "uint32_t", "uint64_t", "int32_t", "int64_t":
		return strings.TrimSuffix(cType, "_t")
	case "VkFlags", "VkSampleMask":
		return "uint32"
	case "VkFlags64", "size_t":
		return "uint64"
	case "float":
		return "float32"
	case "VkBool32":
		return "bool"
	}
	return strings.Replace(strings.TrimPrefix(cType, "Vk"), "FlagBits", "Flags", 1)
}

// constantName turns VK_PRESENT_MODE_FIFO_KHR into PresentModeFifoKHR.
func constantName(cName string) string {
	var name strings.Builder
	for word := range strings.SplitSeq(strings.TrimPrefix(cName, "VK_"), "_") {
		if word != "KHR" && word != "EXT" {
			word = upperFirst(strings.ToLower(word))
		}
		name.WriteString(word)
	}
	return name.String()
}

var hungarian = regexp.MustCompile(`^(?:pp|pfn|p)([A-Z])`)

// exported turns pImageInfo into ImageInfo.
func (f *field) exported() string { return upperFirst(hungarian.ReplaceAllString(f.name, "$1")) }

// local turns pImageInfo into imageInfo.
func (f *field) local() string { return identifier(lowerFirst(f.exported())) }

// mirrored is the field's name in a mirror struct.
func (f *field) mirrored() string { return identifier(f.name) }

func identifier(name string) string {
	if token.IsKeyword(name) {
		return name + "_"
	}
	return name
}

func upperFirst(s string) string { return strings.ToUpper(s[:1]) + s[1:] }
func lowerFirst(s string) string { return strings.ToLower(s[:1]) + s[1:] }
