// Package book turns the course's Markdown into a site that opens from disk and
// needs no network. Its pages all lie in one folder, so links between them are
// bare file names.
package book

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"maps"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"vksteps/docs/tools/tree"
)

//go:embed assets
var assets embed.FS

// manifest lists the files of a book, so that the next build can remove those
// that are out of date and leave alone any that it did not write.
const manifest = ".book"

// builder holds what all the pages of one book share.
type builder struct {
	tree     *tree.Tree
	template *template.Template
	code     *highlighter
	contents []entry

	mutex  sync.Mutex
	files  map[string][]byte // the book so far
	wanted []string          // files and folders of the tree that pages link to
}

// Build writes the book into dir, which must be new, empty or an earlier book.
func Build(t *tree.Tree, dir string) error {
	out := &tree.Tree{Root: dir}
	earlier, err := out.Read(manifest)
	if err != nil && slices.ContainsFunc(out.Glob("*"), func(name string) bool { return name[0] != '.' }) {
		return fmt.Errorf("%s holds files that are not a book: name a new or empty folder", dir)
	}
	files, err := compose(t)
	if err != nil {
		return fmt.Errorf("building the book: %w", err)
	}
	names := slices.Sorted(maps.Keys(files))
	for _, name := range strings.Split(earlier, "\n") {
		if _, kept := files[name]; !kept && out.Has(name) && !out.IsDir(name) {
			if err := os.Remove(out.Abs(name)); err != nil {
				return err
			}
		}
	}
	// The list goes first, so that an interrupted build still counts as a book.
	if err := out.Write(manifest, []byte(strings.Join(names, "\n"))); err != nil {
		return err
	}
	for _, name := range names {
		if err := out.Write(name, files[name]); err != nil {
			return err
		}
	}
	return nil
}

func compose(t *tree.Tree) (map[string][]byte, error) {
	if !t.Has("README.md") {
		return nil, errors.New("there is no README.md to be its first page")
	}
	spec, err := loadSpec(t)
	if err != nil {
		return nil, err
	}
	b := &builder{tree: t, code: newHighlighter(spec), files: map[string][]byte{}}
	if b.template, err = template.ParseFS(assets, "assets/page.html"); err != nil {
		return nil, err
	}
	if b.contents, err = contents(t); err != nil {
		return nil, err
	}
	sections := make([][]section, len(b.contents))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range b.contents {
		group.Go(func() (err error) {
			sections[i], err = b.addPage(i)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i := 0; i < len(b.wanted); i++ { // a folder's page wants its files in turn
		if err := b.addLinked(b.wanted[i]); err != nil {
			return nil, err
		}
	}
	// A script and not JSON, because a page opened from disk may not fetch.
	index, err := json.Marshal(slices.Concat(sections...))
	if err != nil {
		return nil, err
	}
	b.files["sections.js"] = fmt.Appendf(nil, "const sections = %s;\n", index)
	for _, name := range []string{"book.css", "book.js", "search.js", "theme.js"} {
		if b.files[name], err = fs.ReadFile(assets, path.Join("assets", name)); err != nil {
			return nil, err
		}
	}
	return b.files, nil
}

// view is what the template makes a page from.
type view struct {
	Title, Href    string
	Contents       []entry
	Previous, Next *entry
	Article        template.HTML
	Listing        []entry     // on a folder's page
	Source         *sourceFile // on a file's page
	Code           *codePane   // on a chapter's page
}

func (b *builder) add(v view) error {
	v.Contents = b.contents
	var html bytes.Buffer
	if err := b.template.Execute(&html, v); err != nil {
		return err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if _, taken := b.files[v.Href]; taken {
		return fmt.Errorf("two pages would both be %s: rename one", v.Href)
	}
	b.files[v.Href] = html.Bytes()
	return nil
}

// want asks for a file or folder of the tree to be in the book.
func (b *builder) want(name string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if !slices.Contains(b.wanted, name) {
		b.wanted = append(b.wanted, name)
	}
}
