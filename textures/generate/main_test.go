package main

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"testing"

	"vksteps/common/pixels"
	"vksteps/textures"
)

func TestCommittedFilesAreCurrent(t *testing.T) {
	all, err := files()
	if err != nil {
		t.Fatal(err)
	}
	for name, fresh := range all {
		committed, err := os.ReadFile(path.Join("..", name))
		if err != nil {
			t.Fatal(err)
		}
		same := bytes.Equal(fresh, committed)
		switch path.Ext(name) {
		case ".png":
			same = alike(t, fresh, committed)
		case ".gltf": // Git may have changed the line endings
			same = bytes.Equal(fresh, bytes.ReplaceAll(committed, []byte("\r\n"), []byte("\n")))
		}
		if !same {
			t.Errorf("%s is stale; run \"go generate ./textures\"", name)
		}
	}
	embedded, err := fs.Glob(textures.Models(), "*/*")
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range embedded {
		if all[name] == nil {
			t.Errorf("%s is embedded, but nothing generates it", name)
		}
	}
}

// alike compares pixels, since PNG encoders change between Go releases, and
// allows for rounding, which differs between processors.
func alike(t *testing.T, a, b []byte) bool {
	t.Helper()
	const tolerance = 3
	decode := func(data []byte) []byte {
		picture, err := pixels.Bytes("generated picture", data).Decode(pixels.MaxEdge)
		if err != nil {
			t.Fatal(err)
		}
		return picture.Pix
	}
	a, b = decode(a), decode(b)
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if max(a[i], b[i])-min(a[i], b[i]) > tolerance {
			return false
		}
	}
	return true
}
