package commands

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"

	"vksteps/docs/tools/markdown"
	"vksteps/docs/tools/page"
	"vksteps/docs/tools/tree"
)

// Output is a chapter's claim of what its step prints, given some flags.
type Output struct {
	Command
	Lines   []string
	figures bool // must match, as well as the words
}

// outputFence is what follows a fence's backticks, as in "text prints -press R@1".
var outputFence = regexp.MustCompile(`^text (prints|resembles)\b(.*)`)

// Outputs lists the claims in a step's chapter.
func Outputs(t *tree.Tree, s tree.Step) (found []Output, err error) {
	d, err := markdown.Load(t, s.Chapter())
	if err != nil {
		return nil, err
	}
	for _, fence := range markdown.All[*ast.FencedCodeBlock](d.Root) {
		if fence.Info == nil {
			continue
		}
		match := outputFence.FindStringSubmatch(string(fence.Info.Value(d.Source)))
		if match == nil {
			continue
		}
		o := Output{Command{Page: s.Chapter(), Text: match[0], Step: s}, strings.Split(strings.TrimRight(d.Text(fence), "\n"), "\n"), match[1] == "prints"}
		if o.Flags, err = page.Words(match[2]); err != nil {
			return nil, fmt.Errorf("%s: %s: %w", o.Page, o.Text, err)
		}
		found = append(found, o)
	}
	return found, nil
}

var figure = regexp.MustCompile(`\d+(\.\d+)?`)

// Check looks for the lines, in their order, among those that were printed. A
// printed line may start with more, such as the folders of a path.
func (o Output) Check(printed string) error {
	plain := func(text string) string {
		if o.figures {
			return text
		}
		return figure.ReplaceAllString(text, "0")
	}
	rest := plain(printed)
	for _, line := range o.Lines {
		var found bool
		if _, rest, found = strings.Cut(rest, plain(line)+"\n"); !found {
			return fmt.Errorf("%s shows %q, which the step did not print there:\n%s", o.Page, line, printed)
		}
	}
	return nil
}
