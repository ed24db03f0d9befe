package main

import (
	"errors"
	"fmt"
	"log"
	"time"

	"vksteps/common"
	"vksteps/common/vk"
)

// A device that is lost this many times running, and never lasts this long in
// between, is not going to get better.
const (
	maxLosses   = 4
	healthyLife = time.Minute
)

// survive calls run again, on a new device, each time it loses one.
func survive(app *common.App, run func() error) error {
	born, losses := time.Now(), 0
	err := run()
	for errors.Is(err, vk.ErrorDeviceLost) {
		app.Stats["device_losses"]++
		if time.Since(born) > healthyLife {
			losses = 0
		}
		if losses++; losses == maxLosses {
			return fmt.Errorf("giving up, as the device was lost %d times running: %w", losses, err)
		}
		log.Printf("rebuilding after %v", err)

		// Every handle belongs to the cleanup stack, so none outlives this call.
		born = time.Now()
		if err = app.ReplaceDevice(); err == nil {
			err = run()
		}
	}
	return err
}

// run shows the scene for the life of one device. All that it takes from an
// earlier one is free of Vulkan: the survey, and what the keys had chosen.
func (v *viewer) run(o *options) error {
	r, err := newRenderer(v.app, o)
	if err != nil {
		return err
	}
	if old := v.renderer; old != nil {
		r.mipsOff, r.tint, r.showMeter = old.mipsOff, old.tint, old.showMeter
	}
	v.renderer = r
	v.app.Defer(v.close)

	if s := v.retained; s == nil {
		v.retained = newSurvey(o.subject, r.store.loader)
	} else {
		s.began = time.Now()
		s.images = r.store.loader.Survey(s.stage.Scene, s.plan.Materials, channels()) // another device may want other formats
		s.stage.Draws = s.stage.Scene.AppendDraws(s.stage.Draws[:0])                  // and a picture may have changed shape
	}
	if err := v.show(v.retained); err != nil {
		return err
	}
	if v.opening != nil || v.interrupted {
		v.open(v.asked)
	}
	v.app.BeforeDraw(v.update)
	if err := v.app.Run(v.draw); err != nil {
		return err
	}
	return v.live.failures()
}
