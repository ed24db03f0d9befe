package harness

import (
	"fmt"
	"maps"
	"strings"
	"testing"
)

// Census is what the census fault counted, from a step's Vulkan calls alone.
// A texture is an image that can be sampled.
type Census struct {
	Frame, Copies, Evicted int         // so far: frames drawn, copies into images, textures destroyed
	Textures, Peak         int64       // bytes that textures take, now and at most
	Memory                 int64       // bytes allocated from the driver
	Shown                  map[int]int // textures that have a view, by width; the 1x1 defaults aside
	Sets, Goroutines       int
	Heap, Resident         int64 // bytes of the host's memory: Go's live objects, and the whole process
}

// Censuses returns those in a step's output. The last of a finished run was
// taken just before the shutdown.
func Censuses(t testing.TB, stdout string) (all []Census) {
	for line := range strings.Lines(stdout) {
		if text, ok := strings.CutPrefix(line, "faults: census "); ok && strings.HasSuffix(text, "\n") {
			all = append(all, decode[Census](t, []byte(text)))
		}
	}
	return all
}

func lastCensus(t testing.TB, stdout string) (c Census) {
	whole := stdout[:strings.LastIndex(stdout, "\n")+1]
	if at := strings.LastIndex(whole, "faults: census "); at >= 0 {
		c = Censuses(t, whole[at:])[0]
	}
	return c
}

// Census is the run's last.
func (r *Result) Census(t testing.TB) Census { return lastCensus(t, r.Stdout) }

// UntilCensus waits until the latest census is what a test wants, and returns it.
func (p *Process) UntilCensus(what string, wanted func(Census) bool) (c Census) {
	p.t.Helper()
	p.Until(what, func() bool {
		c = lastCensus(p.t, p.Stdout())
		return wanted(c)
	})
	return c
}

// UntilResident waits until Census.Shown is exactly this.
func (p *Process) UntilResident(shown map[int]int) Census {
	p.t.Helper()
	return p.UntilCensus(fmt.Sprint("textures of these widths: ", shown), func(c Census) bool { return maps.Equal(c.Shown, shown) })
}

// Stop ends a run with Ctrl-C, and fails the test unless all went well. Its
// picture is of whatever had loaded by then.
func (p *Process) Stop() *Result {
	p.t.Helper()
	p.Interrupt()
	return p.Finish()
}
