package main

import (
	"slices"

	"vksteps/common"
	"vksteps/common/vk"
)

// descriptors connect the shaders to their resources, with one set for each
// frame in flight.
type descriptors struct {
	layout vk.DescriptorSetLayout
	sets   []vk.DescriptorSet
}

func newDescriptors(app *common.App, buffers uniformBuffers) (d descriptors, err error) {
	if d.layout, err = newSetLayout(app); err != nil {
		return d, err
	}
	if d.sets, err = allocateSets(app, d.layout, common.FramesInFlight); err != nil {
		return d, err
	}
	for slot, set := range d.sets {
		writeSet(app, set, buffers[slot].Handle)
	}
	return d, nil
}

// newSetLayout declares what a set holds. It must agree with the shaders.
func newSetLayout(app *common.App) (vk.DescriptorSetLayout, error) {
	layout, err := vk.CreateDescriptorSetLayout(app.Device, &vk.DescriptorSetLayoutCreateInfo{
		Bindings: []vk.DescriptorSetLayoutBinding{
			{Binding: 0, DescriptorType: vk.DescriptorTypeUniformBuffer, DescriptorCount: 1, StageFlags: vk.ShaderStageVertexBit},
		},
	})
	if err != nil {
		return 0, err
	}
	app.Defer(func() { vk.DestroyDescriptorSetLayout(app.Device, layout) })
	return layout, nil
}

// allocateSets makes a pool of exactly the right size, and uses all of it.
// Destroying the pool frees the sets.
func allocateSets(app *common.App, layout vk.DescriptorSetLayout, count uint32) ([]vk.DescriptorSet, error) {
	pool, err := vk.CreateDescriptorPool(app.Device, &vk.DescriptorPoolCreateInfo{
		MaxSets: count,
		PoolSizes: []vk.DescriptorPoolSize{
			{Type: vk.DescriptorTypeUniformBuffer, DescriptorCount: count},
		},
	})
	if err != nil {
		return nil, err
	}
	app.Defer(func() { vk.DestroyDescriptorPool(app.Device, pool) })
	return vk.AllocateDescriptorSets(app.Device, &vk.DescriptorSetAllocateInfo{
		DescriptorPool: pool,
		SetLayouts:     slices.Repeat([]vk.DescriptorSetLayout{layout}, int(count)),
	})
}

// writeSet points a set at its resources. It copies none of their contents.
func writeSet(app *common.App, set vk.DescriptorSet, buffer vk.Buffer) {
	vk.UpdateDescriptorSets(app.Device, []vk.WriteDescriptorSet{
		{
			DstSet:         set,
			DstBinding:     0,
			DescriptorType: vk.DescriptorTypeUniformBuffer,
			BufferInfo:     []vk.DescriptorBufferInfo{{Buffer: buffer, Range: vk.WholeSize}},
		},
	}, nil)
}
