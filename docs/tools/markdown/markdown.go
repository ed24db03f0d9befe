// Package markdown parses the course's pages as a Git host would, so that the
// book and the link checker agree on every heading's anchor.
package markdown

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"vksteps/docs/tools/page"
	"vksteps/docs/tools/tree"
)

// Document is a parsed page.
type Document struct {
	Name    string
	Source  []byte
	Root    ast.Node
	Anchors map[string]bool
}

// New returns the dialect that the course is written in.
func New(options ...goldmark.Option) goldmark.Markdown {
	// Alignment goes in an attribute, since the book's pages allow no inline style.
	table := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(append(options, goldmark.WithExtensions(table, extension.Strikethrough, extension.Linkify))...)
}

// Load parses a page and gives each heading its id attribute.
func Load(t *tree.Tree, name string) (*Document, error) {
	source, err := t.Read(name)
	if err != nil {
		return nil, err
	}
	d := &Document{Name: name, Source: []byte(source), Anchors: map[string]bool{}}
	d.Root = New().Parser().Parse(text.NewReader(d.Source))
	for _, heading := range All[*ast.Heading](d.Root) {
		base := page.Anchor(d.Text(heading))
		anchor := base
		for i := 1; d.Anchors[anchor]; i++ {
			anchor = fmt.Sprint(base, "-", i)
		}
		d.Anchors[anchor] = true
		heading.SetAttributeString("id", []byte(anchor))
	}
	return d, nil
}

// All lists the nodes of one type at or beneath root, in reading order.
func All[N ast.Node](root ast.Node) []N {
	var found []N
	if n, ok := root.(N); ok {
		found = append(found, n)
	}
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		found = append(found, All[N](child)...)
	}
	return found
}

// Text is what a reader sees of a node, without its markup.
func (d *Document) Text(root ast.Node) string {
	var out bytes.Buffer
	for _, node := range All[ast.Node](root) {
		if node.Type() == ast.TypeBlock {
			out.WriteByte(' ')
		}
		switch n := node.(type) {
		case *ast.Text:
			value := n.Value(d.Source)
			if !n.IsRaw() {
				value = util.ResolveEntityNames(util.UnescapePunctuations(value))
			}
			out.Write(value)
			if n.SoftLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			out.Write(n.Lines().Value(d.Source))
		}
	}
	return strings.TrimSpace(out.String())
}

// Target is where a link leads.
type Target struct {
	External bool
	File     string // from the root; meaningless if External
	Anchor   string
}

// Resolve follows a link that stands on the page from. It refuses every scheme
// that could do more than fetch a page or start a letter.
func Resolve(from, destination string) (Target, error) {
	address, err := url.Parse(destination)
	switch {
	case err != nil:
		return Target{}, err
	case address.Scheme == "https", address.Scheme == "http", address.Scheme == "mailto":
		return Target{External: true}, nil
	case address.Scheme != "", address.Host != "":
		return Target{}, fmt.Errorf("%s is neither a relative link nor an http, https or mailto one", destination)
	case address.Path == "":
		return Target{File: from, Anchor: address.Fragment}, nil
	case address.Path[0] == '/':
		return Target{File: path.Join(".", address.Path), Anchor: address.Fragment}, nil
	}
	return Target{File: path.Join(path.Dir(from), address.Path), Anchor: address.Fragment}, nil
}
