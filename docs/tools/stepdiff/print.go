package stepdiff

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"vksteps/docs/tools/textdiff"
	"vksteps/docs/tools/tree"
)

// Context is the number of unchanged lines shown on each side of a change.
const Context = 3

// Unified writes the files as a unified diff, with a terminal's colours if asked.
func Unified(files []File, colour bool) string {
	var out strings.Builder
	say := func(style, text string) {
		if colour && style != "" {
			text = "\x1b[" + style + "m" + text + "\x1b[0m"
		}
		out.WriteString(text + "\n")
	}
	const bold, red, green, cyan = "1", "31", "32", "36"
	styles := map[textdiff.Mark]string{textdiff.Removed: red, textdiff.Added: green}
	for _, f := range files {
		from, to := strings.Join(f.From, ", "), f.Path
		switch f.Status {
		case Same:
			continue
		case Added:
			from = "/dev/null"
		case Removed:
			to = "/dev/null"
		case Moved:
			say(bold, fmt.Sprintf("moved %s => %s (imports and exported names aside)", from, to))
		}
		for i, hunk := range textdiff.Hunks(f.Lines(), Context) {
			if i == 0 {
				say(bold, "--- "+from)
				say(bold, "+++ "+to)
			}
			say(cyan, textdiff.Header(hunk))
			for _, line := range hunk {
				say(styles[line.Mark], string(line.Mark)+line.Text)
			}
		}
	}
	return out.String()
}

// Sizes writes a table of the lines in each step and in its diff.
func Sizes(w io.Writer, t *tree.Tree) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "Go\tGLSL\tadded\tremoved\tin common\t  step")
	for _, s := range t.Steps {
		files, err := Of(t, s)
		if err != nil {
			return err
		}
		var goLines, glsl, added, removed, shared int
		for _, f := range files {
			lines := f.Lines()
			switch size := len(textdiff.Split(f.After)); {
			case f.Shared && f.Status == Added:
				shared += size
				continue
			case f.Shared:
			case tree.IsGLSL(f.Path):
				glsl += size
			default:
				goLines += size
			}
			added += textdiff.Count(lines, textdiff.Added)
			removed += textdiff.Count(lines, textdiff.Removed)
		}
		fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%d\t  %s\n", goLines, glsl, added, removed, shared, s.Name)
	}
	return table.Flush()
}
