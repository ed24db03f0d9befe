package links_test

import (
	"strings"
	"testing"

	"vksteps/docs/tools/internal/fixture"
	"vksteps/docs/tools/links"
)

func TestMarkdown(t *testing.T) {
	c := fixture.New(t)
	c.Put("docs/my page.md", "# What's `new`?\n## Twice\n## Twice\n[a](#whats-new) [b](my%20page.md#twice-1) [c](/steps/20_grey/main.go#L3)\n"+
		"[d](../steps) [e](https://example.com/none) `[f](code)`\n")
	fixture.Must(t, links.Markdown(c.Tree))

	broken := []string{"gone.md", "#twice", "20_grey.md#gone", "../steps/20_grey/main.go#L99", "../../outside", "javascript:void(0)"}
	c.Put("docs/bad.md", "![picture](gone.jpg) [a]("+strings.Join(broken, ") [a](")+")")
	err := links.Markdown(c.Tree)
	for _, link := range append(broken, "gone.jpg") {
		fixture.Fails(t, err, "docs/bad.md: broken link "+link+":")
	}
}

func TestBook(t *testing.T) {
	c := fixture.New(t)
	fixture.Fails(t, links.Book(c.Root), "no book")
	c.Put("a.html", `<h1 id="top"></h1><a href="b.html#x%2fy">`)
	c.Put("b.html", `<p id="x/y"><a href="a.html#top">`)
	fixture.Must(t, links.Book(c.Root))
	c.Put("b.html", `<img src="gone.jpg">`)
	fixture.Fails(t, links.Book(c.Root), "b.html has no anchor #x/y", "there is no gone.jpg")
}
