package main

import (
	"slices"

	"vksteps/common"
	"vksteps/common/vk"
)

// materialSets makes set 1: a texture for each of a material's channels.
type materialSets struct {
	app      *common.App
	layout   vk.DescriptorSetLayout
	bindings int
}

// newMaterialSets declares a set of so many textures.
func newMaterialSets(app *common.App, bindings int) (s *materialSets, err error) {
	var info vk.DescriptorSetLayoutCreateInfo
	for binding := range uint32(bindings) {
		info.Bindings = append(info.Bindings, vk.DescriptorSetLayoutBinding{
			Binding: binding, DescriptorType: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: 1, StageFlags: vk.ShaderStageFragmentBit,
		})
	}
	s = &materialSets{app: app, bindings: bindings}
	if s.layout, err = vk.CreateDescriptorSetLayout(app.Device, &info); err != nil {
		return nil, err
	}
	app.Defer(func() { vk.DestroyDescriptorSetLayout(app.Device, s.layout) })
	return s, nil
}

// allocate makes a pool of exactly the right size, and uses all of it.
func (s *materialSets) allocate(owner *common.Cleanup, count int) ([]vk.DescriptorSet, error) {
	pool, err := vk.CreateDescriptorPool(s.app.Device, &vk.DescriptorPoolCreateInfo{
		MaxSets:   uint32(count),
		PoolSizes: []vk.DescriptorPoolSize{{Type: vk.DescriptorTypeCombinedImageSampler, DescriptorCount: uint32(count * s.bindings)}},
	})
	if err != nil {
		return nil, err
	}
	owner.Defer(func() { vk.DestroyDescriptorPool(s.app.Device, pool) })
	return vk.AllocateDescriptorSets(s.app.Device, &vk.DescriptorSetAllocateInfo{
		DescriptorPool: pool,
		SetLayouts:     slices.Repeat([]vk.DescriptorSetLayout{s.layout}, count),
	})
}

// write fills every binding. No frame in flight may be using the set.
func (s *materialSets) write(set vk.DescriptorSet, textures []vk.DescriptorImageInfo) {
	writes := make([]vk.WriteDescriptorSet, len(textures))
	for i := range writes {
		writes[i] = vk.WriteDescriptorSet{DstSet: set, DstBinding: uint32(i), DescriptorType: vk.DescriptorTypeCombinedImageSampler, ImageInfo: textures[i : i+1]}
	}
	vk.UpdateDescriptorSets(s.app.Device, writes, nil)
}
