package main

import (
	"log"

	"vksteps/common"
	"vksteps/common/vk"
)

// newSampler blends neighbouring texels, and stops at the picture's edges. A
// sampler names no image: it can be used with any.
func newSampler(app *common.App) (vk.Sampler, error) {
	info := vk.SamplerCreateInfo{
		MagFilter:    vk.FilterLinear,
		MinFilter:    vk.FilterLinear,
		AddressModeU: vk.SamplerAddressModeClampToEdge,
		AddressModeV: vk.SamplerAddressModeClampToEdge,
		// The level of detail also chooses between the two filters. Left at
		// zero, this limit would make every read count as magnified.
		MaxLod: vk.LodClampNone,
	}
	sampler, err := vk.CreateSampler(app.Device, &info)
	if err != nil {
		return 0, err
	}
	app.Defer(func() { vk.DestroySampler(app.Device, sampler) })
	log.Printf("sampler: %v, %v", info.MagFilter, info.AddressModeU)
	return sampler, nil
}
