package scene

import "github.com/go-gl/mathgl/mgl32"

// Local returns the transform from the node's space to its parent's: scale,
// then rotate, then translate.
func (n *Node) Local() (m mgl32.Mat4) {
	n.local(&m)
	return m
}

// The functions below run for every node in every frame. mathgl passes its
// 64-byte matrices by value and cannot know that their last row is 0 0 0 1,
// which makes it several times slower here, so these are written out. The
// tests hold them to mathgl's answers.

// local sets m to Translate3D * Rotation.Mat4 * Scale3D.
func (n *Node) local(m *mgl32.Mat4) {
	if n.Matrix != nil {
		*m = *n.Matrix
		return
	}
	x, y, z, w := n.Rotation.V[0], n.Rotation.V[1], n.Rotation.V[2], n.Rotation.W
	x2, y2, z2 := x+x, y+y, z+z
	s, t := &n.Scale, &n.Translation
	m[0], m[1], m[2], m[3] = (1-y*y2-z*z2)*s[0], (x*y2+w*z2)*s[0], (x*z2-w*y2)*s[0], 0
	m[4], m[5], m[6], m[7] = (x*y2-w*z2)*s[1], (1-x*x2-z*z2)*s[1], (y*z2+w*x2)*s[1], 0
	m[8], m[9], m[10], m[11] = (x*z2+w*y2)*s[2], (y*z2-w*x2)*s[2], (1-x*x2-y*y2)*s[2], 0
	m[12], m[13], m[14], m[15] = t[0], t[1], t[2], 1
}

// premultiply sets m to p * m. Both must be affine.
func premultiply(p, m *mgl32.Mat4) {
	for column := 0; column <= 12; column += 4 {
		x, y, z := m[column], m[column+1], m[column+2]
		m[column] = p[0]*x + p[4]*y + p[8]*z
		m[column+1] = p[1]*x + p[5]*y + p[9]*z
		m[column+2] = p[2]*x + p[6]*y + p[10]*z
	}
	m[12] += p[12]
	m[13] += p[13]
	m[14] += p[14]
}

// mirrors reports whether the determinant of an affine m is negative.
func mirrors(m *mgl32.Mat4) bool {
	return m[0]*(m[5]*m[10]-m[6]*m[9])+m[1]*(m[6]*m[8]-m[4]*m[10])+m[2]*(m[4]*m[9]-m[5]*m[8]) < 0
}
