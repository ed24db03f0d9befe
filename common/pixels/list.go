package pixels

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// List returns every picture in a folder, sorted by name.
func List(dir string) ([]Source, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, Source{Name: dir}.named(err)
	}
	var sources []Source
	for _, entry := range entries {
		known := []string{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tif", ".tiff", ".ktx2"}
		if !entry.IsDir() && slices.Contains(known, strings.ToLower(filepath.Ext(entry.Name()))) {
			sources = append(sources, File(filepath.Join(dir, entry.Name())))
		}
	}
	if len(sources) == 0 {
		return nil, fmt.Errorf("%s: no pictures in this folder", dir)
	}
	return sources, nil
}
