package main

import (
	"fmt"
	"log"
	"time"

	"vksteps/common"
	"vksteps/common/terminal"
)

// tally is a count of a scene's images.
type tally struct{ shown, failed, pending int }

func (res *resources) tally() (t tally) {
	for _, a := range res.assets {
		if a.image != nil {
			t.shown++
		}
		switch a.state {
		case failed:
			t.failed++
		case unloaded, decoding, uploading:
			t.pending++
		}
	}
	return t
}

// failures is the error that a run ends with if some of its pictures were bad.
func (res *resources) failures() error {
	for _, image := range res.images {
		if err := res.assets[image.key].err; err != nil {
			return fmt.Errorf("%d of %d pictures failed; the first: %w", res.tally().failed, len(res.images), err)
		}
	}
	return nil
}

// progress tells the reader how one scene's loading is going.
type progress struct {
	status terminal.Status
	next   time.Time // when to look again
	done   bool
}

// update reports whether the scene has finished loading. Counting takes a pass
// over the scene, so while the store is busy it is done ten times a second.
func (p *progress) update(app *common.App, res *resources, idle bool) (done bool) {
	if p.done || !idle && time.Now().Before(p.next) {
		return p.done
	}
	t, total := res.tally(), len(res.images)
	p.next, p.done = time.Now().Add(100*time.Millisecond), t.pending == 0
	app.Stats["texture_images"] = float64(t.shown)
	status := ""
	if !p.done {
		status = fmt.Sprintf("loading %d of %d", total-t.pending, total)
	}
	app.SetStatus(status)
	p.status.Set(status)
	if p.done {
		app.Stats["load_ms"] = time.Since(res.began).Seconds() * 1000
		log.Printf("%d of %d images ready in %.0f ms", t.shown, total, app.Stats["load_ms"])
	}
	return p.done
}
