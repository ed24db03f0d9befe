package main

import "strings"

func (a *api) writeEnums(f *file) {
	f.line("// Limits, special values and extension names.\nconst (")
	for _, c := range a.constants {
		f.line("%s = %s", constantName(c.name), c.value)
	}
	f.line(")\n\n// Handles. Zero is VK_NULL_HANDLE.\ntype (")
	for _, h := range a.handles {
		f.line("%s uint64", goType(h))
	}
	f.line(")")
	for _, e := range a.enums {
		writeEnum(f, e)
	}
}

func writeEnum(f *file, e *enum) {
	name := goType(e.name)
	f.line("\n// %s is %s.\ntype %s %s\n", name, e.name, name, e.underlying)
	if len(e.values) == 0 {
		return
	}
	f.line("// The values of %s.\nconst (", name)
	for _, v := range e.values {
		f.line("%s %s = %s", constantName(v.name), name, v.value)
	}
	f.line(")\n\nvar names%s = [...]named{", name)
	for _, v := range e.values {
		f.line("{%s, %q},", v.value, v.name)
	}
	describe := "enumString"
	if e.flags {
		describe = "flagsString"
	}
	f.line("}\n\nfunc (v %s) String() string { return %s(int64(v), names%s[:]) }", name, describe, name)
}

func (a *api) writeStructs(f *file) {
	for _, s := range a.structs {
		name := goType(s.name)
		f.line("// %s is %s.\ntype %s struct {", name, s.name, name)
		for _, m := range s.fields {
			switch {
			case m.kind == next && len(s.extenders) > 0:
				f.line("Next []%sNext", name)
			case m.kind != next && m.kind != sType && m.kind != count:
				f.line("%s %s", m.exported(), m.goType())
			}
		}
		f.line("}\n")
		if len(s.extenders) == 0 {
			continue
		}
		f.line("// %sNext is a pointer to a struct that can extend %[1]s.", name)
		f.line("type %sNext interface{ extends%[1]s() }\n", name)
		for _, e := range s.extenders {
			f.line("func (*%s) extends%s() {}", goType(e.name), name)
		}
		f.line("")
	}
}

// writeLayoutTable lists every struct and enumerant for the test that holds
// them against the C headers.
func (a *api) writeLayoutTable(f *file) {
	f.line("import \"reflect\"\n\nconst registryVersion = %q\n\nvar layouts = []layout{", a.version)
	for _, s := range a.structs {
		var members []string
		for _, m := range s.fields {
			members = append(members, m.name)
		}
		f.line("{%q, reflect.TypeOf(%s{}), %q},", s.name, a.mirror(s.name), strings.Join(members, " "))
	}
	f.line("}\n\nvar enumerants = [][]named{")
	for _, e := range a.enums {
		if len(e.values) > 0 {
			f.line("names%s[:],", goType(e.name))
		}
	}
	f.line("}")
}
