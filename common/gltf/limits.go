package gltf

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
)

// The limits. A file's size says little about what it will cost: three bytes of
// JSON make a node, and any number of primitives can name one accessor. So the
// result is limited too, and each total is known before it is allocated.
const (
	maxFileBytes  = 1 << 31 // the model and the files read for it, together
	maxJSONValues = 1 << 25
	maxEntries    = 1 << 20 // nodes, meshes, accessors and so on, each
	maxSurfaces   = 1 << 16 // materials, textures and images, each
	maxZeroFilled = 1 << 20 // vertices, indices and keys that have no bytes behind them
	maxVertices   = 1 << 24
	maxIndices    = 1 << 27 // once strips and fans are unrolled
	maxKeys       = 1 << 25 // over all the animation channels that play
	maxDraws      = 1 << 21 // primitives, counted once for each node that shows them
	maxDrawn      = 1 << 32 // indices, counted in the same way
)

// limit refuses a total that is too large.
func limit(path, what string, total, most int) error {
	if total <= most {
		return nil
	}
	return &refusal{kind: ErrTooLarge, path: path, rooted: path != "",
		cause: fmt.Errorf("%d %s; the limit is %d, so simplify or split the model", total, what, most)}
}

// census has the document's arrays with elements of size zero, so decoding
// into it counts them without storing them.
type census struct {
	Accessors, Buffers, BufferViews, Cameras, Images []struct{}
	Materials, Nodes, Samplers, Scenes, Skins        []struct{}
	Textures, ExtensionsUsed, ExtensionsRequired     []struct{}

	Meshes     []struct{ Primitives []struct{} }
	Animations []struct{ Channels, Samplers []struct{} }
}

// reserve refuses JSON whose arrays are too long to decode, and otherwise makes
// room for those that tend to be long, so that they do not grow by copying.
func (d *document) reserve(text []byte) error {
	commas := bytes.Count(text, []byte{','})
	if err := limit("", "JSON values", commas, maxJSONValues); err != nil {
		return err
	}
	if commas < maxSurfaces {
		return nil // no array can be too long, so spare the second parse
	}
	var c census
	_ = json.Unmarshal(text, &c) // the real parse will meet any error again, and report it

	var primitives, channels, samplers int
	for _, m := range c.Meshes {
		primitives += len(m.Primitives)
	}
	for _, a := range c.Animations {
		channels, samplers = channels+len(a.Channels), samplers+len(a.Samplers)
	}
	entries := func(array string, count int) error { return limit(array, "entries", count, maxEntries) }
	surfaces := func(array string, count int) error { return limit(array, "entries", count, maxSurfaces) }
	err := cmp.Or(
		surfaces("images", len(c.Images)), surfaces("textures", len(c.Textures)), surfaces("materials", len(c.Materials)),
		entries("accessors", len(c.Accessors)), entries("animations", len(c.Animations)),
		entries("buffers", len(c.Buffers)), entries("bufferViews", len(c.BufferViews)),
		entries("cameras", len(c.Cameras)), entries("meshes", len(c.Meshes)),
		entries("nodes", len(c.Nodes)), entries("samplers", len(c.Samplers)),
		entries("scenes", len(c.Scenes)), entries("skins", len(c.Skins)),
		entries("extensionsUsed", len(c.ExtensionsUsed)), entries("extensionsRequired", len(c.ExtensionsRequired)),
		limit("meshes", "primitives", primitives, maxEntries),
		limit("animations", "channels or samplers", max(channels, samplers), maxEntries),
	)
	if err == nil {
		d.Nodes, d.Materials = make([]node, 0, len(c.Nodes)), make([]material, 0, len(c.Materials))
		d.Accessors, d.BufferViews = make([]accessor, 0, len(c.Accessors)), make([]bufferView, 0, len(c.BufferViews))
	}
	return err
}
