package main

import (
	"cmp"
	"strings"
)

// kind is how a struct member or a command parameter crosses between Go and C.
type kind int

const (
	value        kind = iota // a number, handle, struct or fixed array
	sType                    // filled in by the binding
	next                     // the pNext chain
	count                    // the length of one or more slices; hidden from Go
	keptCount                // a length that has a meaning even without its slice
	text                     // a NUL-terminated string
	texts                    // an array of those
	textArray                // a string in a fixed array
	countedArray             // a fixed array of which only a part is in use
	slice                    // a pointer and, usually, a count
	pointer                  // to one struct, or to a parameter's fixed array
	address                  // memory that the binding cannot know the extent of
	allocator                // always null
	output                   // a parameter that the command writes
)

// field is a struct member or a command parameter.
type field struct {
	name, cType string
	kind        kind
	size        string   // of a fixed array
	length      string   // the field that counts this one
	counted     []*field // the fields that this one counts
	stars       int
}

func (a *api) parseFields(owner string, declared []xmlField) []*field {
	var fields []*field
	for _, d := range declared {
		if d.API.vulkan() {
			fields = append(fields, a.parseField(owner, d))
		}
	}
	for _, f := range fields {
		for _, other := range fields {
			// A buffer that the caller provides, such as query results, is
			// counted like an input.
			provided := other.kind == output && other.cType == "void"
			if other.length == f.name && f.stars == 0 && (other.kind != output && other.kind != address || provided) {
				f.counted = append(f.counted, other)
				f.kind = count
			}
		}
		if f.kind == count && countStandsAlone(owner, f.name) {
			f.kind = keptCount
		}
	}
	return fields
}

func (a *api) parseField(owner string, d xmlField) *field {
	f := &field{name: d.Name, cType: cmp.Or(a.types[d.Type].Alias, d.Type), stars: strings.Count(d.Text, "*")}
	f.length, _, _ = strings.Cut(d.Len, ",")
	if _, rest, ok := strings.Cut(d.Text, "["); ok {
		size, _, _ := strings.Cut(rest, "]")
		f.size = cmp.Or(a.values[d.Size], size)
	}
	switch f.name { // the registry gives these two lengths as formulas
	case "pCode":
		f.cType, f.length = "void", "codeSize"
	case "pSampleMask":
		f.length = "uncounted"
	}
	f.kind = classify(f, strings.HasPrefix(owner, "vk"), strings.Contains(d.Text, "const"))
	return f
}

func classify(f *field, parameter, constant bool) kind {
	switch {
	case f.name == "sType":
		return sType
	case f.name == "pNext":
		return next
	case f.cType == "VkAllocationCallbacks":
		return allocator
	case f.size != "" && parameter:
		return pointer
	case f.size != "" && f.cType == "char":
		return textArray
	case f.size != "" && f.length != "":
		return countedArray
	case strings.HasPrefix(f.cType, "PFN_"):
		return address
	case f.stars == 0:
		return value
	case !constant && parameter:
		return output
	case !constant, f.cType == "void" && f.length == "" && !parameter:
		return address
	case f.cType == "char" && f.stars == 2:
		return texts
	case f.cType == "char":
		return text
	case f.length != "", f.cType == "void":
		return slice
	}
	return pointer
}

// countStandsAlone lists the counts that are set with no array beside them.
func countStandsAlone(owner, name string) bool {
	switch owner + "." + name {
	case "VkDescriptorSetLayoutBinding.descriptorCount",
		"VkPipelineViewportStateCreateInfo.viewportCount",
		"VkPipelineViewportStateCreateInfo.scissorCount",
		"VkRenderingAttachmentLocationInfo.colorAttachmentCount",
		"VkRenderingInputAttachmentIndexInfo.colorAttachmentCount":
		return true
	}
	return false
}

// goType is the field's type as a Go program sees it.
func (f *field) goType() string {
	element := goType(f.cType)
	switch f.kind {
	case text, textArray:
		return "string"
	case texts:
		return "[]string"
	case slice, countedArray:
		return "[]" + element
	case address:
		return "uintptr"
	case pointer:
		if f.size == "" {
			return "*" + element
		}
	}
	return f.array() + element
}

// mirrorType is the field's type in a struct that has C's layout. Pointers
// are integers there, because they never point at Go's memory.
func (a *api) mirrorType(f *field) string {
	if f.stars > 0 || f.kind == address || f.kind == pointer {
		return "uintptr"
	}
	return f.array() + a.mirror(f.cType)
}

func (a *api) mirror(cType string) string {
	switch {
	case cType == "VkBool32", cType == "VkStructureType":
		return "uint32"
	case a.plain(cType):
		return goType(cType)
	}
	return "c" + goType(cType)
}

func (f *field) array() string {
	if f.size == "" {
		return ""
	}
	return "[" + f.size + "]"
}
