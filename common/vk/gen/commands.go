package main

import (
	"fmt"
	"strings"
)

// writeCommands writes the exported functions and the table they go through.
func (a *api) writeCommands(f *file) {
	f.line("import \"unsafe\"\n")
	for _, c := range a.commands {
		s := a.signature(c)
		var args []string
		for _, p := range s.inputs {
			switch {
			case strings.HasPrefix(p.goType(), "[]"):
				args = append(args, "borrowSlice("+p.local()+")")
			case strings.HasPrefix(p.goType(), "*"):
				args = append(args, "("+p.goType()+")(borrow(unsafe.Pointer("+p.local()+")))")
			default:
				args = append(args, p.local())
			}
		}
		if s.chained {
			args = append(args, "next...")
		}
		call := fmt.Sprintf("Table.%s(%s)", s.goName, strings.Join(args, ", "))
		if s.hasResults() {
			call = "return " + call
		}
		f.line("// %s calls %s.\nfunc %[1]s%[3]s {\n%[4]s\n}\n", s.goName, c.name, s.declaration(), call)
	}
	f.line("// Functions has one entry for each command. See Table.\ntype Functions struct {")
	for _, c := range a.commands {
		s := a.signature(c)
		f.line("%s func%s", s.goName, s.declaration())
	}
	f.line(`}

		// Table is what every command goes through. A test can wrap an entry, before
		// Vulkan is in use, to watch calls or inject faults. An entry only borrows its
		// arguments: they may point into a stack that moves, so it must neither keep them
		// nor let them reach the heap, as they do through fmt and reflect.
		var Table = Functions{`)
	for _, c := range a.commands {
		f.line("%s: %s,", a.signature(c).goName, c.name)
	}
	f.line("}")
}

// writeCalls writes the functions that marshal arguments and call the driver.
func (a *api) writeCalls(f *file) {
	f.line("const (")
	for i, c := range a.commands {
		f.line("id%s = %d", a.signature(c).goName, i)
	}
	f.line(")\n\nvar entryPoints = [...]entryPoint{")
	for _, c := range a.commands {
		f.line("{name: %q, level: %s},", c.name, c.level())
	}
	f.line("}")
	for _, c := range a.commands {
		a.writeCall(f, a.signature(c))
	}
}

func (a *api) writeCall(f *file, s signature) {
	var body file
	call := a.callExpression(s)
	switch {
	case s.returns == "VkResult" && s.status:
		call = fmt.Sprintf("status = Result(%s)\nif status < 0 {\nerr = failure(id%s, status)\nreturn\n}", call, s.goName)
	case s.returns == "VkResult":
		call = fmt.Sprintf("r := Result(%s)\nif r < 0 {\nerr = failure(id%s, r)\nreturn\n}", call, s.goName)
	case s.returns != "void":
		call = fmt.Sprintf("out = %s(%s)", goType(s.returns), call)
	}
	a.writeBody(&body, s, call)
	switch s.name {
	case "vkCreateInstance":
		body.line("loadInstance(out)")
	case "vkCreateDevice":
		body.line("loadDevice(out)")
	}

	f.line("\nfunc %s%s {", s.name, s.declaration())
	switch {
	case s.name == "vkEndCommandBuffer":
		f.line("endRecording(commandBuffer)")
	case usesScratch(s.command) && strings.HasPrefix(s.name, "vkCmd"):
		f.line("s := takeRecorder(commandBuffer)\ndefer s.release()")
	case usesScratch(s.command):
		f.line("s := takeScratch()\ndefer s.release()")
	}
	f.line("%s", strings.TrimSpace(body.String()))
	if s.hasResults() {
		f.line("return")
	}
	f.line("}")
}

func usesScratch(c *command) bool {
	for _, p := range c.params {
		if p.kind != value && p.kind != allocator {
			return true
		}
	}
	return false
}

// writeBody surrounds the call with what its output needs. The driver always
// writes into c, a slice of scratch memory.
func (a *api) writeBody(f *file, s signature, call string) {
	if s.style == noOutput {
		f.line("%s", call)
		return
	}
	element, mirror := goType(s.out.cType), a.mirror(s.out.cType)
	stamp := a.byName[s.out.cType] != nil && !a.plain(s.out.cType)
	switch s.style {
	case oneValue:
		f.line("c := allocSlice[%s](s, 1)", mirror)
		if s.chained {
			f.line("out.Next = next")
		}
		if stamp {
			f.line("out.encode(s, &c[0])")
		}
		f.line("%s\n%s", call, a.fromC(s.out.cType, "out", "c[0]"))
	case knownCount:
		f.line("c := allocSlice[%s](s, %s)\n%s\nout = append(out, c...)", mirror, a.knownLength(s), call)
	case provided:
		f.line("c := allocSlice[byte](s, len(%s))\ncopy(c, %[1]s)\n%s\ncopy(%[1]s, c)", s.out.local(), call)
	case mapped:
		size := "size"
		if s.param("size") == nil {
			size = s.params[1].local() + ".Size"
		}
		f.line("if %s == WholeSize {\nreturn nil, errWholeSize\n}", size)
		f.line("c := allocSlice[uintptr](s, 1)\n%s\nout = mappedBytes(c[0], %s)", call, size)
	case enumerated:
		// The first pass, with no array, asks for the length. If the answer
		// grows before the second, the driver says Incomplete and we start over.
		f.line("n := allocSlice[%s](s, 1)\nvar c []%s\nfor {\n%s", goType(s.param(s.out.length).cType), mirror, call)
		if s.returns == "VkResult" {
			f.line("if r == Incomplete {\nc = nil\ncontinue\n}")
		}
		f.line("if c != nil || n[0] == 0 {\nbreak\n}\nc = allocSlice[%s](s, int(n[0]))", mirror)
		if stamp {
			f.line("for i := range c {\nnew(%s).encode(s, &c[i])\n}", element)
		}
		f.line("}\nout = make([]%s, n[0])\nfor i := range out {\n%s\n}", element, a.fromC(s.out.cType, "out[i]", "c[i]"))
	}
}

// knownLength is the length of an output array that the inputs determine.
func (a *api) knownLength(s signature) string {
	name, member, indirect := strings.Cut(s.out.length, "->")
	p := s.param(name)
	if !indirect {
		return countExpression(p, (*field).local)
	}
	inGo := func(m *field) string { return p.local() + "." + m.exported() }
	for _, m := range a.byName[p.cType].fields {
		if m.name == member && m.kind == count {
			return countExpression(m, inGo)
		}
	}
	return "int(" + inGo(&field{name: member}) + ")"
}

func (a *api) callExpression(s signature) string {
	args := []string{"entry(id" + s.goName + ")"}
	for _, p := range s.params {
		arg := a.toC(p, (*field).local)
		switch {
		case p == s.out:
			arg = "addressOf(c)"
		case p.kind == output:
			arg = "addressOf(n)"
		}
		args = append(args, a.wordOf(p).goType+"("+arg+")")
	}
	return a.trampoline(s.command).name + "(" + strings.Join(args, ", ") + ")"
}
