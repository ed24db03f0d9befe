package paint

import "math"

// Mood is a landscape's time of day.
type Mood uint8

// The moods.
const (
	Sunset Mood = iota
	Noon
	Midnight
	Desert
	Dawn
	Aurora
	Meadow
	MoodCount = iota
)

// scheme is a mood's colours: the sky from the top down, and the land from the
// far distance to the foreground.
type scheme struct {
	zenith, middle, horizon, sun, far, near Color
	stars                                   bool
}

func (m Mood) scheme() scheme {
	return [MoodCount]scheme{
		Sunset:   {Plum, Rose.Mix(Coral, 0.5), Amber, Cream, Rose, Night, false},
		Noon:     {Ocean.Mix(Sky, 0.35), Sky, Cream, White, Sky.Mix(Ocean, 0.4), Ocean.Mix(Night, 0.6), false},
		Midnight: {Night, Ocean.Mix(Plum, 0.4), Rose.Mix(Sand, 0.3), Cream, Plum.Mix(Ocean, 0.3), Night.Mix(Black, 0.3), true},
		Desert:   {Teal, Sky.Mix(Teal, 0.3), Sand, Cream, Amber.Mix(Coral, 0.25), Rose.Mix(Night, 0.5), false},
		Dawn:     {Rose.Mix(Sand, 0.35), Coral.Mix(Sand, 0.7), Cream, Coral, Sky.Mix(Plum, 0.35), Plum.Mix(Night, 0.5), false},
		Aurora:   {Night, Teal.Mix(Ocean, 0.5), Leaf.Mix(Sand, 0.5), Sand, Teal.Mix(Ocean, 0.3), Night, true},
		Meadow:   {Coral.Mix(Amber, 0.6), Amber.Mix(Sand, 0.4), Cream, White, Leaf.Mix(Sand, 0.3), Teal.Mix(Night, 0.65), false},
	}[m%MoodCount]
}

// Terrain is what a landscape has in its foreground.
type Terrain uint8

// The terrains.
const (
	Forest Terrain = iota
	Lake
	Fields
	Coast
	TerrainCount = iota
)

// Landscape is a view that is invented from a seed.
type Landscape struct {
	Mood    Mood
	Terrain Terrain
	Seed    int
}

// NthLandscape deals landscapes so that neighbours differ in mood and terrain.
func NthLandscape(n int) Landscape {
	return Landscape{Mood(n % MoodCount), Terrain((n + n/8) % TerrainCount), n}
}

// Horizon is where a landscape's sky and mountains end, in its units.
const Horizon = 340

// view is a landscape in the middle of being painted.
type view struct {
	Canvas
	scheme
	dice        Dice
	width, sunX float64
}

// Paint fills a canvas that is 512 units tall and as wide as given.
func (l Landscape) Paint(c Canvas, width float64) {
	v := l.distance(c, width)
	switch l.Terrain {
	case Forest:
		v.forest()
	case Fields:
		v.fields()
	case Lake:
		v.water()
		v.At(v.dice.Between(0.25, 0.75)*width, 440, v.dice.Between(120, 160)).Boat(v.near, Cream, Coral)
	case Coast:
		v.water()
		v.island()
	}
}

// PaintDistance paints only what lies above the Horizon.
func (l Landscape) PaintDistance(c Canvas, width float64) { l.distance(c, width) }

func (l Landscape) distance(c Canvas, width float64) *view {
	v := &view{Canvas: c, scheme: l.Mood.scheme(), dice: Dice{Seed: l.Seed}, width: width}
	v.sky()
	for layer, foot := range [...]float64{262, 308} {
		depth, seed := float64(layer), 8*l.Seed+layer
		top := v.far.Mix(v.horizon, 0.3-0.3*depth).Mix(v.near, 0.15*depth)
		v.Ridge(Fade(foot-60, Horizon+30, top, top.Mix(v.horizon, 0.55)), Horizon, func(x float64) float64 {
			return foot + (66-34*depth)*Crags(seed, x/(84-20*depth))
		})
	}
	return v
}

