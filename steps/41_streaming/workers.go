package main

import (
	"context"
	"fmt"
	"io"
	"sync"

	"vksteps/common"
	"vksteps/common/ring"
	"vksteps/common/source"
	"vksteps/common/vk"
)

const (
	ringBytes   = 32 << 20
	parcelBytes = 4 << 20 // a larger level passes through the ring in bands of rows
)

// load is one attempt to fill an image. A worker has the image to itself until
// it sends the first parcel, and only reads it afterwards.
type load struct {
	asset  *asset // for the frame loop alone
	info   source.Info
	first  int // levels above it are not uploaded, nor read if that can be helped
	image  *deviceImage
	ctx    context.Context
	cancel context.CancelFunc
}

// parcel is a worker's message to the frame loop: some staged rows or, last of
// all, how the load ended. A load's parcels stay in order all the way.
type parcel struct {
	load *load

	levels        levelRange // the levels that become visible together
	opens, closes bool       // this is their first parcel; their last
	span          ring.Span
	bands         []ring.Band
	point         uint64 // on the timeline, once submitted

	done bool
	err  error
}

// workers turn loads into parcels. The ring is what bounds them: when it is
// full they wait, so host memory does not grow with the size of the scene.
type workers struct {
	loader  *source.Loader
	memory  *allocator
	staging buffer
	ring    *ring.Ring

	loads   chan *load
	parcels chan *parcel
	ctx     context.Context // ends when the workers are stopped
	stop    func()          // returns once they all have
}

func startWorkers(app *common.App, memory *allocator, loader *source.Loader, count int) (w *workers, err error) {
	w = &workers{loader: loader, memory: memory, ring: ring.New(ringBytes, 16), loads: make(chan *load, 256), parcels: make(chan *parcel, 512)}
	if w.staging, err = memory.newBuffer(&app.Cleanup, ringBytes, vk.BufferUsageTransferSrcBit, vk.MemoryPropertyHostCachedBit); err != nil {
		return nil, err
	}
	var running sync.WaitGroup
	ctx, cancel := context.WithCancel(context.Background())
	w.ctx, w.stop = ctx, func() {
		cancel()
		close(w.loads)
		running.Wait()
	}
	for range count {
		running.Go(func() {
			for l := range w.loads {
				w.send(&parcel{load: l, done: true, err: w.run(l)})
			}
		})
	}
	return w, nil
}

func (w *workers) run(l *load) error {
	if err := l.ctx.Err(); err != nil {
		return err
	}
	return w.loader.Load(l.ctx, l.info, l.first, func(part source.Part) error {
		if part.From == 0 {
			// Allocating can take milliseconds, which is why it is done here.
			if err := w.memory.createImage(l.image); err != nil {
				return fmt.Errorf("%s: %w", l.info.Image.Name, err)
			}
		}
		return w.stage(l, part)
	})
}

// stage writes levels into the ring. Where they come from a file, they are
// read straight into it.
func (w *workers) stage(l *load, part source.Part) error {
	pieces := ring.Cut(part.Shape, part.From, part.To, parcelBytes)
	for i, piece := range pieces {
		span, err := w.ring.Reserve(l.ctx, piece.Size)
		if err != nil {
			return err
		}
		from := io.NewSectionReader(part.Data, int64(piece.Offset), int64(piece.Size))
		if _, err = io.ReadFull(from, w.staging.bytes[span.Offset:][:piece.Size]); err == nil {
			err = w.memory.flush(w.staging, span.Offset, piece.Size)
		}
		if err != nil {
			w.ring.Release(span)
			return fmt.Errorf("%s: %w", l.info.Image.Name, err)
		}
		w.send(&parcel{load: l, levels: levelRange{l.image, part.From, part.To}, opens: i == 0, closes: i == len(pieces)-1, span: span, bands: piece.Bands})
	}
	return nil
}

func (w *workers) send(p *parcel) {
	select {
	case w.parcels <- p:
	case <-w.ctx.Done():
	}
}
