package main

import (
	"fmt"
	"log"

	"vksteps/common"
)

// notePublished adds a parcel's journey to an asset's history.
func (s *store) notePublished(a *asset, p *parcel) {
	if s.inspect {
		a.history = append(a.history, fmt.Sprintf("frame %d: levels %d to %d published: UNDEFINED > TRANSFER_DST > SHADER_READ_ONLY by timeline value %d",
			s.frame, p.From, p.To-1, p.Point))
	}
}

// report prints what -inspect knows about an asset, as it is released.
func (s *store) report(a *asset) {
	if !s.inspect {
		return
	}
	log.Printf("%s (%v)", a.info.Image.Name, a.info.Recipe)
	if a.image != nil {
		log.Print(a.image.shape.Table())
	}
	for _, event := range a.history {
		log.Print("  ", event)
	}
	log.Printf("  last use: frame %d, so it retires at frame %d", s.frame, s.frame+common.FramesInFlight+1)
}
