package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
)

func (b *bench) inputs(ctx context.Context) (*table, error) {
	t := newTable("A step's time is its whole process, drawing one frame, except for the two loads in step 38, which are its load_ms.", "Program", "Input", "ms")
	for _, part := range []func(context.Context, *table) error{b.pictureFormats, b.nodeCounts, b.cookAndReload} {
		if err := part(ctx, t); err != nil {
			return t, err
		}
	}
	return t, nil
}

func formats(ctx context.Context) []format {
	converted := func(create func(image.Rectangle) draw.Image) func(io.Writer, image.Image) error {
		return func(w io.Writer, picture image.Image) error {
			other := create(picture.Bounds())
			draw.Draw(other, other.Bounds(), picture, image.Point{}, draw.Src)
			return png.Encode(w, other)
		}
	}
	// Go has no WebP encoder.
	webp := func(options ...string) func(io.Writer, image.Image) error {
		return func(w io.Writer, picture image.Image) error {
			var input strings.Builder
			if err := png.Encode(&input, picture); err != nil {
				return err
			}
			cmd := exec.CommandContext(ctx, "cwebp", append(options, "-quiet", "-o", "-", "--", "-")...)
			cmd.Stdin, cmd.Stdout = strings.NewReader(input.String()), w
			return cmd.Run()
		}
	}
	return []format{
		pngFormat(),
		{"16-bit PNG", ".16.png", converted(func(r image.Rectangle) draw.Image { return image.NewNRGBA64(r) })},
		{"grey PNG", ".grey.png", converted(func(r image.Rectangle) draw.Image { return image.NewGray(r) })},
		jpegFormat(),
		{"lossy WebP", ".webp", webp("-q", "90")},
		{"lossless WebP", ".lossless.webp", webp("-z", "2")},
		{"BMP", ".bmp", bmp.Encode},
		{"deflated TIFF", ".tiff", func(w io.Writer, picture image.Image) error {
			return tiff.Encode(w, picture, &tiff.Options{Compression: tiff.Deflate})
		}},
	}
}

func (b *bench) pictureFormats(ctx context.Context, t *table) error {
	var names, missing []string
	var trials []trial
	for _, edge := range []int{64, b.pictureEdge} {
		for _, f := range formats(ctx) {
			name := fmt.Sprintf("%s, %dx%[2]d", f.name, edge)
			picture, err := b.photographs(ctx, set{1, edge}, f)
			if errors.Is(err, exec.ErrNotFound) {
				missing = append(missing, name)
				continue
			} else if err != nil {
				return err
			}
			names, trials = append(names, name), append(trials, b.step("23", "-texture", picture.files[0]))
		}
	}
	results, err := b.race(ctx, byWall, trials...)
	for i, r := range results {
		t.add("step 23", names[i], figure(r.wall))
	}
	for _, name := range missing {
		t.add("step 23", name, "not measured: install cwebp")
	}
	return err
}

func (b *bench) nodeCounts(ctx context.Context, t *table) error {
	const materials = 10
	pictures, err := b.photographs(ctx, set{materials, 64}, pngFormat())
	if err != nil {
		return err
	}
	for _, nodes := range []int{100, b.nodes} {
		path, err := crowd{nodes, 1, materials}.save(pictures)
		if err != nil {
			return err
		}
		results, err := b.race(ctx, byWall, b.step("42", "-model", path, "-cache", "off").loading(min(nodes, materials)))
		if err != nil {
			return err
		}
		t.add("step 42", fmt.Sprintf("glTF, %d nodes", nodes), figure(results[0].wall))
	}
	return nil
}

func (b *bench) cookAndReload(ctx context.Context, t *table) error {
	pictures, err := b.photographs(ctx, b.reloadSet, pngFormat())
	if err != nil {
		return err
	}
	name, out := b.reloadSet.describe("PNG"), pictures.dir+"-cooked"
	again := timed(b.program("cook"), "-out", out, pictures.dir)
	afresh := func(ctx context.Context) (stats, error) {
		if err := os.RemoveAll(out); err != nil {
			return stats{}, err
		}
		return again(ctx)
	}
	results, err := b.race(ctx, byWall, afresh, again)
	if err != nil {
		return err
	}
	t.add("cook", name, figure(results[0].wall))
	t.add("cook", name+", up to date", figure(results[1].wall))

	first := b.step("38", "-textures", pictures.dir, "-cache", "off")
	if results, err = b.race(ctx, byLoad, first.loading(b.reloadSet.count), b.reloading(pictures).loading(b.reloadSet.count)); err != nil {
		return err
	}
	t.add("step 38", name+", first load", figure(results[0].Load))
	t.add("step 38", name+", reloaded unchanged with R", figure(results[1].Load))
	return nil
}

// reloading presses R later and later, until that comes after the first load
// has finished. The load_ms of such a run is the reload's.
func (b *bench) reloading(pictures folder) trial {
	frame := 64
	return func(ctx context.Context) (stats, error) {
		for ; frame < 1<<24; frame *= 4 {
			s, err := b.step("38", "-textures", pictures.dir, "-cache", "off", "-press", fmt.Sprint("R@", frame), "-frames", strconv.Itoa(frame+1))(ctx)
			if err != nil || strings.Count(s.output, readyPhrase) == 2 {
				return s, err
			}
		}
		return stats{}, errors.New("step 38 never finished a load and then a reload")
	}
}
