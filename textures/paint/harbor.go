package paint

import "math"

// Harbor paints the course's emblem, a lighthouse at sunset. The canvas is
// 512 units wide and up to 512 tall; everything of interest lies above 420.
func Harbor(c Canvas) {
	const horizon = 300
	dice := Dice{Seed: 7}
	c.Rect(Fade(0, horizon, Night.Mix(Ocean, 0.35), Plum, Rose, Coral.Mix(Amber, 0.25), Amber.Mix(Sand, 0.4)), 0, 0, 512, horizon)
	for range 90 {
		x, y := dice.Between(0, 512), dice.Between(0, 130)
		c.Disc(Cream.Alpha(0.9-y/160), x, y, dice.Between(0.4, 1.2))
	}
	c.At(150, 262, 46).Sun(Cream.Mix(Amber, 0.15))
	c.At(66, 208, 44).Cloud(Coral.Mix(Sand, 0.55))
	c.At(272, 238, 34).Cloud(Amber.Mix(Cream, 0.45))
	c.Ridge(Rose.Mix(Coral, 0.4), horizon, func(x float64) float64 {
		return horizon - Smooth(170, 330, x)*(42+26*Crags(3, x/34)) - Smooth(110, 10, x)*(26+16*Crags(5, x/26))
	})
	c.Ridge(Plum.Mix(Rose, 0.35), horizon, func(x float64) float64 {
		return horizon - Smooth(215, 340, x)*(20+14*Crags(8, x/26)) - Smooth(70, 0, x)*12
	})
	c.At(236, 176, 13).Bird(Night)
	c.At(268, 192, 9).Bird(Night)
	c.At(212, 196, 7).Bird(Night)

	c.Rect(Fade(horizon, 440, Teal.Mix(Sky, 0.3), Teal.Mix(Ocean, 0.45), Ocean.Mix(Night, 0.3)), 0, horizon, 512, 512-horizon)
	for range 170 {
		y := dice.Between(horizon+2, 512)
		c.Rect(Sky.Alpha(0.35), dice.Between(-10, 512), y, dice.Between(4, 8+(y-horizon)/5), 1)
	}
	for i := range 15 {
		row := float64(i)
		x, y, half := 150+dice.Between(-1, 1)*(3+row), horizon+3+row*4+row*row*0.24, 46-row*2.2+dice.Between(-7, 7)
		c.Lens(Cream.Mix(Amber, row/11), 2.4+row/7, x-half, y, x+half, y)
	}
	c.Lens(Night.Alpha(0.3), 7, 196, 374, 282, 374)
	c.At(238, 370, 78).Boat(Night, Cream, Coral)
	headland(c)
}

func headland(c Canvas) {
	c.Polygon(Cream.Alpha(0.2), 404, 141, 512, 112, 512, 170)

	c.At(404, 312, 206).Lighthouse()
	c.Polygon(Night, 262, 512, 284, 420, 308, 398, 320, 362, 338, 346, 348, 316, 372, 308, 450, 306, 512, 290, 512, 512)
	c.Polygon(Plum.Mix(Night, 0.3), 284, 420, 308, 398, 320, 362, 338, 346, 348, 316, 372, 314, 362, 356, 340, 378, 332, 416)
	c.Polygon(Plum.Mix(Night, 0.65), 392, 316, 430, 316, 408, 352, 398, 398, 366, 420, 380, 364)
	c.Polygon(Leaf.Mix(Teal, 0.4), 343, 321, 348, 313, 372, 306, 450, 304, 512, 288, 512, 304, 456, 318, 376, 317)
	for i, height := range []float64{44, 66, 52} {
		c.At(452+float64(i)*20, 306-float64(i)*4, height).Pine(Night.Mix(Teal, 0.3-0.1*math.Abs(float64(i-1))))
	}
}
