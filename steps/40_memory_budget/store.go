package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"vksteps/common"
	"vksteps/common/chaincache"
	"vksteps/common/render"
	"vksteps/common/source"
	"vksteps/common/vk"
)

// state is how far an asset has got.
type state string

const (
	unloaded  state = "Unloaded"
	decoding  state = "Decoding"
	uploading state = "Uploading"
	deferred  state = "Deferred" // waiting for memory
	ready     state = "Ready"
	failed    state = "Failed"
)

// asset is a stable handle on an image that may not exist yet. Only the frame
// loop touches it.
type asset struct {
	info    source.Info
	first   int // the level that the image starts at
	state   state
	refusal refusal
	err     error        // why it failed
	image   *deviceImage // nil until something has been published
	load    *load        // nil unless one is under way
	history []string
}

// bytes is the size of what has been published.
func (a *asset) bytes() int {
	if a.image == nil {
		return 0
	}
	return a.image.shape.Bytes()
}

// store takes assets through their states.
type store struct {
	app        *common.App
	loader     *source.Loader
	pool       *pool
	workers    *workers
	transfers  *transfers
	sets       *render.MaterialSets
	retirement *render.Retirement
	allowance  time.Duration // of each frame, for publishing
	inspect    bool

	loads       map[*load]bool // every one that has not ended
	waiting     []*load        // for a worker
	deferred    []*asset       // for room
	arrived     []*parcel      // copied, and not yet published
	overlapping bool           // the scene being requested is loading behind another
	frame       uint64
	version     uint64 // advances whenever an asset changes
}

func newStore(r *renderer, o *options) (s *store, err error) {
	s = &store{
		app: r.app, sets: r.sets, retirement: &r.retirement, loads: map[*load]bool{},
		allowance: time.Duration(o.pumpMS * float64(time.Millisecond)), inspect: o.inspect,
		loader: &source.Loader{MaxEdge: r.app.GPU.MaxImageEdge(), Formats: chooseFormats(r.app.GPU, o.rgba8), Host: source.NewHost(o.hostMB << 20)},
		pool:   newPool(r.memory, o.poolMB<<20),
	}
	if s.loader.Cache, err = chaincache.Open(o.cache); err != nil {
		return nil, err
	}
	if s.transfers, err = newTransfers(r.app); err != nil {
		return nil, err
	}
	if s.workers, err = startWorkers(r.app, r.memory, s.loader, o.workers); err != nil {
		return nil, err
	}
	r.app.Defer(s.close)
	return s, nil
}

// close abandons the loads that are under way. The device must be idle.
func (s *store) close() {
	s.workers.stop()
	for l := range s.loads {
		l.image.Unwind()
	}
}

// request returns at once, with a handle that the caller must release.
func (s *store) request(image surveyedImage, first int) *asset {
	a := &asset{info: image.info, first: first}
	if image.err != nil {
		s.fail(a, image.err)
	} else {
		s.admit(a)
	}
	return a
}

// restart gives a failed asset another chance.
func (s *store) restart(a *asset) {
	a.err = nil
	s.admit(a)
}

func (s *store) start(a *asset) {
	l := &load{asset: a, info: a.info, first: a.first, image: &deviceImage{shape: a.info.Shape.From(a.first)}}
	s.pool.charge(l.image)
	s.set(a, unloaded)
	l.ctx, l.cancel = context.WithCancel(s.workers.ctx)
	a.load, s.loads[l] = l, true
	s.waiting = append(s.waiting, l)
	s.dispatch()
}

// dispatch hands the workers as many loads as their queue will take.
func (s *store) dispatch() {
	for len(s.waiting) > 0 && len(s.workers.loads) < cap(s.workers.loads) {
		l := s.waiting[0]
		s.waiting[0], s.waiting = nil, s.waiting[1:]
		s.workers.loads <- l
		s.progress(l, decoding)
	}
}

// progress moves an asset on, unless it has been released since the load began.
func (s *store) progress(l *load, to state) {
	if l.asset.load == l && l.asset.state != to {
		s.set(l.asset, to)
	}
}

// publish shows the levels that a parcel has completed: the base first, if the
// rest were not ready, and then the whole chain.
func (s *store) publish(frame *common.Frame, p *parcel) error {
	l, a := p.load, p.load.asset
	if a.load != l {
		return nil
	}
	s.transfers.receive(frame, p)
	if err := l.image.expose(s.app.Device, p.levels.to); err != nil {
		return err
	}
	a.image = l.image
	s.version++
	s.notePublished(a, p)
	return nil
}

// finish ends a load. Every copy of it has finished, so its image can be let go.
func (s *store) finish(l *load, err error) error {
	if errors.Is(err, vk.ErrorDeviceLost) {
		return err // that is no fault of the picture's
	}
	l.cancel()
	delete(s.loads, l)
	a := l.asset
	if a.load != l {
		s.retire(l.image)
		return nil
	}
	a.load = nil
	if err == nil {
		a.refusal = refusal{}
		s.set(a, ready)
		return nil
	}
	s.retire(l.image)
	a.image = nil
	if outOfMemory(err) {
		a.refusal.note(s.pool.now())
		s.postpone(a, "the device refused")
	} else {
		s.fail(a, err)
	}
	return nil
}

func (s *store) fail(a *asset, err error) {
	a.err = err
	s.set(a, failed)
	log.Printf("failed: %v", err)
}

// release gives an asset up. If it is still loading, the load keeps the image
// until its copies have finished.
func (s *store) release(a *asset) {
	s.report(a)
	if a.load != nil {
		a.load.cancel()
	} else {
		s.retire(a.image)
	}
	a.load, a.image, a.state = nil, nil, unloaded
}

func (s *store) retire(image *deviceImage) {
	if image == nil {
		return
	}
	s.retirement.Later(func() {
		s.sets.TextureDied(image.view) // no set may outlive what it points at
		image.Unwind()
	})
}

func (s *store) set(a *asset, to state) {
	a.state = to
	s.version++
	if s.inspect {
		a.history = append(a.history, fmt.Sprintf("frame %d: %s", s.frame, to))
	}
}
