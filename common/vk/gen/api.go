package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// api is the part of the registry that is generated, in a stable order.
type api struct {
	version   string
	types     map[string]xmlType // every type in the registry
	handles   []string
	enums     []*enum
	constants []constant
	structs   []*structure
	byName    map[string]*structure
	commands  []*command
	values    map[string]string // of every constant and enumerant, as Go source
}

type constant struct{ name, value string }

type enum struct {
	name, underlying string
	flags            bool
	values           []constant
}

type structure struct {
	name, sType string
	fields      []*field
	extenders   []*structure // what may go in its pNext chain
}

type command struct {
	name, returns string
	success       []string
	params        []*field
}

// selectAPI gathers what core Vulkan and the named extensions require.
func selectAPI(r *registry, extensions []string) (*api, error) {
	features := slices.DeleteFunc(slices.Clone(r.Features), func(f xmlFeature) bool { return !f.API.vulkan() })
	if len(features) == 0 {
		return nil, errors.New("the file describes no version of Vulkan: name Khronos's vk.xml")
	}
	core := features[len(features)-1].Number
	for _, name := range extensions {
		i := slices.IndexFunc(r.Extensions, func(e xmlFeature) bool { return e.Name == name })
		if i < 0 {
			return nil, fmt.Errorf("the registry has no extension %s", name)
		}
		features = append(features, r.Extensions[i])
	}

	a := &api{types: map[string]xmlType{}, byName: map[string]*structure{}, values: map[string]string{}}
	for _, t := range r.Types {
		if t.API.vulkan() {
			a.types[cmp.Or(t.NameAttr, t.Name)] = t
		}
	}
	header := strings.Fields(a.types["VK_HEADER_VERSION"].Text)
	a.version = core + "." + header[len(header)-1]

	required := map[string]bool{}
	for _, f := range features {
		for _, n := range slices.Concat(f.Types, f.Commands) {
			required[n.Name] = true
			// The registry leaves a few flag types to be implied by their use.
			for _, member := range a.types[n.Name].Members {
				required[member.Type] = required[member.Type] || member.API.vulkan()
			}
		}
	}
	groups := a.collectValues(r, features)
	a.collectTypes(required, groups)
	a.collectCommands(r, required)
	return a, nil
}

// collectValues returns the enumerants of each C enumeration, and records the
// free-standing constants.
func (a *api) collectValues(r *registry, features []xmlFeature) map[string][]constant {
	groups := map[string][]constant{}
	add := func(group string, e xmlEnum, extension int) {
		value := enumValue(e, extension)
		if !e.API.vulkan() || value == "" || a.values[e.Name] != "" {
			return
		}
		a.values[e.Name] = value
		groups[group] = append(groups[group], constant{e.Name, value})
	}
	for _, group := range r.Enums {
		for _, e := range group.Values {
			add(group.Name, e, 0)
		}
	}
	wanted := map[string]bool{}
	for _, f := range features {
		number, _ := strconv.Atoi(f.Number) // zero for a core version, whose enumerants give their own
		for _, e := range f.Enums {
			add(cmp.Or(e.Extends, "API Constants"), e, number)
			wanted[e.Name] = !strings.HasSuffix(e.Name, "_SPEC_VERSION") && e.Name != "VK_TRUE" && e.Name != "VK_FALSE"
		}
	}
	a.constants = slices.DeleteFunc(groups["API Constants"], func(c constant) bool { return !wanted[c.name] })
	return groups
}

// enumValue is an enumerant's value as Go source, or "" for an alias.
func enumValue(e xmlEnum, extension int) string {
	switch {
	case e.Bit != nil:
		return fmt.Sprintf("1 << %d", *e.Bit)
	case e.Offset != nil:
		return e.Direction + strconv.Itoa(1_000_000_000+(cmp.Or(e.Extension, extension)-1)*1000+*e.Offset)
	case e.Value == "(~0ULL)":
		return "1<<64 - 1"
	case e.Value == "(~0U)":
		return "1<<32 - 1"
	case e.Value == "(~1U)":
		return "1<<32 - 2"
	case strings.Contains(e.Value, "."):
		return strings.TrimSuffix(e.Value, "F")
	}
	return e.Value
}

func (a *api) collectTypes(required map[string]bool, groups map[string][]constant) {
	for _, name := range slices.Sorted(maps.Keys(required)) {
		t := a.types[name]
		if !required[name] || t.Alias != "" || omitted(name) {
			continue
		}
		switch {
		case t.Category == "handle":
			a.handles = append(a.handles, name)
		case t.Category == "enum" && !strings.Contains(name, "FlagBits"):
			a.enums = append(a.enums, &enum{name: name, underlying: "int32", values: groups[name]})
		case t.Category == "bitmask":
			values := groups[cmp.Or(t.BitValues, t.Requires)]
			a.enums = append(a.enums, &enum{name: name, underlying: goType(t.Base), flags: true, values: values})
		case t.Category == "struct":
			s := &structure{name: name, fields: a.parseFields(name, t.Members)}
			s.sType = a.values[t.Members[0].Values]
			a.structs = append(a.structs, s)
			a.byName[name] = s
		}
	}
	for _, s := range a.structs {
		for base := range strings.SplitSeq(a.types[s.name].Extends, ",") {
			if b := a.byName[base]; b != nil {
				b.extenders = append(b.extenders, s)
			}
		}
	}
}

// omitted names what the binding handles itself, or has no use for.
func omitted(name string) bool {
	switch name {
	case "VkStructureType", "VkBaseInStructure", "VkBaseOutStructure", "VkAllocationCallbacks",
		"VkPipelineCacheHeaderVersionOne", "vkGetInstanceProcAddr", "vkGetDeviceProcAddr":
		return true
	}
	return false
}

func (a *api) collectCommands(r *registry, required map[string]bool) {
	all := map[string]xmlCommand{}
	for _, c := range r.Commands {
		if c.API.vulkan() {
			all[cmp.Or(c.NameAttr, c.Name)] = c
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if !required[name] || omitted(name) {
			continue
		}
		// An extension's alias of a core command is a separate entry point,
		// and a device offers only the one that was enabled.
		c := all[cmp.Or(all[name].Alias, name)]
		a.commands = append(a.commands, &command{
			name:    name,
			returns: c.Returns,
			success: strings.Split(c.Success, ","),
			params:  a.parseFields(name, c.Params),
		})
	}
}

// plain reports whether a type has the same bytes in Go and in C, so that it
// needs no mirror struct.
func (a *api) plain(cType string) bool {
	s := a.byName[cType]
	if s == nil {
		return cType != "VkBool32"
	}
	return !slices.ContainsFunc(s.fields, func(f *field) bool { return f.kind != value || !a.plain(f.cType) })
}
