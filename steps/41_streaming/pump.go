package main

import (
	"time"

	"vksteps/common"
)

// parcelsPerBatch bounds the time that a frame spends recording copies.
const parcelsPerBatch = 256

// pump is the frame loop's whole share of loading. It submits what the workers
// have staged and publishes what the device has copied, and waits for neither.
func (s *store) pump(frame *common.Frame) error {
	deadline := time.Now().Add(s.allowance)
	s.frame = frame.Number
	s.pool.Update(s.pool.now())
	s.dispatch()
	if err := s.submit(frame.Hidden); err != nil {
		return err
	}
	err := s.transfers.collect(func(p *parcel) {
		if !p.done {
			s.workers.ring.Release(p.span) // staging is free as soon as it has been read
			s.app.Stats["uploaded_bytes"] += float64(p.span.Size)
		}
		if p.closes || p.done {
			s.arrived = append(s.arrived, p)
		}
	})

	// The clock is read after each one, so the queue drains on any allowance.
	for err == nil && len(s.arrived) > 0 {
		p := s.arrived[0]
		s.arrived[0], s.arrived = nil, s.arrived[1:]
		if p.done {
			err = s.finish(p.load, p.err)
			continue
		}
		err = s.publish(frame, p)
		if !frame.Hidden && time.Now().After(deadline) {
			break
		}
	}
	s.retryDeferred(frame.Hidden)
	return err
}

// submit sends the waiting parcels off as one batch. A hidden frame has nothing
// to draw, so if there are none it sleeps until there is something to do.
func (s *store) submit(hidden bool) error {
	var parcels []*parcel
	if hidden && len(s.loads) > 0 && len(s.workers.parcels) == 0 && len(s.arrived) == 0 {
		if s.transfers.inFlight.Len() > 0 {
			return s.transfers.awaitOldest(2 * time.Millisecond)
		}
		select {
		case p := <-s.workers.parcels:
			parcels = append(parcels, p)
		case <-time.After(50 * time.Millisecond):
		}
	}
	for len(s.workers.parcels) > 0 && len(parcels) < parcelsPerBatch {
		parcels = append(parcels, <-s.workers.parcels)
	}
	if len(parcels) == 0 {
		return nil
	}
	for _, p := range parcels {
		if !p.done {
			s.progress(p.load, uploading)
		}
	}
	return s.transfers.submit(s.workers.staging.handle, parcels)
}
