package common

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
)

// Input is what the user did since the previous frame.
type Input struct {
	Drag    mgl32.Vec2 // with the left button held, in window heights; Y points down
	Scroll  float32    // in notches; positive is away from the user
	Dropped string     // the path of a file dropped on the window
	keys    []rune
}

// Pressed reports whether a key went down. Name it by its capital letter, its
// digit, or ' '.
func (in *Input) Pressed(key rune) bool { return slices.Contains(in.keys, key) }

func (in *Input) clear() { *in = Input{keys: in.keys[:0]} }

// presses are the keys that -press scripts, for runs with no keyboard.
type presses []press

type press struct {
	key   rune
	frame int
}

func (p *presses) parse(text string) error {
	for item := range strings.SplitSeq(text, ",") {
		name, when, timed := strings.Cut(strings.ToUpper(item), "@")
		if !timed {
			when = "0"
		}
		key := []rune(strings.Replace(name, "SPACE", " ", 1))
		frame, err := strconv.ParseUint(when, 10, 31)
		if err != nil || len(key) != 1 {
			return errors.New("want keys separated by commas, each a letter, a digit or space, with an optional @frame")
		}
		*p = append(*p, press{key[0], int(frame)})
	}
	return nil
}

// deliver adds the keys that are due by a frame to the input, once.
func (p *presses) deliver(frame int, in *Input) {
	*p = slices.DeleteFunc(*p, func(k press) bool {
		if k.frame <= frame {
			in.keys = append(in.keys, k.key)
		}
		return k.frame <= frame
	})
}

func (p *presses) lastFrame() (last int) {
	for _, k := range *p {
		last = max(last, k.frame)
	}
	return last
}
