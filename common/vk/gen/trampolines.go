package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// word is one of the few kinds of argument that a 64-bit calling convention
// tells apart. Reducing every command to these lets a few dozen C functions
// call them all, with no Vulkan header in sight.
type word struct{ letter, goType, cType string }

func (a *api) wordOf(p *field) word {
	t := a.types[p.cType]
	switch {
	case p.stars > 0, p.size != "", t.Category == "handle", t.Base == "VkFlags64", t.Base == "uint64_t",
		goType(p.cType) == "uint64", a.types[strings.Replace(p.cType, "FlagBits", "Flags", 1)].Base == "VkFlags64":
		return word{"Q", "uint64", "uint64_t"}
	case p.cType == "float":
		return word{"F", "float32", "float"}
	case p.cType == "uint16_t":
		return word{"H", "uint16", "uint16_t"}
	}
	return word{"D", "uint32", "uint32_t"}
}

// trampoline is a C function that calls a pointer with one pattern of words.
type trampoline struct {
	name    string
	args    []word
	returns word
}

func (a *api) trampoline(c *command) trampoline {
	t := trampoline{name: "call", returns: word{cType: "void"}}
	switch c.returns {
	case "void":
	case "VkResult":
		t.name, t.returns = "result", word{goType: "int32", cType: "int32_t"}
	default:
		t.name, t.returns = "number", word{goType: "uint64", cType: "uint64_t"}
	}
	for _, p := range c.params {
		t.args = append(t.args, a.wordOf(p))
		t.name += a.wordOf(p).letter
	}
	return t
}

func (a *api) writeTrampolines(f *file) {
	all := map[string]trampoline{}
	for _, c := range a.commands {
		all[a.trampoline(c).name] = a.trampoline(c)
	}
	var inC, inGo file
	for _, name := range slices.Sorted(maps.Keys(all)) {
		t := all[name]
		list := func(format func(w word, arg string) string) string {
			var items []string
			for i, w := range t.args {
				items = append(items, format(w, fmt.Sprintf("a%d", i)))
			}
			return strings.Join(items, ", ")
		}
		cCall := fmt.Sprintf("((%s (*)(%s))f)(%s)", t.returns.cType,
			list(func(w word, _ string) string { return w.cType }), list(func(_ word, arg string) string { return arg }))
		goCall := fmt.Sprintf("C.%s(C.uintptr_t(f), %s)", name,
			list(func(w word, arg string) string { return "C." + w.cType + "(" + arg + ")" }))
		if t.returns.goType != "" {
			cCall, goCall = "return "+cCall, "return "+t.returns.goType+"("+goCall+")"
		}
		inC.line("static %s %s(uintptr_t f, %s) { %s; }", t.returns.cType, name,
			list(func(w word, arg string) string { return w.cType + " " + arg }), cCall)
		inGo.line("func %s(f uintptr, %s) %s {\n%s\n}\n", name,
			list(func(w word, arg string) string { return arg + " " + w.goType }), t.returns.goType, goCall)
	}
	f.line("/*\n#include <stdint.h>\n\n%s*/\nimport \"C\"\n\n%s", inC.String(), inGo.String())
}
