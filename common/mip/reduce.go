package mip

// parent is a texel of the larger level, and how much of it lies under a texel
// of the smaller one. Only the ratios between areas matter.
type parent struct {
	texel rgba
	area  uint32
}

// reduce fills dst from src, the level before it.
func reduce(dst, src level, kind Kind) {
	even := src.width%2 == 0 && src.height%2 == 0
	var room [9]parent
	for y := range dst.height {
		out := dst.row(y)
		if even {
			kind.halve(out, src.row(2*y), src.row(2*y+1))
			continue
		}
		heights, rows := overlaps(y, src.height)
		for x := range dst.width {
			widths, columns := overlaps(x, src.width)
			for j := range rows {
				in := src.row(2*y + j)[8*x:]
				for i := range columns {
					room[j*columns+i] = parent{rgba(in[4*i:]), widths[i] * heights[j]}
				}
			}
			*(*rgba)(out[4*x:]) = kind.average(room[:rows*columns])
		}
	}
}

// overlaps says how much of texels 2i, 2i+1 and 2i+2, on an axis of the given
// size, lies under texel i of the next level, and how many of them count. When
// 5 texels become 2, each new one covers two and a half: 2:2:1, then 1:2:2.
func overlaps(i, size int) (shares [3]uint32, count int) {
	switch half := size / 2; {
	case size == 1:
		return [3]uint32{1}, 1
	case size%2 == 0:
		return [3]uint32{1, 1}, 2
	default:
		return [3]uint32{uint32(half - i), uint32(half), uint32(i + 1)}, 3
	}
}

// quad returns the first two texels of two rows as four equal parents.
func quad(upper, lower []byte) [4]parent {
	return [4]parent{{rgba(upper), 1}, {rgba(upper[4:]), 1}, {rgba(lower), 1}, {rgba(lower[4:]), 1}}
}

// divide rounds to the nearest whole number, and halves to the even one.
// Always rounding halves up would add an eighth to every level.
func divide(sum, total uint64) uint64 {
	quotient, remainder := sum/total, sum%total
	if 2*remainder+quotient%2 > total {
		quotient++
	}
	return quotient
}
