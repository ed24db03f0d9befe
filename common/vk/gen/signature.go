package main

import (
	"slices"
	"strings"
)

// outputStyle is how a command hands back what it writes.
type outputStyle int

const (
	noOutput   outputStyle = iota
	oneValue               // returned
	knownCount             // returned as a slice whose length the inputs give
	enumerated             // returned as a slice, after asking for its length
	provided               // written into the caller's bytes
	mapped                 // returned as a slice of the driver's memory
)

// signature is a command as a Go function.
type signature struct {
	*command
	goName  string
	style   outputStyle
	out     *field
	chained bool     // the output can be extended by a chain
	status  bool     // there is more than one way to succeed
	inputs  []*field // the parameters that Go callers pass
}

func (a *api) signature(c *command) signature {
	s := signature{command: c, goName: strings.TrimPrefix(c.name, "vk")}
	if last := c.params[len(c.params)-1]; last.kind == output {
		s.out = last
		switch {
		case last.stars == 2:
			s.style = mapped
		case last.length == "":
			s.style = oneValue
			s.chained = a.byName[last.cType] != nil && len(a.byName[last.cType].extenders) > 0
		case c.param(last.length) != nil && c.param(last.length).kind == output:
			s.style = enumerated
		default:
			s.style = knownCount
		}
	}
	for _, p := range c.params {
		switch {
		case p.kind == output && p != s.out && p.cType == "void":
			s.style, s.out = provided, p
			s.inputs = append(s.inputs, &field{name: p.name, cType: "void", kind: slice})
		case p.kind != output && p.kind != count && p.kind != allocator:
			s.inputs = append(s.inputs, p)
		}
	}
	// An incomplete enumeration is retried, and a pipeline that was not
	// compiled is a null handle, so neither needs a status.
	s.status = slices.ContainsFunc(c.success, func(code string) bool {
		return code != "" && code != "VK_SUCCESS" && code != "VK_INCOMPLETE" && !strings.Contains(code, "COMPILE_REQUIRED")
	})
	return s
}

func (c *command) param(name string) *field {
	if i := slices.IndexFunc(c.params, func(p *field) bool { return p.name == name }); i >= 0 {
		return c.params[i]
	}
	return nil
}

// declaration is the parameter and result lists.
func (s signature) declaration() string {
	var params, results []string
	for _, p := range s.inputs {
		params = append(params, p.local()+" "+p.goType())
	}
	if s.chained {
		params = append(params, "next ..."+goType(s.out.cType)+"Next")
	}
	switch s.style {
	case oneValue:
		results = append(results, "out "+goType(s.out.cType))
	case knownCount, enumerated, mapped:
		results = append(results, "out []"+goType(s.out.cType))
	}
	if s.status {
		results = append(results, "status Result")
	}
	switch s.returns {
	case "void":
	case "VkResult":
		results = append(results, "err error")
	default:
		results = append(results, "out "+goType(s.returns))
	}
	return "(" + strings.Join(params, ", ") + ") (" + strings.Join(results, ", ") + ")"
}

func (s signature) hasResults() bool {
	return s.returns != "void" || s.style != noOutput && s.style != provided
}

// level says which loader function finds the command.
func (c *command) level() string {
	switch c.params[0].cType {
	case "VkInstance", "VkPhysicalDevice":
		return "instanceLevel"
	case "VkDevice", "VkQueue", "VkCommandBuffer":
		if strings.Contains(c.name, "DebugUtils") { // these belong to an instance extension
			return "instanceLevel"
		}
		return "deviceLevel"
	}
	return "globalLevel"
}
