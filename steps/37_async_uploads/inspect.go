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
			s.frame, p.levels.from, p.levels.to-1, p.point))
	}
}

// report prints what -inspect knows about an asset, as it is released.
func (s *store) report(a *asset) {
	if !s.inspect {
		return
	}
	log.Printf("%s (%v)", a.info.Image.Name, a.info.Recipe)
	if a.image != nil {
		shape := a.image.shape
		log.Printf("  %v\n  level        size   rows  row bytes      pitch     offset", shape)
		for level := range shape.Levels {
			// Vulkan lets rows be packed, so a row's pitch is just its bytes.
			f := shape.Level(level)
			log.Printf("  %5d %11s %6d %10d %10d %10d", level, fmt.Sprintf("%dx%d", f.Width, f.Height), f.Rows, f.RowBytes, f.RowBytes, f.Offset)
		}
	}
	for _, event := range a.history {
		log.Print("  ", event)
	}
	log.Printf("  last use: frame %d, so it retires at frame %d", s.frame, s.frame+common.FramesInFlight+1)
}
