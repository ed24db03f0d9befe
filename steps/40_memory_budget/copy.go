package main

import "vksteps/common/vk"

// beforeCopy makes new levels writable by a copy. Nothing has used them,
// so there is nothing to wait for and nothing to keep.
func beforeCopy(levels levelRange) vk.ImageMemoryBarrier2 {
	return vk.ImageMemoryBarrier2{
		SrcStageMask:        vk.PipelineStage2None,
		SrcAccessMask:       vk.Access2None,
		DstStageMask:        vk.PipelineStage2CopyBit,
		DstAccessMask:       vk.Access2TransferWriteBit,
		OldLayout:           vk.ImageLayoutUndefined,
		NewLayout:           vk.ImageLayoutTransferDstOptimal,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored,
		DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image:               levels.image.handle,
		SubresourceRange:    levels.subresources(),
	}
}

// recordCopy copies a parcel with one command: a region for each band of rows.
// Offsets in the buffer count bytes of whole blocks, but the extent counts
// texels and stops at the level's edge, even in the middle of a block.
func recordCopy(commands vk.CommandBuffer, staging vk.Buffer, p *parcel) {
	regions := make([]vk.BufferImageCopy, len(p.Bands))
	for i, band := range p.Bands {
		regions[i] = vk.BufferImageCopy{
			BufferOffset:     vk.DeviceSize(p.Span.Offset + band.Offset),
			BufferRowLength:  0, // rows are exactly as long as the level is wide
			ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColorBit, MipLevel: uint32(band.Level), LayerCount: 1},
			ImageOffset:      vk.Offset3D{Y: int32(band.Y)},
			ImageExtent:      vk.Extent3D{Width: uint32(band.Width), Height: uint32(band.Height), Depth: 1},
		}
	}
	vk.CmdCopyBufferToImage(commands, staging, p.Load.Image.handle, vk.ImageLayoutTransferDstOptimal, regions)
}

// afterCopy makes fragment shaders wait for the copy, and see what it wrote.
func afterCopy(levels levelRange) vk.ImageMemoryBarrier2 {
	return vk.ImageMemoryBarrier2{
		SrcStageMask:        vk.PipelineStage2CopyBit,
		SrcAccessMask:       vk.Access2TransferWriteBit,
		DstStageMask:        vk.PipelineStage2FragmentShaderBit,
		DstAccessMask:       vk.Access2ShaderSampledReadBit,
		OldLayout:           vk.ImageLayoutTransferDstOptimal,
		NewLayout:           vk.ImageLayoutShaderReadOnlyOptimal,
		SrcQueueFamilyIndex: vk.QueueFamilyIgnored,
		DstQueueFamilyIndex: vk.QueueFamilyIgnored,
		Image:               levels.image.handle,
		SubresourceRange:    levels.subresources(),
	}
}

// handOver is afterCopy for two queue families. The first releases the levels
// and the second acquires them, with barriers that agree on everything but the
// half that happens on the other queue. The layout changes once.
func handOver(levels levelRange, from, to uint32) (release, acquire vk.ImageMemoryBarrier2) {
	release = afterCopy(levels)
	release.SrcQueueFamilyIndex, release.DstQueueFamilyIndex = from, to
	acquire = release
	release.DstStageMask, release.DstAccessMask = vk.PipelineStage2None, vk.Access2None
	acquire.SrcStageMask, acquire.SrcAccessMask = vk.PipelineStage2None, vk.Access2None
	return release, acquire
}

func recordBarriers(commands vk.CommandBuffer, barriers ...vk.ImageMemoryBarrier2) {
	if len(barriers) > 0 {
		vk.CmdPipelineBarrier2(commands, &vk.DependencyInfo{ImageMemoryBarriers: barriers})
	}
}
