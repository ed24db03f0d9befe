package book

import (
	"bytes"
	"html"
	"html/template"
	"regexp"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"vksteps/docs/tools/markdown"
	"vksteps/docs/tools/quote"
)

// article renders the nodes that the book treats in its own way: code, links,
// and raw HTML, which it shows as text and never passes on.
type article struct {
	document *markdown.Document
	code     *highlighter
	href     func(markdown.Target) string
}

func renderArticle(d *markdown.Document, code *highlighter, href func(markdown.Target) string) (template.HTML, error) {
	removeNav(d)
	for _, fence := range markdown.All[*ast.FencedCodeBlock](d.Root) {
		if caption := captionOf(fence); caption != nil {
			caption.SetAttributeString("class", []byte("caption"))
		}
	}
	var out bytes.Buffer
	ours := renderer.WithNodeRenderers(util.Prioritized(&article{d, code, href}, 0))
	err := markdown.New(goldmark.WithRendererOptions(ours)).Renderer().Render(&out, d.Source, d.Root)
	return template.HTML(out.String()), err
}

// removeNav drops the Markdown's previous and next links: every page has its own.
func removeNav(d *markdown.Document) {
	for _, comment := range markdown.All[*ast.HTMLBlock](d.Root) {
		if links := comment.PreviousSibling(); links != nil && bytes.HasPrefix(comment.Lines().Value(d.Source), []byte("<!-- /nav -->")) {
			links.Parent().RemoveChild(links.Parent(), links)
		}
	}
}

// captionOf returns the link to a file that stands directly above a fence, or nil.
func captionOf(fence ast.Node) ast.Node {
	above := fence.PreviousSibling()
	if above == nil || fence.HasBlankPreviousLines() || above.Kind() != ast.KindParagraph || above.FirstChild().Kind() != ast.KindLink {
		return nil
	}
	return above
}

// RegisterFuncs implements renderer.NodeRenderer.
func (a *article) RegisterFuncs(r renderer.NodeRendererFuncRegisterer) {
	for kind, render := range map[ast.NodeKind]func(ast.Node) string{
		ast.KindFencedCodeBlock: a.fence,
		ast.KindCodeSpan:        a.codeSpan,
		ast.KindHTMLBlock:       a.rawHTML,
		ast.KindRawHTML:         a.rawHTML,
		ast.KindImage:           a.image,
		ast.KindAutoLink:        a.autoLink,
	} {
		r.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			if !entering {
				return ast.WalkContinue, nil
			}
			_, err := w.WriteString(render(node))
			return ast.WalkSkipChildren, err
		})
	}
	r.Register(ast.KindLink, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		tag := "</a>"
		if link, ok := node.(*ast.Link); ok && entering {
			tag = a.openLink(string(link.Destination))
		}
		_, err := w.WriteString(tag)
		return ast.WalkContinue, err
	})
}

// openLink gives a link with a scheme such as javascript: nowhere to go.
func (a *article) openLink(destination string) string {
	target, err := markdown.Resolve(a.document.Name, destination)
	if err != nil {
		return "<a>"
	}
	if !target.External {
		destination = a.href(target)
	}
	return `<a href="` + html.EscapeString(destination) + `">`
}

func (a *article) autoLink(node ast.Node) string {
	link := node.(*ast.AutoLink)
	destination := string(link.URL(a.document.Source))
	if link.AutoLinkType == ast.AutoLinkEmail {
		destination = "mailto:" + destination
	}
	return a.openLink(destination) + html.EscapeString(string(link.Label(a.document.Source))) + "</a>"
}

// image shows only the description of a picture that would need the network.
func (a *article) image(node ast.Node) string {
	alt := html.EscapeString(a.document.Text(node))
	target, err := markdown.Resolve(a.document.Name, string(node.(*ast.Image).Destination))
	if err != nil || target.External || !isPicture(target.File) {
		return alt
	}
	return `<img src="` + html.EscapeString(a.href(target)) + `" alt="` + alt + `">`
}

var comments = regexp.MustCompile(`(?s)<!--.*?-->`)

func (a *article) rawHTML(node ast.Node) string {
	var raw []byte
	switch n := node.(type) {
	case *ast.RawHTML:
		raw = n.Segments.Value(a.document.Source)
	case *ast.HTMLBlock:
		raw = n.Lines().Value(a.document.Source)
		if n.HasClosure() {
			raw = append(raw, n.ClosureLine.Value(a.document.Source)...)
		}
	}
	text := html.EscapeString(strings.TrimSpace(comments.ReplaceAllString(string(raw), "")))
	if text != "" && node.Type() == ast.TypeBlock {
		return "<p>" + text + "</p>\n"
	}
	return text
}

func (a *article) codeSpan(node ast.Node) string {
	text := strings.ReplaceAll(a.document.Text(node), "\n", " ")
	for parent := node.Parent(); parent != nil; parent = parent.Parent() {
		if parent.Kind() == ast.KindLink { // links cannot nest
			return "<code>" + html.EscapeString(text) + "</code>"
		}
	}
	return "<code>" + a.code.spec.linkNames(text) + "</code>"
}

func (a *article) fence(node ast.Node) string {
	source := a.document.Source
	language, text := string(node.(*ast.FencedCodeBlock).Language(source)), string(node.Lines().Value(source))
	if language != "diff" {
		return a.code.plain(language, text)
	}
	language = "go"
	if caption := captionOf(node); caption != nil {
		language = quote.Language(a.document.Text(caption.FirstChild()))
	}
	return a.code.fencedDiff(language, text)
}
