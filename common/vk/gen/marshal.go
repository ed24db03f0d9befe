package main

import "fmt"

// usage records how the commands reach each struct, so that only the
// conversions they need are written.
type usage struct{ encoded, decoded, single, sliced map[string]bool }

func (a *api) usage() usage {
	u := usage{map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	var encode, decode func(cType string)
	reach := func(m *field) {
		u.single[m.cType] = u.single[m.cType] || m.kind == pointer
		u.sliced[m.cType] = u.sliced[m.cType] || m.kind == slice
		if m.kind != address {
			encode(m.cType)
		}
	}
	encode = func(cType string) {
		if s := a.byName[cType]; s != nil && !u.encoded[cType] {
			u.encoded[cType] = true
			for _, m := range s.fields {
				reach(m)
			}
			for _, e := range s.extenders {
				reach(&field{cType: e.name, kind: pointer})
			}
		}
	}
	decode = func(cType string) {
		if s := a.byName[cType]; s != nil && !u.decoded[cType] {
			u.decoded[cType] = true
			for _, m := range s.fields {
				decode(m.cType)
			}
			for _, e := range s.extenders {
				decode(e.name)
			}
		}
	}
	for _, c := range a.commands {
		for _, p := range c.params {
			if p.kind == output {
				encode(p.cType) // for its sType and chain
				decode(p.cType)
			} else {
				reach(p)
			}
		}
	}
	return u
}

func (a *api) writeMarshalling(f *file) {
	f.line(`import "unsafe"`)
	u := a.usage()
	for _, s := range a.structs {
		if a.plain(s.name) {
			continue
		}
		name := goType(s.name)
		f.line("\ntype c%s struct {", name)
		for _, m := range s.fields {
			f.line("%s %s", m.mirrored(), a.mirrorType(m))
		}
		f.line("}")
		if u.encoded[s.name] {
			a.writeEncode(f, s)
		}
		if u.decoded[s.name] {
			a.writeDecode(f, s)
		}
		if u.single[s.name] {
			f.line(`
				func (v *%[1]s) put(s *scratch) uintptr {
					if v == nil { return 0 }
					c := s.alloc(unsafe.Sizeof(c%[1]s{}))
					v.encode(s, (*c%[1]s)(c))
					return uintptr(c)
				}`, name)
		}
		if u.sliced[s.name] {
			f.line(`
				func put%[1]sSlice(s *scratch, v []%[1]s) uintptr {
					c := allocSlice[c%[1]s](s, len(v))
					for i := range v { v[i].encode(s, &c[i]) }
					return addressOf(c)
				}`, name)
		}
	}
}

func (a *api) writeEncode(f *file, s *structure) {
	f.line("\nfunc (v *%s) encode(s *scratch, c *c%[1]s) {", goType(s.name))
	inGo := func(m *field) string { return "v." + m.exported() }
	for _, m := range s.fields {
		inC := "c." + m.mirrored()
		switch {
		case m.kind == sType:
			f.line("c.sType = %s", s.sType)
		case m.kind == next:
			writeChain(f, s, "for i := len(v.Next) - 1; i >= 0; i-- {\nswitch e := v.Next[i].(type) {",
				func(*structure) string { return "c.pNext = link(e.put(s), c.pNext)" })
		case m.kind == textArray, m.kind == countedArray:
			f.line("copy(%s[:], %s)", inC, inGo(m))
		case m.kind == value && a.byName[m.cType] != nil && !a.plain(m.cType):
			f.line("%s.encode(s, &%s)", inGo(m), inC)
		default:
			f.line("%s = %s", inC, a.toC(m, inGo))
		}
	}
	f.line("}")
}

// writeChain writes a type switch over a chain. Calling a method through the
// interface would be shorter, but would move every chained struct to the heap.
func writeChain(f *file, s *structure, opening string, statement func(*structure) string) {
	if len(s.extenders) == 0 {
		return
	}
	f.line("%s", opening)
	for _, e := range s.extenders {
		f.line("case *%s:\n%s", goType(e.name), statement(e))
	}
	f.line("}\n}")
}

// toC is the expression that gives a field's C value, copying whatever it
// points at into the scratch memory s.
func (a *api) toC(m *field, inGo func(*field) string) string {
	v := inGo(m)
	switch m.kind {
	case count, keptCount:
		return fmt.Sprintf("%s(%s)", goType(m.cType), countExpression(m, inGo))
	case text:
		return "s.text(" + v + ")"
	case texts:
		return "s.texts(" + v + ")"
	case allocator:
		return "0"
	case slice:
		if a.plain(m.cType) {
			return "putSlice(s, " + v + ")"
		}
		return fmt.Sprintf("put%sSlice(s, %s)", upperFirst(goType(m.cType)), v)
	case pointer:
		if m.size != "" {
			return "putSlice(s, " + v + "[:])"
		}
		if a.plain(m.cType) {
			return "putOne(s, " + v + ")"
		}
		return v + ".put(s)"
	}
	if m.cType == "VkBool32" {
		return "bool32(" + v + ")"
	}
	return v
}

func countExpression(m *field, inGo func(*field) string) string {
	length := ""
	if m.kind == keptCount {
		length = "int(" + inGo(m) + ")"
	}
	for _, counted := range m.counted {
		if length == "" {
			length = "len(" + inGo(counted) + ")"
		} else {
			length = fmt.Sprintf("sameLength(%s, len(%s))", length, inGo(counted))
		}
	}
	return length
}

func (a *api) writeDecode(f *file, s *structure) {
	f.line("\nfunc (v *%s) decode(c *c%[1]s) {", goType(s.name))
	for _, m := range s.fields {
		inGo, inC := "v."+m.exported(), "c."+m.mirrored()
		switch m.kind {
		case next:
			writeChain(f, s, "for _, e := range v.Next {\nswitch e := e.(type) {", func(e *structure) string {
				return fmt.Sprintf("e.decode((*c%s)(findLink(c.pNext, %s)))", goType(e.name), e.sType)
			})
		case textArray:
			f.line("%s = goText(%s[:])", inGo, inC)
		case countedArray:
			f.line("%s = append(%s(nil), %s[:c.%s]...)", inGo, m.goType(), inC, m.length)
		case value:
			f.line("%s", a.fromC(m.cType, inGo, inC))
		}
	}
	f.line("}")
}

// fromC is the statement that stores a C value in a Go one.
func (a *api) fromC(cType, inGo, inC string) string {
	switch {
	case cType == "VkBool32":
		return fmt.Sprintf("%s = %s != 0", inGo, inC)
	case a.plain(cType):
		return fmt.Sprintf("%s = %s", inGo, inC)
	}
	return fmt.Sprintf("%s.decode(&%s)", inGo, inC)
}
