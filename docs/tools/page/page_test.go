package page_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"vksteps/docs/tools/internal/fixture"
	"vksteps/docs/tools/page"
)

func TestRewriteKeepsEverythingOutsideBlocks(t *testing.T) {
	const shown = "````md\n```\n<!-- nav -->\n````\n<!-- A remark -->\n"
	p, err := page.Parse("p.md", "one\n<!-- files -->\ntwo\n<!-- quote a -->\n```\n<!-- /quote -->\n```\n<!-- /quote -->\n"+shown)
	fixture.Must(t, err)
	got := p.Rewrite(func(d page.Directive) string { return strings.ToUpper(d.Kind) })
	want := "one\n<!-- files -->\nFILES\n<!-- /files -->\ntwo\n<!-- quote a -->\nQUOTE\n<!-- /quote -->\n" + shown
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestArgumentsAndOptions(t *testing.T) {
	p, err := page.Parse("p.md", `<!-- quote a.go T.m from='x := "y z"' to="a == b" -->`+"\n"+`<!-- summary "uv=1 isn't an option" -->`)
	fixture.Must(t, err)
	d := p.Directives[0]
	if !cmp.Equal(d.Args, []string{"a.go", "T.m"}) || !cmp.Equal(d.Options, map[string]string{"from": `x := "y z"`, "to": "a == b"}) {
		t.Errorf("got %q and %q", d.Args, d.Options)
	}
	if got := p.Summary(); got != "uv=1 isn't an option" {
		t.Errorf("summary is %q", got)
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	for text, says := range map[string]string{
		"\n<!-- qoute a.go -->":               `"qoute" is not a kind`,
		"\n<!-- quote a.go form=x -->":        `no option "form"`,
		"\n<!-- quote a.go from=\"x -->":      "unbalanced quotes",
		"<!-- files -->\n<!-- /quote -->":     "closes nothing",
		"\n<!-- quote a.go\n  createPool -->": "one line",
	} {
		_, err := page.Parse("p.md", text)
		fixture.Fails(t, err, "p.md:2:", says)
	}
}

func TestProseWordsLeaveOutCodeAndBlocks(t *testing.T) {
	p, err := page.Parse("p.md", "# One two\n<!-- files -->\nnot this\n<!-- /files -->\n```\nnor this\n```\n- three, `vk.Four` | --- |\n")
	fixture.Must(t, err)
	if got := p.ProseWords(); got != 4 {
		t.Errorf("counted %d words, want 4", got)
	}
}

func TestAFolderYieldsToAChapterThatNamesItsFile(t *testing.T) {
	c := fixture.New(t)
	c.Put("common/gpu/early.go", "package gpu\n")
	c.Put("common/gpu/depth_test.go", "package gpu\n")
	c.Put("docs/21_tint.md", "<!-- introduces common/gpu/early.go -->\n")
	got, err := page.Introduced(c.Tree, c.Steps[2])
	fixture.Must(t, err)
	if diff := cmp.Diff([]string{"common/gpu/depth.go"}, got); diff != "" {
		t.Error(diff)
	}
	c.Put("docs/21_tint.md", "<!-- introduces common/gone -->\n")
	_, err = page.Introduced(c.Tree, c.Steps[1])
	fixture.Fails(t, err, "common/gone", "does not exist")
}

func TestFenceOutlastsItsContent(t *testing.T) {
	if got, want := page.Fence("go", "a\n```\n"), "````go\na\n```\n````"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRewriteSettles(f *testing.F) {
	f.Add("a\n<!-- files -->\nb\n<!-- /files -->\n```\n<!-- nav -->\n```\n<!-- quote a from='b' -->")
	f.Fuzz(func(t *testing.T, text string) {
		rewrite := func(p *page.Page) string {
			return p.Rewrite(func(page.Directive) string { return page.Fence("", "<!-- /files -->") })
		}
		first, err := page.Parse("p.md", text)
		if err != nil {
			return
		}
		second, err := page.Parse("p.md", rewrite(first))
		fixture.Must(t, err)
		if rewrite(second) != rewrite(first) || second.ProseWords() != first.ProseWords() {
			t.Errorf("a second rewrite changes %q", rewrite(first))
		}
	})
}
