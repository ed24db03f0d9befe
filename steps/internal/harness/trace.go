package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
)

// Call is one call through vk.Table, as the step saw it: with faults applied.
type Call struct {
	Name    string // without the vk prefix
	Args    []json.RawMessage
	Results []json.RawMessage // all but the error; mapped memory is null
	Error   string
}

// Trace is a run's calls, in the order in which they returned; a call that
// destroys or frees is listed as it begins.
type Trace []Call

func parseTrace(t testing.TB, text []byte) (trace Trace) {
	for line := range bytes.Lines(text) {
		if !bytes.HasSuffix(line, []byte("\n")) {
			break // still being written
		}
		var c Call
		must(t, json.Unmarshal(line, &c))
		trace = append(trace, c)
	}
	return trace
}

// Arg decodes an argument, as in Arg[vk.ImageCreateInfo](t, call, 1). The links
// of a Next chain come back nil; to see them, decode into a struct of your own.
func Arg[T any](t testing.TB, c Call, i int) T {
	t.Helper()
	return decode[T](t, c.Args[i])
}

// Out decodes a call's first result.
func Out[T any](t testing.TB, c Call) T {
	t.Helper()
	return decode[T](t, c.Results[0])
}

func decode[T any](t testing.TB, text []byte) (value T) {
	t.Helper()
	err := json.Unmarshal(text, &value)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); !ok || !strings.HasSuffix(mismatch.Field, "Next") {
		must(t, err)
	}
	return value
}

// Named returns the calls that have one of these names.
func (tr Trace) Named(names ...string) Trace {
	return slices.DeleteFunc(slices.Clone(tr), func(c Call) bool { return !slices.Contains(names, c.Name) })
}

// Count is the number of calls that have one of these names.
func (tr Trace) Count(names ...string) int { return len(tr.Named(names...)) }

// Names lists the calls' names.
func (tr Trace) Names() (names []string) {
	for _, c := range tr {
		names = append(names, c.Name)
	}
	return names
}

// Split cuts the trace after each call with this name. Split at CmdEndRendering,
// part 0 is start-up and the first frame, and the last part is the shutdown.
func (tr Trace) Split(name string) (parts []Trace) {
	start := 0
	for i, c := range tr {
		if c.Name == name {
			parts, start = append(parts, tr[start:i+1]), i+1
		}
	}
	return append(parts, tr[start:])
}

// Leaks returns an error unless everything that was made was destroyed, once.
// Command buffers and descriptor sets go with their pools, and the surface is
// GLFW's to make.
func (tr Trace) Leaks() error {
	live := map[string]int{}
	for _, c := range tr {
		switch {
		case c.Error != "" || c.Name == "DestroySurfaceKHR":
		case c.Name == "AllocateMemory":
			live["Memory"]++
		case strings.HasPrefix(c.Name, "Create") && strings.HasSuffix(c.Name, "Pipelines"):
			live["Pipeline"] += 1 + bytes.Count(c.Results[0], []byte(","))
		case strings.HasPrefix(c.Name, "Create"):
			live[strings.TrimPrefix(c.Name, "Create")]++
		case c.Name == "FreeMemory" || strings.HasPrefix(c.Name, "Destroy"):
			if string(c.Args[len(c.Args)-1]) != "0" { // destroying a null handle does nothing
				live[strings.TrimPrefix(strings.TrimPrefix(c.Name, "Destroy"), "Free")]--
			}
		}
	}
	maps.DeleteFunc(live, func(_ string, n int) bool { return n == 0 })
	if len(live) > 0 {
		return fmt.Errorf("made and not destroyed: %v", live)
	}
	return nil
}
