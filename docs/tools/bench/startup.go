package main

import (
	"context"
	"debug/buildinfo"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
)

// startup times whole processes, since that is all that vkcube allows.
func (b *bench) startup(ctx context.Context) (*table, error) {
	const size = "500x500" // vkcube's
	note := "From a process's start to its exit, having drawn one frame of its own scene at " + size + ", with the driver's shader cache warm." +
		" The baseline only opens the device and closes it."
	headings := []string{"Step", "Baseline, ms", "Headless, ms"}
	windowed := b.windowed && hasWindows(b.program(b.steps[0]))
	_, noCube := exec.LookPath("vkcube")
	switch {
	case !windowed:
		note += " Windows need a display, both to build and to run."
	case noCube != nil:
		headings = append(headings, "Windowed, ms")
		note += " Install vulkan-tools to compare with vkcube."
	default:
		headings = append(headings, "Windowed, ms", "vkcube, ms", "Speed")
	}
	t := newTable(note, headings...)
	for _, step := range b.steps {
		command := b.stepCommand(step, "-size", size)
		if step >= "37" { // stay out of the user's own cache
			command = append(command, "-cache", filepath.Join(b.scratch, "cache"))
		}
		trials := []trial{b.baseline("device"), timed(append(slices.Clip(command), "-headless")...)}
		if windowed {
			trials = append(trials, inWindow(command))
		}
		if windowed && noCube == nil {
			trials = append(trials, timed("vkcube", "--c", "1", "--gpu_number", strconv.Itoa(b.gpu.DeviceIndex)))
		}
		for _, warmUp := range trials {
			if _, err := warmUp(ctx); err != nil {
				return t, fmt.Errorf("step %s: %w", step, err)
			}
		}
		results, err := b.race(ctx, byWall, trials...)
		if err != nil {
			return t, fmt.Errorf("step %s: %w", step, err)
		}
		row := []string{step}
		for _, r := range results {
			row = append(row, figure(r.wall))
		}
		if len(results) == 4 {
			row = append(row, speed(results[2].wall, results[3].wall))
		}
		t.add(row...)
	}
	return t, nil
}

// hasWindows is false of a step that -build made with no display.
func hasWindows(program string) bool {
	info, err := buildinfo.ReadFile(program)
	return err == nil && !slices.Contains(info.Settings, debug.BuildSetting{Key: "-tags", Value: "nowindow"})
}

// inWindow fails if the step could not open one, and drew to a picture instead.
func inWindow(command []string) trial {
	return func(ctx context.Context) (stats, error) {
		s, err := execute(ctx, command...)
		if err == nil && strings.Contains(s.output, "no window") {
			err = errors.New("the display is set but gave no window: mend it, or unset DISPLAY and WAYLAND_DISPLAY")
		}
		return s, err
	}
}
