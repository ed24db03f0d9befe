package book

import (
	"fmt"
	"html"
	"html/template"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"vksteps/docs/tools/quote"
	"vksteps/docs/tools/textdiff"
)

// Longer files are generated ones, and slow to colour.
const longestColoured = 64 << 10

// highlighter turns source into markup. All source reaches a page through its
// colour method, which escapes it. It is safe for concurrent use.
type highlighter struct {
	spec spec

	mutex sync.Mutex
	done  map[[2]string]func() []string // most files are the same in many steps
}

func newHighlighter(s spec) *highlighter {
	return &highlighter{spec: s, done: map[[2]string]func() []string{}}
}

// lines returns the markup for each line of text.
func (h *highlighter) lines(language, text string) []string {
	h.mutex.Lock()
	key := [2]string{language, text}
	result := h.done[key]
	if result == nil {
		result = sync.OnceValue(func() []string { return h.colour(language, text) })
		h.done[key] = result
	}
	h.mutex.Unlock()
	return result()
}

func (h *highlighter) colour(language, text string) []string {
	tokens := []chroma.Token{{Type: chroma.Text, Value: text}}
	if lexer := lexers.Get(language); lexer != nil && len(text) <= longestColoured {
		if all, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, text); err == nil {
			tokens = all
		}
	}
	var out strings.Builder
	for i, token := range tokens {
		// A span never crosses a line's end, so the lines can be taken apart.
		for j, part := range strings.Split(token.Value, "\n") {
			if j > 0 {
				out.WriteByte('\n')
			}
			markup := html.EscapeString(part)
			if i >= 2 && tokens[i-2].Value == "vk" && tokens[i-1].Value == "." {
				markup = h.spec.link(part, markup)
			}
			if class := classOf(token.Type); class != "" && part != "" {
				markup = `<span class="` + class + `">` + markup + "</span>"
			}
			out.WriteString(markup)
		}
	}
	return strings.Split(out.String(), "\n")[:len(textdiff.Split(text))]
}

// classOf keeps to a few colours, which book.css gives for both themes.
func classOf(t chroma.TokenType) string {
	switch {
	case t == chroma.KeywordType, t == chroma.NameBuiltin:
		return "t"
	case t.InCategory(chroma.Keyword), t.InSubCategory(chroma.CommentPreproc):
		return "k"
	case t.InCategory(chroma.Comment):
		return "c"
	case t.InSubCategory(chroma.LiteralString):
		return "s"
	case t.InSubCategory(chroma.LiteralNumber):
		return "n"
	case t == chroma.NameFunction:
		return "f"
	}
	return ""
}

// gap stands for the lines that a diff leaves out.
const gap = `<span class="gap"></span>`

func block(class, rows string) string {
	return `<pre class="` + class + `" tabindex="0"><code>` + rows + "</code></pre>\n"
}

// row is one line of a numbered file or a diff. Its number and its mark are
// drawn by the style sheet, so that copying takes the code alone.
func row(mark textdiff.Mark, number int, markup string) string {
	tag, attribute := "span", ""
	switch mark {
	case textdiff.Added:
		tag = "ins"
	case textdiff.Removed:
		tag = "del"
	}
	if number > 0 {
		attribute = fmt.Sprintf(` data-n="%d"`, number)
	}
	// A line that wraps hangs further in than it starts.
	if depth := len(strings.ReplaceAll(quote.Indent(markup), "    ", "\t")); depth > 0 {
		attribute += fmt.Sprintf(` class="i%d"`, min(depth, 5))
	}
	return "<" + tag + attribute + ">" + markup + "\n</" + tag + ">"
}

func (h *highlighter) plain(language, text string) string {
	if strings.HasPrefix(text, "validation: ") { // wrapped for a wider page than this may be
		return block("message", h.spec.linkNames(text))
	}
	if language == "" || language == "text" { // perhaps a diagram, which must not wrap
		return block("drawing", html.EscapeString(text))
	}
	var rows strings.Builder
	for _, markup := range h.lines(language, text) {
		rows.WriteString(row(textdiff.Kept, 0, markup))
	}
	return block("rows plain", rows.String())
}

func (h *highlighter) numbered(language, text string) template.HTML {
	var rows strings.Builder
	for i, markup := range h.lines(language, text) {
		rows.WriteString(row(textdiff.Kept, i+1, markup))
	}
	return template.HTML(block("rows numbered", rows.String()))
}

func (h *highlighter) diff(language, before, after string, hunks [][]textdiff.Line) template.HTML {
	var rows strings.Builder
	for i, hunk := range hunks {
		if i > 0 {
			rows.WriteString(gap)
		}
		for _, line := range hunk {
			if line.Mark == textdiff.Removed {
				rows.WriteString(row(line.Mark, 0, h.lines(language, before)[line.Old-1]))
			} else {
				rows.WriteString(row(line.Mark, line.New, h.lines(language, after)[line.New-1]))
			}
		}
	}
	if len(hunks) == 0 {
		return ""
	}
	return template.HTML(block("rows numbered", rows.String()))
}

// fencedDiff colours the code in a diff that a page holds as text.
func (h *highlighter) fencedDiff(language, text string) string {
	var marks []textdiff.Mark
	var code strings.Builder
	for _, line := range textdiff.Split(text) {
		mark := textdiff.Kept
		if line != "" && strings.ContainsRune("+- ", rune(line[0])) {
			mark, line = textdiff.Mark(line[0]), line[1:]
		}
		marks = append(marks, mark)
		code.WriteString(line + "\n")
	}
	var rows strings.Builder
	for i, markup := range h.lines(language, code.String()) {
		if markup == textdiff.Omitted {
			rows.WriteString(gap)
		} else {
			rows.WriteString(row(marks[i], 0, markup))
		}
	}
	return block("rows", rows.String())
}
