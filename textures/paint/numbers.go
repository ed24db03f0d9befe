package paint

import "math"

// Clamp limits v to the range 0 to 1.
func Clamp(v float64) float64 {
	if v < 0 {
		return 0
	}
	if v > 1 {
		return 1
	}
	return v
}

// Fraction is what is left of v above the whole number below it.
func Fraction(v float64) float64 { return v - math.Floor(v) }

// Smooth eases from 0 at from to 1 at to, like GLSL's smoothstep.
func Smooth(from, to, v float64) float64 {
	t := Clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}

// Hash scatters a pair of integers over the range 0 to 1, the same way on
// every machine.
func Hash(a, b int) float64 {
	h := uint64(a+1)*0x9E3779B97F4A7C15 ^ uint64(b+1)*0xC2B2AE3D27D4EB4F
	h = (h ^ h>>32) * 0xD6E8FEB86659FD93
	h = (h ^ h>>32) * 0xD6E8FEB86659FD93
	return float64(h>>40) / (1 << 24)
}

// Dice deals a repeatable series of random numbers.
type Dice struct {
	Seed   int
	thrown int
}

// Between returns the next number, from low up to high.
func (d *Dice) Between(low, high float64) float64 {
	d.thrown++
	return low + (high-low)*Hash(d.Seed, d.thrown)
}

// Pick returns one of the colours.
func (d *Dice) Pick(colors ...Color) Color { return colors[int(d.Between(0, float64(len(colors))))] }

// Crags is a jagged line between -1 and 1 that turns about once a unit.
func Crags(seed int, x float64) float64 {
	sum, weight := 0.0, 0.6
	for octave := range 4 {
		cell := math.Floor(x)
		from, to := Hash(4*seed+octave, int(cell)), Hash(4*seed+octave, int(cell)+1)
		sum += weight * (2*(from+(to-from)*(x-cell)) - 1)
		x, weight = x*2.3+0.4, weight*0.4
	}
	return sum
}