func (v *view) sky() {
	d := &v.dice
	v.Rect(Fade(0, 290, v.zenith, v.middle, v.horizon), 0, 0, v.width, 512)
	v.sunX = v.width/2 + d.Between(-150, 150)
	if v.stars {
		for range int(v.width / 4) {
			v.Disc(Cream.Alpha(d.Between(0.3, 1)), d.Between(0, v.width), d.Between(0, 220), d.Between(0.5, 1.4))
		}
	}
	v.At(v.sunX, d.Between(130, 200), d.Between(28, 46)).Sun(v.sun)
	if v.stars {
		return
	}
	for x := 0.0; x < v.width; x += 256 {
		v.At(x+d.Between(30, 220), d.Between(70, 190), d.Between(32, 60)).Cloud(v.middle.Mix(Cream, 0.65))
	}
	x, y := v.width/2+d.Between(-190, 130), d.Between(60, 150)
	for i := range 3 {
		v.At(x+float64(i)*28, y+d.Between(-18, 18), d.Between(7, 13)).Bird(v.near)
	}
}

// hill returns the skyline of a rounded hill at about the given height.
func (v *view) hill(height float64) func(x float64) float64 {
	phase, length, rise := v.dice.Between(0, 7), v.dice.Between(75, 130), v.dice.Between(12, 24)
	return func(x float64) float64 { return height + rise*math.Sin(phase+x/length) }
}

func (v *view) forest() {
	v.Rect(v.far.Mix(v.horizon, 0.35), 0, Horizon, v.width, 512-Horizon)
	for layer := range 3 {
		depth := float64(layer)
		color, skyline := v.far.Mix(v.near, 0.4+0.3*depth), v.hill(352+58*depth)
		v.Ridge(Fade(350+58*depth, 560+58*depth, color, color.Mix(v.horizon, 0.5-0.25*depth)), 512, skyline)
		for x := 0.0; x < v.width; x += v.dice.Between(7, 24) * (1 + 1.7*depth) {
			v.At(x, skyline(x), v.dice.Between(20, 36)*(1+1.3*depth)).Pine(color)
		}
	}
}

// fields are hills planted in rows, each plant a texel or two wide: detail that
// only the largest mip levels hold.
func (v *view) fields() {
	v.Rect(v.far.Mix(v.horizon, 0.35), 0, Horizon, v.width, 512-Horizon)
	for layer := range 3 {
		depth := float64(layer)
		color, skyline := v.far.Mix(v.near, 0.25+0.3*depth), v.hill(346+52*depth)
		v.Ridge(color, 512, skyline)
		for x := 0.0; x < v.width; x += 7 + 3*depth {
			for row := 1.0; row < 6; row++ {
				v.Disc(color.Mix(v.horizon, 0.5-0.07*row), x+row*(2+depth), skyline(x)+row*(7+2*depth), 1+0.4*depth)
			}
		}
		x := v.dice.Between(0.1, 0.8) * v.width
		for i := range 3 {
			x, height := x+float64(i)*(13+8*depth), v.dice.Between(36, 52)*(1+0.6*depth)
			v.Lens(color.Mix(v.near, 0.6), height/3.6, x, skyline(x)+5, x, skyline(x)-height)
		}
	}
}

func (v *view) water() {
	d := &v.dice
	v.Rect(Fade(Horizon, 512, Teal.Mix(Sky, 0.35).Mix(v.zenith, 0.3), Ocean.Mix(v.near, 0.45)), 0, Horizon, v.width, 512-Horizon)
	for range int(v.width / 3) {
		v.Rect(Cream.Alpha(0.3), d.Between(-10, v.width), d.Between(Horizon, 512), d.Between(4, 30), 1)
	}
	for i := range 12 {
		row := float64(i)
		x, y, half := v.sunX+d.Between(-10, 10), Horizon+5+row*(5+row*0.5), d.Between(34, 50)-row*2.4
		v.Lens(v.sun, 2.5+row/6, x-half, y, x+half, y)
	}
}

// island stands a lighthouse on the side away from the sun.
func (v *view) island() {
	x := v.width/2 + math.Copysign(v.dice.Between(70, 140), v.width/2-v.sunX)
	rock := v.At(x, 392, v.dice.Between(190, 240))
	rock.Lighthouse()
	rock.Polygon(v.near, -0.52, 0.24, -0.38, 0.12, -0.28, 0.1, -0.2, -0.01, 0.22, -0.02, 0.32, 0.08, 0.42, 0.11, 0.56, 0.24)
	rock.Polygon(v.near.Mix(v.far, 0.35), -0.52, 0.24, -0.38, 0.12, -0.28, 0.1, -0.2, -0.01, -0.06, 0, -0.16, 0.14, -0.3, 0.24)
	rock.Lens(Cream.Alpha(0.7), 0.02, -0.66, 0.24, 0.68, 0.24)
}
