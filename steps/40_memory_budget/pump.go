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
	if err := s.submit(frame.Hidden); err != nil {
		return err
	}
	err := s.transfers.collect(func(p *parcel) {
		if !p.Done {
			s.workers.Release(p) // staging is free as soon as it has been read
			s.app.Stats["uploaded_bytes"] += float64(p.Span.Size)
		}
		if p.Closes || p.Done {
			s.arrived = append(s.arrived, p)
		}
	})

	// The clock is read after each one, so the queue drains on any allowance.
	for err == nil && len(s.arrived) > 0 {
		p := s.arrived[0]
		s.arrived[0], s.arrived = nil, s.arrived[1:]
		if p.Done {
			err = s.finish(p.Load, p.Err)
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
	idle, copying := hidden && len(s.loads) > 0 && len(s.arrived) == 0, s.transfers.inFlight.Len() > 0
	var patience time.Duration
	if idle && !copying {
		patience = 50 * time.Millisecond
	}
	parcels := s.workers.Take(parcelsPerBatch, patience)
	for _, p := range parcels {
		if a := p.Load.Asset; a.load == p.Load && a.state == decoding && !p.Done {
			s.set(a, uploading)
		}
	}
	switch {
	case len(parcels) > 0:
		return s.transfers.submit(s.staging, parcels)
	case idle && copying:
		return s.transfers.awaitOldest(2 * time.Millisecond)
	}
	return nil
}
