package mip

// parent is a texel of the larger level, and how much of it lies under a texel
// of the smaller one. Only the ratios between areas matter.
type parent struct {
	texel rgba
	area  uint32
}

// reduce fills dst from src, the level before it.
func reduce(dst, src level, kind Kind) {
	for y := range dst.height {
		if src.width%2 == 0 && src.height%2 == 0 {
			kind.halve(dst.row(y), src.row(2*y), src.row(2*y+1))
		} else {
			reduceRow(dst.row(y), y, src, kind)
		}
	}
}

// reduceRow makes row y of the level after src, whatever src's size. Each
// texel has up to three parents across and three down.
func reduceRow(dst []byte, y int, src level, kind Kind) {
	var room [9]parent
	rows, columns := span(src.height), span(src.width)
	for x := range len(dst) / 4 {
		for j := range rows {
			in, height := src.row(2*y + j)[8*x:], share(y, j, src.height)
			for i := range columns {
				p := &room[j*columns+i]
				p.texel, p.area = rgba(in[4*i:]), share(x, i, src.width)*height
			}
		}
		*(*rgba)(dst[4*x:]) = kind.average(room[:rows*columns])
	}
}

// span is how many parents a texel has along an axis of the given size.
func span(size int) int { return min(size, 2+size%2) }

// share says how much of parent 2i+k lies under texel i of the next level.
// When 5 texels become 2, each covers two and a half: 2:2:1, then 1:2:2.
func share(i, k, size int) uint32 {
	switch {
	case span(size) < 3:
		return 1
	case k == 0:
		return uint32(size/2 - i)
	case k == 1:
		return uint32(size / 2)
	}
	return uint32(i + 1)
}

// quad returns, in room, the first two texels of two rows as four equal parents.
func quad(room *[4]parent, upper, lower []byte) []parent {
	room[0].texel, room[1].texel = rgba(upper), rgba(upper[4:])
	room[2].texel, room[3].texel = rgba(lower), rgba(lower[4:])
	room[0].area, room[1].area, room[2].area, room[3].area = 1, 1, 1, 1
	return room[:]
}

// divide rounds to the nearest whole number, and halves to the even one.
// Always rounding halves up would add an eighth to every level.
func divide(sum, total uint64) uint64 {
	doubled := 2*sum + total
	quotient := doubled / (2 * total)
	if doubled%(2*total) == 0 {
		quotient &^= 1
	}
	return quotient
}
