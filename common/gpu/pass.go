package gpu

import (
	"fmt"

	"vksteps/common"
	"vksteps/common/vk"
)

// BeginPass clears the frame's target and starts drawing into all of it.
// vk.CmdEndRendering ends the pass.
func BeginPass(frame *common.Frame, depth *DepthBuffer) error {
	if err := depth.prepare(frame); err != nil {
		return fmt.Errorf("making the depth buffer: %w", err)
	}
	area := vk.Rect2D{Extent: frame.Extent}
	vk.CmdBeginRendering(frame.Commands, &vk.RenderingInfo{
		RenderArea: area,
		LayerCount: 1,
		ColorAttachments: []vk.RenderingAttachmentInfo{{
			ImageView:   frame.Target,
			ImageLayout: vk.ImageLayoutColorAttachmentOptimal,
			LoadOp:      vk.AttachmentLoadOpClear,
			StoreOp:     vk.AttachmentStoreOpStore,
			ClearValue:  vk.ClearColor(0.012, 0.016, 0.03, 1),
		}},
		DepthAttachment: &vk.RenderingAttachmentInfo{
			ImageView:   depth.view,
			ImageLayout: vk.ImageLayoutDepthStencilAttachmentOptimal,
			LoadOp:      vk.AttachmentLoadOpClear,
			StoreOp:     vk.AttachmentStoreOpDontCare, // nothing reads it after the pass
			ClearValue:  vk.ClearDepthStencil(1, 0),   // as far away as can be
		},
	})
	vk.CmdSetViewportWithCount(frame.Commands, []vk.Viewport{{Width: float32(area.Extent.Width), Height: float32(area.Extent.Height), MaxDepth: 1}})
	vk.CmdSetScissorWithCount(frame.Commands, []vk.Rect2D{area})
	return nil
}
