package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Draw is one render object at one place in the world.
type Draw struct {
	Object ObjectID
	World  mgl32.Mat4
	// Mirrored is set when World turns the object inside out, as a negative
	// scale does. Its front faces then wind clockwise.
	Mirrored bool
}

// level is a row of siblings that wait to be visited.
type level struct {
	siblings []NodeID
	parent   mgl32.Mat4 // their parent's world transform
	nested   bool       // false for the roots, which have no parent
}

// AppendDraws appends a draw for every object on every visible node, parents
// before children and siblings in order. The scene must be valid. Pass last
// frame's result, cut to length zero, and nothing is allocated.
//
// It keeps its own stack, because a model may nest its nodes a hundred
// thousand deep.
func (s *Scene) AppendDraws(dst []Draw) []Draw {
	stack := s.stack[:0]
	row := level{siblings: s.Roots}
	for {
		for len(row.siblings) == 0 {
			if len(stack) == 0 {
				s.stack = stack
				return dst
			}
			row, stack = stack[len(stack)-1], stack[:len(stack)-1]
		}
		node := &s.Nodes[row.siblings[0]]
		row.siblings = row.siblings[1:]
		if node.Hidden {
			continue
		}

		// The matrix is built where the node's first draw will live, which
		// saves copying it there.
		dst = slices.Grow(dst, 1)
		draw := &dst[:len(dst)+1][len(dst)]
		node.local(&draw.World)
		if row.nested {
			premultiply(&row.parent, &draw.World)
		}
		draw.Mirrored = mirrors(&draw.World)
		for i, object := range node.Objects {
			if i == 0 {
				dst = dst[:len(dst)+1]
			} else {
				dst = append(dst, *draw)
			}
			dst[len(dst)-1].Object = object
		}

		if len(node.Children) > 0 {
			if len(row.siblings) > 0 {
				stack = append(stack, row)
			}
			row.siblings, row.nested = node.Children, true
			row.parent = draw.World
		}
	}
}

// Bounds returns the box around the draws, in world space.
func (a *Assets) Bounds(draws []Draw) Box {
	bounds := EmptyBox()
	for i := range draws {
		mesh := &a.Meshes[a.Objects[draws[i].Object].Mesh]
		bounds = bounds.Union(mesh.Bounds.Transformed(draws[i].World))
	}
	return bounds
}
