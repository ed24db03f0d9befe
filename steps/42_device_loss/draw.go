package main

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"vksteps/common"
	"vksteps/common/drawlist"
	"vksteps/common/gpu"
	"vksteps/common/scene"
	"vksteps/common/vk"
)

// compileInstances makes room for every object's matrix, in each frame in flight.
func (r *renderer) compileInstances(res *resources) (err error) {
	size := max(len(res.stage.Draws), 1) * int(vk.SizeOf[mgl32.Mat4]())
	for slot := range res.instances {
		if res.instances[slot], err = r.memory.newBuffer(&res.Cleanup, size, vk.BufferUsageStorageBufferBit, 0); err != nil {
			return fmt.Errorf("making the instance buffer: %w", err)
		}
	}
	return nil
}

// draw records the batches that are visible this frame.
func (r *renderer) draw(frame *common.Frame, res *resources) error {
	view, instances := res.stage.View, res.instances[frame.Slot]
	r.uniforms.Write(frame, uniforms{ViewProjection: view.ViewProjection, Eye: view.Eye, Tint: r.tint})
	copy(instances.bytes, vk.BytesOfSlice(r.visible.Worlds))
	if err := r.memory.flush(instances, 0, len(instances.bytes)); err != nil {
		return err
	}
	if err := gpu.BeginPass(frame, r.depth); err != nil {
		return err
	}
	r.pushSet(frame, r.table.buffer, instances.handle)
	last, mirrored := &drawable{}, false
	for i := range r.visible.Batches {
		batch := &r.visible.Batches[i]
		d := &res.drawables[batch.Object]
		if d.material != last.material || batch.Mirrored != mirrored {
			gpu.SetCulling(frame.Commands, d.material.doubleSided, batch.Mirrored)
		}
		r.drawBatch(frame.Commands, batch, d, last)
		last, mirrored = d, batch.Mirrored
	}
	if r.showMeter {
		r.meter.Draw(frame, r.reading())
	}
	vk.CmdEndRendering(frame.Commands)
	return nil
}

// drawBatch binds only what differs from the last batch, which the sorted
// order makes little, and draws all the instances with one command.
func (r *renderer) drawBatch(commands vk.CommandBuffer, batch *drawlist.Batch, d, last *drawable) {
	if d.pipeline != last.pipeline {
		vk.CmdBindPipeline(commands, vk.PipelineBindPointGraphics, d.pipeline)
	}
	if m := d.material; m != last.material {
		vk.CmdBindDescriptorSets(commands, vk.PipelineBindPointGraphics, r.layout, 1, []vk.DescriptorSet{r.setOf(m)}, nil)
		block := constants{Material: m.constants, ResidentLevel: uint32(m.textures[scene.BaseColor].asset.Level)}
		if r.table.wanted != nil {
			block.Material.Row = 0
		}
		vk.CmdPushConstants(commands, r.layout, constantUsers, 0, vk.BytesOf(&block))
	}
	if d.mesh != last.mesh {
		d.mesh.Bind(commands)
	}
	vk.CmdDrawIndexed(commands, d.mesh.IndexCount, batch.Count, 0, 0, batch.First)
}
