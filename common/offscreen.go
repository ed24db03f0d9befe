package common

import (
	"fmt"
	"image"

	"vksteps/common/vk"
)

// offscreen is a target with no window behind it.
type offscreen struct {
	app    *App
	canvas canvas
}

func newOffscreen(a *App, owner *Cleanup, extent vk.Extent2D) (*offscreen, error) {
	limits := &a.GPU.Properties.Limits
	if extent.Width > limits.MaxFramebufferWidth || extent.Height > limits.MaxFramebufferHeight {
		return nil, fmt.Errorf("this device draws at most %dx%d pixels: pass a smaller -size", limits.MaxFramebufferWidth, limits.MaxFramebufferHeight)
	}
	o := &offscreen{app: a, canvas: canvas{extent: extent}}
	if err := o.create(owner); err != nil {
		return nil, fmt.Errorf("making a %dx%d image to draw into: %w", extent.Width, extent.Height, err)
	}
	return o, nil
}

// create makes the image UNORM and only its view sRGB. Drawing then encodes,
// and a blit out of the image passes the encoded bytes on as they are.
func (o *offscreen) create(owner *Cleanup) (err error) {
	a, c := o.app, &o.canvas
	format := vk.FormatR8g8b8a8Unorm
	if a.ColorFormat == vk.FormatB8g8r8a8Srgb {
		format = vk.FormatB8g8r8a8Unorm
	}
	c.image, err = vk.CreateImage(a.Device, &vk.ImageCreateInfo{
		Flags:       vk.ImageCreateMutableFormatBit,
		ImageType:   vk.ImageType2d,
		Format:      format,
		Extent:      vk.Extent3D{Width: c.extent.Width, Height: c.extent.Height, Depth: 1},
		MipLevels:   1,
		ArrayLayers: 1,
		Samples:     vk.SampleCount1Bit,
		Usage:       vk.ImageUsageColorAttachmentBit | vk.ImageUsageTransferSrcBit,
	})
	if err != nil {
		return err
	}
	owner.Defer(func() { vk.DestroyImage(a.Device, c.image) })
	memory, err := a.Allocate(owner, vk.GetImageMemoryRequirements(a.Device, c.image), vk.MemoryPropertyDeviceLocalBit)
	if err != nil {
		return err
	}
	if err := vk.BindImageMemory(a.Device, c.image, memory, 0); err != nil {
		return err
	}
	c.view, err = a.newCanvasView(owner, c.image)
	return err
}

func (o *offscreen) acquire(vk.Semaphore) (*canvas, error) { return &o.canvas, nil }

func (o *offscreen) finish(commands vk.CommandBuffer) {
	transition(commands, o.canvas.image, drawnTo(), copiedFrom())
}

func (o *offscreen) present() error { return nil }

// read copies the last frame to the host.
func (o *offscreen) read() (*image.NRGBA, error) {
	var temporary Cleanup
	defer temporary.Unwind()
	extent := o.canvas.extent
	picture := image.NewNRGBA(image.Rect(0, 0, int(extent.Width), int(extent.Height)))
	buffer, err := o.app.NewBuffer(&temporary, len(picture.Pix), vk.BufferUsageTransferDstBit)
	if err != nil {
		return nil, err
	}
	err = o.app.RunOnce(func(commands vk.CommandBuffer) {
		vk.CmdCopyImageToBuffer(commands, o.canvas.image, copiedFrom().layout, buffer.Handle, []vk.BufferImageCopy{{
			ImageSubresource: vk.ImageSubresourceLayers{AspectMask: vk.ImageAspectColorBit, LayerCount: 1},
			ImageExtent:      vk.Extent3D{Width: extent.Width, Height: extent.Height, Depth: 1},
		}})
		// Waiting says that the copy has finished; this makes it visible.
		vk.CmdPipelineBarrier2(commands, &vk.DependencyInfo{MemoryBarriers: []vk.MemoryBarrier2{{
			SrcStageMask: vk.PipelineStage2CopyBit, SrcAccessMask: vk.Access2TransferWriteBit,
			DstStageMask: vk.PipelineStage2HostBit, DstAccessMask: vk.Access2HostReadBit,
		}}})
	})
	if err != nil {
		return nil, err
	}
	copy(picture.Pix, buffer.Bytes)
	for p := picture.Pix; len(p) > 0; p = p[4:] {
		if o.app.ColorFormat == vk.FormatB8g8r8a8Srgb {
			p[0], p[2] = p[2], p[0]
		}
		p[3] = 255 // a window ignores alpha, so its picture does too
	}
	return picture, nil
}
