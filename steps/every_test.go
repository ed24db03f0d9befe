// Package steps_test runs the steps as programs. The tests in this file find the
// steps by their folders, and hold for all of them.
package steps_test

import (
	"slices"
	"testing"

	"vksteps/steps/internal/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

func everyStep() []int { return harness.Steps(20, harness.Last) }

func TestEveryStepHeadless(t *testing.T) {
	t.Parallel()
	harness.Each(t, everyStep(), func(t *testing.T, step int) {
		r := harness.Command{Step: step, Args: []string{"-time", "1", "-frames", "4", "-size", "240x150"}}.Run(t)
		r.WantStat(t, "frames", 4)
		r.WantStat(t, "validation_messages", 0)
		if r.Device == "" || !r.Picture.Opaque() {
			t.Errorf("device %q, opaque %v", r.Device, r.Picture.Opaque())
		}
		harness.WantReference(t, harness.Name(step), r.Picture)
	})
}

func TestEveryStepInAWindow(t *testing.T) {
	t.Parallel()
	harness.Each(t, everyStep(), func(t *testing.T, step int) {
		p := harness.Command{Step: step, Args: []string{"-time", "1"}, Display: harness.NewDisplay(t), Trace: true}.Start(t)
		p.UntilDrawn(harness.Width, harness.Height)
		for _, size := range [][2]int{{61, 203}, {240, 150}} {
			p.Resize(size[0], size[1])
			p.UntilDrawn(size[0], size[1])
		}
		p.Key("Escape")
		r := p.Finish()
		if !slices.Contains(r.Trace.Names(), "QueuePresentKHR") {
			t.Error("nothing was presented")
		}
		harness.WantReference(t, harness.Name(step), r.Picture)
	})
}
