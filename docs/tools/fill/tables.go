package fill

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"vksteps/docs/tools/lab"
	"vksteps/docs/tools/page"
	"vksteps/docs/tools/stepdiff"
)

func table(rows [][]string) string {
	rows = slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0])))
	var lines []string
	for _, row := range rows {
		line := "|"
		for _, cell := range row {
			line += " " + strings.ReplaceAll(cell, "|", `\|`) + " |"
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

func (f *filler) fileList() (string, error) {
	files, err := f.files()
	if err != nil {
		return "", err
	}
	groups := map[string][]string{}
	for _, file := range files {
		label, entry := string(file.Status), f.source(file.Path)
		switch {
		case file.Status == stepdiff.Removed:
			entry = "`" + path.Base(file.Path) + "`"
		case file.Status == stepdiff.Moved:
			var from []string
			for _, name := range file.From {
				from = append(from, "`"+path.Base(name)+"`")
			}
			entry += " (from " + strings.Join(from, " and ") + ")"
		case file.Shared:
			label = "introduced"
		}
		groups[label] = append(groups[label], entry)
	}
	var lines []string
	for _, label := range []string{"Added", "Changed", "Moved", "Removed", "Introduced"} {
		if entries := groups[strings.ToLower(label)]; len(entries) > 0 {
			lines = append(lines, "- **"+label+":** "+strings.Join(entries, ", "))
		}
	}
	return strings.Join(lines, "\n") + fmt.Sprintf("\n\n`make diff STEP=%d` shows every line.", f.step.Number), nil
}

func (f *filler) steps(d page.Directive) (string, error) {
	bounds := map[string]int{"from": 0, "to": 99}
	for option, name := range d.Options {
		s, err := f.tree.Step(name)
		if err != nil {
			return "", err
		}
		bounds[option] = s.Number
	}
	rows := [][]string{{"Picture", "Chapter", "What it teaches", "Code"}}
	for _, s := range f.tree.Steps {
		if s.Number < bounds["from"] || s.Number > bounds["to"] {
			continue
		}
		chapter, err := page.Load(f.tree, s.Chapter())
		if err != nil {
			return "", err
		}
		thumbnail := f.image(s.Name, page.Thumbnail(page.PictureFile(s, "")))
		rows = append(rows, []string{f.link(thumbnail, s.Chapter()), f.link(chapter.Title(), s.Chapter()), chapter.Summary(), f.link(fmt.Sprint("step ", s.Number), s.Dir())})
	}
	return table(rows), nil
}

func (f *filler) labLink(l lab.Lab) string {
	return f.link(l.Title, l.Step.Chapter()+"#"+page.Anchor(l.Title)) + fmt.Sprintf(" (step %d)", l.Step.Number)
}

// symptoms lists the labs that the validation layer has nothing to say about.
func (f *filler) symptoms() (string, error) {
	labs, err := lab.Load(f.tree, f.tree.Steps...)
	rows := [][]string{{"Looks like", "Symptom", "A cause, and its lab"}}
	var wordy [][]string
	for _, l := range labs {
		if l.Picture() != "" {
			rows = append(rows, []string{f.link(f.image(l.Name, page.Thumbnail(l.Picture())), l.Picture()), l.Symptom, f.labLink(l)})
		} else if len(l.Validation) == 0 {
			wordy = append(wordy, []string{"`` " + l.Error + l.Prints + " ``", l.Symptom, f.labLink(l)})
		}
	}
	return table(append(rows, wordy...)), err
}

func (f *filler) messages() (string, error) {
	labs, err := lab.Load(f.tree, f.tree.Steps...)
	byID := map[string][]lab.Lab{}
	for _, l := range labs {
		for _, id := range l.Validation {
			byID[id] = append(byID[id], l)
		}
	}
	rows := [][]string{{"Validation ID", "Symptom", "A cause, and its lab"}}
	for _, id := range slices.Sorted(maps.Keys(byID)) {
		for _, l := range byID[id] {
			rows = append(rows, []string{"`" + id + "`", l.Symptom, f.labLink(l)})
		}
	}
	return table(rows), err
}
