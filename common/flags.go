package common

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"vksteps/common/vk"
)

// options are the flags that every step takes. docs/flags.md describes them.
type options struct {
	headless   bool
	size       vk.Extent2D
	frames     int      // 0: until the window is closed
	time       *float64 // nil: the clock runs
	screenshot string
	validate   *bool // nil: if the layer is installed
	device     string
	stats      string
	presses    presses

	temporaryPicture bool // no window and no file were asked for, so make one up
}

func parseFlags() (*options, error) {
	o := &options{size: vk.Extent2D{Width: 960, Height: 600}}
	flag.BoolVar(&o.headless, "headless", false, "draw without a window")
	flag.Func("size", "window or picture size, as `WxH` (default 960x600)", o.setSize)
	flag.Func("frames", "stop after `N` frames", o.setFrames)
	flag.Func("time", "freeze the animation clock at `S` seconds", o.setTime)
	flag.StringVar(&o.screenshot, "screenshot", "", "write the last frame to this PNG `file`")
	flag.BoolFunc("validate", "require the validation layer; -validate=false turns it off (default: on if installed)", o.setValidate)
	flag.StringVar(&o.device, "device", "", "pick a device by index or part of its `name`")
	flag.StringVar(&o.stats, "stats", "", "write statistics to this JSON `file`")
	flag.Func("press", "press `keys` at given frames, as in M,T@30,space@60", o.presses.parse)
	flag.Parse()
	if flag.NArg() > 0 {
		return nil, UsageError(fmt.Sprintf("unexpected argument %q", flag.Arg(0)))
	}
	return o, cmp.Or(checkOutput("screenshot", o.screenshot), checkOutput("stats", o.stats))
}

// checkOutput finds a mistyped folder before the run rather than after it, and
// keeps an output from replacing a file that another flag names.
func checkOutput(output, path string) (err error) {
	if _, err := os.Stat(filepath.Dir(path)); path != "" && err != nil {
		return fmt.Errorf("-%s %s: %w; make the folder, or choose another", output, path, errors.Unwrap(err))
	}
	written, _ := os.Stat(path) // nil, and the same as nothing, if there is no such file
	flag.Visit(func(f *flag.Flag) {
		if named, _ := os.Stat(f.Value.String()); f.Name != output && os.SameFile(written, named) {
			err = UsageError(fmt.Sprintf("-%s would replace %s, which -%s names: choose another file", output, path, f.Name))
		}
	})
	return err
}

func (o *options) setSize(text string) error {
	w, h, _ := strings.Cut(strings.ToLower(text), "x")
	width, errW := strconv.ParseUint(w, 10, 15)
	height, errH := strconv.ParseUint(h, 10, 15)
	if errW != nil || errH != nil || width == 0 || height == 0 {
		return errors.New("want a width and a height from 1 to 32767, such as 800x600")
	}
	o.size = vk.Extent2D{Width: uint32(width), Height: uint32(height)}
	return nil
}

func (o *options) setFrames(text string) (err error) {
	if o.frames, err = strconv.Atoi(text); err != nil || o.frames < 1 {
		return errors.New("want a whole number, 1 or more")
	}
	return nil
}

func (o *options) setTime(text string) error {
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(seconds) || seconds < 0 || seconds > 1e9 {
		return errors.New("want a number of seconds, from 0 to 1e9")
	}
	o.time = &seconds
	return nil
}

func (o *options) setValidate(text string) error {
	on, err := strconv.ParseBool(text)
	o.validate = &on
	return err
}
