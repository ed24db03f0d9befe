package main

import (
	"time"

	"vksteps/common"
	"vksteps/common/scene"
)

// demand is how much of a texture an object needs: so many texels along the
// texture's longer side, for each pixel that the object is long.
type demand struct {
	asset          *asset
	texelsPerPixel float32
}

func demandsOf(m *material, described *scene.Material, mesh *scene.Mesh) (demands []demand) {
	for channel, binding := range described.Channels {
		if a := m.textures[channel].asset; binding.Bound && a.Costs != nil {
			demands = append(demands, demand{a, mesh.TexelsPerPixel(binding, a.Shape.Width, a.Shape.Height)})
		}
	}
	return demands
}

// stream asks the policy what this frame's view calls for, and sets that going.
func (r *renderer) stream(frame *common.Frame, res *resources) {
	s, now := r.store, r.store.pool.now()
	for _, batch := range res.visible.Batches {
		for _, d := range res.drawables[batch.Object].demands {
			d.asset.See(batch.Pixels * d.texelsPerPixel)
		}
	}
	for _, a := range res.streamed {
		a.Busy = a.state != ready
		a.Failed = a.state == failed || !a.refusal.Due(now, frame.Hidden)
	}

	// Tails and buffers come first, and detail has the rest up to the
	// high-water mark. Above that is the room in which swaps hold both images.
	capacity := s.pool.HighWater() - s.tails - r.memory.bufferBytes.Held()
	room := s.pool.Size() - s.pool.spent()
	for _, change := range r.policy.Plan(time.Duration(frame.Time*float64(time.Second)), res.wants, max(capacity, 0), max(room, 0)) {
		if a := res.streamed[change.Index]; change.Level == a.Tail() {
			s.dropDetail(a)
		} else {
			s.start(a, change.Level)
		}
	}
}

// listStreamed gives the policy its view of the scene's assets.
func (res *resources) listStreamed() {
	for _, a := range res.lease.assets.All() {
		if a.Costs != nil { // an unreadable picture has no size
			res.streamed, res.wants = append(res.streamed, a), append(res.wants, &a.Texture)
		}
	}
}

// dropDetail falls back on the tail, which needs no upload and no memory.
func (s *store) dropDetail(a *asset) {
	if a.image != a.tail {
		s.retire(a.image)
	}
	a.image, a.Level = a.tail, a.Tail()
	s.version++
}
