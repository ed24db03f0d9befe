// Package links checks that every link within the course leads somewhere, both
// in the Markdown and in the built book. It never uses the network.
package links

import (
	"errors"
	"fmt"
	"html"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"vksteps/docs/tools/markdown"
	"vksteps/docs/tools/tree"
)

// site is a set of pages: the links that stand on each, and the anchors it has.
type site struct {
	files   *tree.Tree
	pages   []string
	links   map[string][]string
	anchors map[string]map[string]bool
}

func newSite(files *tree.Tree, pages []string) *site {
	return &site{files, pages, map[string][]string{}, map[string]map[string]bool{}}
}

// Markdown reports every broken link and picture in the course's pages.
func Markdown(t *tree.Tree) error {
	s := newSite(t, t.Pages())
	for _, name := range s.pages {
		d, err := markdown.Load(t, name)
		if err != nil {
			return err
		}
		s.anchors[name] = d.Anchors
		for _, link := range markdown.All[*ast.Link](d.Root) {
			s.links[name] = append(s.links[name], string(link.Destination))
		}
		for _, picture := range markdown.All[*ast.Image](d.Root) {
			s.links[name] = append(s.links[name], string(picture.Destination))
		}
	}
	return s.check()
}

// The book escapes every quote in its text, so only a real attribute matches.
var attribute = regexp.MustCompile(` (href|src|id)="([^"]*)"`)

// Book reports every broken link, picture, script and style sheet of a book.
func Book(dir string) error {
	book := &tree.Tree{Root: dir}
	s := newSite(book, book.Glob("*.html"))
	if len(s.pages) == 0 {
		return fmt.Errorf("there is no book in %s", dir)
	}
	for _, name := range s.pages {
		text, err := book.Read(name)
		if err != nil {
			return err
		}
		s.anchors[name] = map[string]bool{}
		for _, match := range attribute.FindAllStringSubmatch(text, -1) {
			if value := html.UnescapeString(match[2]); match[1] == "id" {
				s.anchors[name][value] = true
			} else {
				s.links[name] = append(s.links[name], value)
			}
		}
	}
	return s.check()
}

func (s *site) check() error {
	var faults []error
	for _, name := range s.pages {
		for _, link := range s.links[name] {
			if err := s.follow(name, link); err != nil {
				faults = append(faults, fmt.Errorf("%s: broken link %s: %w", name, link, err))
			}
		}
	}
	return errors.Join(faults...)
}

var lineAnchor = regexp.MustCompile(`^L(\d+)(-L\d+)?$`)

func (s *site) follow(from, link string) error {
	target, err := markdown.Resolve(from, link)
	switch {
	case err != nil || target.External:
		return err
	case !s.files.Has(target.File):
		return fmt.Errorf("there is no %s", target.File)
	case target.Anchor == "" || s.anchors[target.File][target.Anchor]:
		return nil
	}
	if match := lineAnchor.FindStringSubmatch(target.Anchor); match != nil && path.Ext(target.File) != ".md" {
		text, err := s.files.Read(target.File)
		if line, _ := strconv.Atoi(match[1]); err != nil || line <= strings.Count(text, "\n") {
			return err
		}
	}
	return fmt.Errorf("%s has no anchor #%s", target.File, target.Anchor)
}
