package quote_test

import (
	"strings"
	"testing"

	"vksteps/docs/tools/internal/fixture"
	"vksteps/docs/tools/quote"
)

const goSource = `package p

import "fmt"

// Sizes.
const (
	small = 1
	large = 2
)

type box[T any] struct{} // holds nothing

// open opens.
func (b *box[T]) open() {}

func (a bag) close() {}
func (b *box[T]) close() {}

func work() {
	start()

	// The ")" in a string closes nothing.
	err := call(info{
		Name:  ")",
	})
	if err != nil {
		return
	}
	finish()
}
`

const glslSource = `#version 450

// Per draw.
layout(push_constant) uniform Push {
    mat4 world; // a { in a comment
} push;

layout(set = 0, binding = 1) uniform sampler2D maps[4];

vec3 shade(vec3 n,
           vec3 l)
{
    if (true) { return n; }
    return l;
}
`

func TestNamed(t *testing.T) {
	for _, c := range []struct{ file, names, want string }{
		{"p.go", "large", "// Sizes.\nconst (\n\tsmall = 1\n\tlarge = 2\n)\n"},
		{"p.go", "box open", "type box[T any] struct{} // holds nothing\n\n// open opens.\nfunc (b *box[T]) open() {}\n"},
		{"p.go", "bag.close box.close", "func (a bag) close() {}\nfunc (b *box[T]) close() {}\n"},
		{"s.frag", "Push", "// Per draw.\nlayout(push_constant) uniform Push {\n    mat4 world; // a { in a comment\n} push;\n"},
		{"s.frag", "maps", "layout(set = 0, binding = 1) uniform sampler2D maps[4];\n"},
		{"s.frag", "shade", glslSource[strings.Index(glslSource, "vec3 shade"):]},
		{"s.frag", "", glslSource},
	} {
		got, err := quote.Named(c.file, map[string]string{"p.go": goSource, "s.frag": glslSource}[c.file], strings.Fields(c.names))
		if err != nil || got != c.want {
			t.Errorf("%s %s: got %q, %v; want %q", c.file, c.names, got, err, c.want)
		}
	}
}

func TestAnAmbiguousNameListsTheChoices(t *testing.T) {
	_, err := quote.Named("p.go", goSource, []string{"close"})
	fixture.Fails(t, err, "bag.close, box.close")
}

func TestStretch(t *testing.T) {
	text, err := quote.Named("p.go", goSource, []string{"work"})
	fixture.Must(t, err)
	lines := strings.Split(text, "\n")
	const call = "// The \")\" in a string closes nothing.\nerr := call(info{\n\tName:  \")\",\n})"
	for _, c := range []struct{ from, to, want string }{
		{"call(", "", call},
		{"// The", "", call},
		{"call(", "if err", call + "\nif err != nil {\n\treturn\n}"},
		{`Name: ")"`, "", `Name:  ")",`},
		{"", "start", "func work() {\n\tstart()"},
	} {
		first, end, err := quote.Stretch(lines, c.from, c.to)
		if got := strings.Join(quote.Dedent(lines[first:end]), "\n"); err != nil || got != c.want {
			t.Errorf("from %q to %q: got %q, %v; want %q", c.from, c.to, got, err, c.want)
		}
	}
	_, _, err = quote.Stretch(lines, "err", "")
	fixture.Fails(t, err, "on 2 lines")
	_, _, err = quote.Stretch(lines, "finish", "start")
	fixture.Fails(t, err, "no line at or after")
}
