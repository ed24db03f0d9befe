package vk

import (
	"math"
	"runtime"
	"testing"
	"time"

	"vksteps/common/vk/internal/cloop"
)

// recording is one command, written as a step writes it and as C does. The C
// side builds its structs once, which only flatters it.
type recording struct {
	id     int
	fromGo func()
	fromC  func(cloop.Loop)
}

func recordings(t testing.TB, d *testDevice, commands CommandBuffer) []recording {
	buffer, _ := d.buffer(t, 256)
	const uniform, vertex = DescriptorTypeUniformBuffer, ShaderStageVertexBit
	set := must(CreateDescriptorSetLayout(d.handle, &DescriptorSetLayoutCreateInfo{
		Flags: DescriptorSetLayoutCreatePushDescriptorBit,
		Bindings: []DescriptorSetLayoutBinding{
			{Binding: 0, DescriptorType: uniform, DescriptorCount: 1, StageFlags: vertex},
			{Binding: 1, DescriptorType: uniform, DescriptorCount: 1, StageFlags: vertex},
		},
	}))(t)
	layout := must(CreatePipelineLayout(d.handle, &PipelineLayoutCreateInfo{
		SetLayouts: []DescriptorSetLayout{set}, PushConstantRanges: []PushConstantRange{{StageFlags: vertex, Size: 128}},
	}))(t)
	s := &scratch{private: true, used: scratchBytes}
	t.Cleanup(func() {
		s.release()
		DestroyPipelineLayout(d.handle, layout)
		DestroyDescriptorSetLayout(d.handle, set)
	})
	whole := []DescriptorBufferInfo{{Buffer: buffer, Range: WholeSize}}
	writes := putWriteDescriptorSetSlice(s, []WriteDescriptorSet{{DescriptorType: uniform, BufferInfo: whole}, {DstBinding: 1, DescriptorType: uniform, BufferInfo: whole}})
	barrier := (&DependencyInfo{BufferMemoryBarriers: []BufferMemoryBarrier2{{Buffer: buffer, Size: WholeSize}}}).put(s)

	return []recording{
		{idCmdSetCullMode, func() { CmdSetCullMode(commands, CullModeBackBit) }, func(l cloop.Loop) { l.SetCullMode(uint32(CullModeBackBit)) }},
		{idCmdBindVertexBuffers, func() { CmdBindVertexBuffers(commands, 0, []Buffer{buffer}, []DeviceSize{0}) }, func(l cloop.Loop) { l.BindVertexBuffer(uint64(buffer)) }},
		{idCmdPushConstants, func() {
			var block [32]float32
			CmdPushConstants(commands, layout, vertex, 0, BytesOf(&block))
		}, func(l cloop.Loop) { l.PushConstants(uint64(layout), uint32(vertex), 128) }},
		{idCmdPipelineBarrier2, func() {
			CmdPipelineBarrier2(commands, &DependencyInfo{BufferMemoryBarriers: []BufferMemoryBarrier2{{Buffer: buffer, Size: WholeSize}}})
		}, func(l cloop.Loop) { l.Barrier(barrier) }},
		{idCmdPushDescriptorSetKHR, func() {
			CmdPushDescriptorSetKHR(commands, PipelineBindPointGraphics, layout, 0, []WriteDescriptorSet{
				{DescriptorType: uniform, BufferInfo: []DescriptorBufferInfo{{Buffer: buffer, Range: WholeSize}}},
				{DstBinding: 1, DescriptorType: uniform, BufferInfo: []DescriptorBufferInfo{{Buffer: buffer, Range: WholeSize}}},
			})
		}, func(l cloop.Loop) { l.PushDescriptors(uint64(layout), 2, writes) }},
	}
}

func TestRecordingAllocatesNothing(t *testing.T) {
	d := openDevice(t, true)
	commands := d.begin(t)
	for _, r := range recordings(t, d, commands) {
		if n := testing.AllocsPerRun(100, r.fromGo); n > 0 {
			t.Errorf("%s allocates %v times", entryPoints[r.id].name, n)
		}
		r.fromC(cloop.Loop{Count: 1, Address: entry(r.id), Commands: uint64(commands)}) // the layer vouches for the baseline
	}
}

// BenchmarkRecord takes turns between Go and C, and reports the best batch of
// each, which other work on the machine is least likely to have disturbed.
func BenchmarkRecord(b *testing.B) {
	const batch = 500
	d := openDevice(b, false)
	commands := d.begin(b)
	for _, r := range recordings(b, d, commands) {
		b.Run(entryPoints[r.id].name, func(b *testing.B) {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			each := func(record func()) float64 {
				check(b, EndCommandBuffer(commands))
				check(b, BeginCommandBuffer(commands, &CommandBufferBeginInfo{}))
				start := time.Now()
				record()
				return float64(time.Since(start).Nanoseconds()) / batch
			}
			inGo, inC := math.Inf(1), math.Inf(1)
			for b.Loop() {
				inC = min(inC, each(func() { r.fromC(cloop.Loop{Count: batch, Address: entry(r.id), Commands: uint64(commands)}) }))
				inGo = min(inGo, each(func() {
					for range batch {
						r.fromGo()
					}
				}))
			}
			b.ReportMetric(inGo, "ns/op")
			b.ReportMetric(inC, "C-ns/op")
			b.ReportMetric(inGo-inC, "ns-over-C")
		})
	}
}
