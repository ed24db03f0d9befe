package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"vksteps/shaders"
)

// A crowd is a square grid of quads, all in view. Its objects cycle through so
// many pairs of a mesh and a material, and only those that share a pair can be
// instanced. baseline/draw.c builds the same scene.
type crowd struct{ objects, meshes, pairs int }

// crowdEdge is the side of the frame: a few pixels for each of 10,000 objects.
const crowdEdge = 512

func (c crowd) save(materials folder) (path string, err error) {
	m := newModel(materials.files)
	quads := make([]int, c.meshes)
	for i := range quads {
		// Each is a different size, or residency would see that they are the same.
		quads[i] = m.quad(0.45 - 0.2*float32(i)/float32(c.meshes))
	}
	for pair := range c.pairs {
		mesh := pair % c.meshes
		m.mesh(quads[mesh], (mesh+pair/c.meshes)%len(materials.files))
	}
	side := int(math.Ceil(math.Sqrt(float64(c.objects))))
	for i := range c.objects {
		m.nodes.add(fmt.Sprintf(`{"mesh":%d,"translation":[%d.5,-%d.5,0]}`, i%c.pairs, i%side, i/side))
	}
	half := float64(side) / 2
	m.camera = fmt.Sprintf(`{"type":"orthographic","orthographic":{"xmag":%[1]g,"ymag":%[1]g,"znear":1,"zfar":3}}`, half)
	m.nodes.add(fmt.Sprintf(`{"camera":0,"translation":[%g,%g,2]}`, half, -half))
	return m.save(materials.dir)
}

// baselineCrowd returns the baseline's arguments for drawing a crowd.
func (b *bench) baselineCrowd(c crowd, materials folder, frames int) ([]string, error) {
	program, err := shaders.Load("26_tinted")
	if err != nil {
		return nil, err
	}
	vertex, fragment := filepath.Join(b.scratch, "vert.spv"), filepath.Join(b.scratch, "frag.spv")
	args := []string{"draw", vertex, fragment}
	for _, n := range []int{crowdEdge, frames, c.objects, c.meshes, c.pairs} {
		args = append(args, strconv.Itoa(n))
	}
	return slices.Concat(args, materials.files),
		errors.Join(os.WriteFile(vertex, program.Vertex, 0o644), os.WriteFile(fragment, program.Fragment, 0o644))
}

func (b *bench) draw(ctx context.Context) (*table, error) {
	const few = 4
	if b.meshes < b.materials || b.objects < max(b.meshes, few*b.materials) {
		return nil, fmt.Errorf("-meshes must be at least -materials, and -objects at least -meshes and %d times -materials", few)
	}
	frames := byDevice(b, b.frames, 20, 2000)
	materials, err := b.photographs(ctx, set{b.materials, 64}, pngFormat())
	if err != nil {
		return nil, err
	}
	t := newTable(fmt.Sprintf("%d objects over %d materials, all in view; the median of %d frames. The baseline's time is its recording alone. "+
		"Step 42's includes walking the scene, culling, sorting and streaming. Objects with the same mesh and material can be instanced.",
		b.objects, b.materials, frames), "Meshes", "Mesh and material pairs", "Baseline, ms", "Step 42, ms", "Speed")
	for _, c := range []crowd{
		{b.objects, few, few * b.materials},
		{b.objects, b.meshes, b.meshes},
		{b.objects, b.meshes, min(b.objects, b.meshes*b.materials)},
	} {
		path, err := c.save(materials)
		if err != nil {
			return t, err
		}
		args, err := b.baselineCrowd(c, materials, frames)
		if err != nil {
			return t, err
		}
		ours := b.step("42", "-model", path, "-cache", "off", "-frames", strconv.Itoa(frames), "-size", fmt.Sprintf("%dx%[1]d", crowdEdge))
		r, err := b.race(ctx, func(s stats) float64 { return s.Record }, b.baseline(args...), ours.loading(b.materials))
		if err != nil {
			return t, err
		}
		t.add(strconv.Itoa(c.meshes), strconv.Itoa(c.pairs), figure(r[0].Record), figure(r[1].Record), speed(r[1].Record, r[0].Record))
	}
	return t, nil
}
