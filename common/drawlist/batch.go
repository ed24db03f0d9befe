package drawlist

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common/camera"
	"vksteps/common/scene"
)

// Batch is one instanced draw call: the same mesh and material, Count times.
type Batch struct {
	Object       scene.ObjectID // the first instance's; the rest have the same mesh and material
	Mirrored     bool
	First, Count uint32 // the instances' range in List.Worlds
	// Pixels is how long the mesh's longest side would be on screen if it faced
	// the camera at the mesh's nearest point, for the instance where that is most.
	Pixels float32
}

// List is a frame's visible draws, ready to record. The zero value is ready;
// keep it from frame to frame, and it allocates nothing once warm.
type List struct {
	Batches []Batch
	Worlds  []mgl32.Mat4 // one for each instance

	sorter Sorter
}

// Build replaces the list with the draws that the view may show, in the order
// of [Sorter.Order], with neighbours merged where they need the same state.
// Instances are drawn in order, so merging blended draws keeps them far to near.
func (l *List) Build(assets *scene.Assets, draws []scene.Draw, view camera.View, heightInPixels int) {
	frustum := newFrustum(view, heightInPixels)
	// Make room for the worst case, so that turning the camera never allocates.
	batches, worlds := slices.Grow(l.Batches[:0], len(draws)), slices.Grow(l.Worlds[:0], len(draws))

	var bounds box
	var batch *Batch
	var batched scene.Object
	measured := scene.MeshID(-1) // whose bounds those are
	for _, index := range l.sorter.Order(assets, draws, view) {
		draw := &draws[index]
		object := assets.Objects[draw.Object]
		if object.Mesh != measured {
			measured, bounds = object.Mesh, toBox(&assets.Meshes[object.Mesh].Bounds)
		}
		size, visible := frustum.see(&bounds, &draw.World)
		if !visible {
			continue
		}
		if batch == nil || object != batched || draw.Mirrored != batch.Mirrored {
			batches = append(batches, Batch{Object: draw.Object, Mirrored: draw.Mirrored, First: uint32(len(worlds))})
			batch, batched = &batches[len(batches)-1], object
		}
		batch.Count++
		batch.Pixels = larger(batch.Pixels, size)
		worlds = append(worlds, draw.World)
	}

	for i := range batches {
		batches[i].Pixels = frustum.onScreen(batches[i].Pixels)
	}
	l.Batches, l.Worlds = batches, worlds
}
