package stepdiff

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// Only picks out the changed files that have one of the names in their paths,
// as a folder or as the file itself. They come in the order of the names.
func Only(files []File, names []string) (picked []File, err error) {
	taken := make([]bool, len(files))
	for _, name := range names {
		matches := func(f File) bool {
			return f.Status != Same && strings.Contains("/"+f.Path+"/", path.Clean("/"+name)+"/")
		}
		if !slices.ContainsFunc(files, matches) {
			return nil, fmt.Errorf("the step changes nothing called %q: name a file such as main.go, or a folder such as steps", name)
		}
		for i, f := range files {
			if matches(f) && !taken[i] {
				picked, taken[i] = append(picked, f), true
			}
		}
	}
	return picked, nil
}
