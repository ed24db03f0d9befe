package pixels

import (
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg"
	"io"
)

// Size returns the picture's size from its header.
func (s Source) Size(maxEdge int) (width, height int, err error) {
	if s.painting != nil {
		return s.painting.width, s.painting.height, nil
	}
	b, err := s.Open()
	if err != nil {
		return 0, 0, err
	}
	defer b.Close()
	c, _, err := image.DecodeConfig(io.NewSectionReader(b, 0, b.Size()))
	if err == nil && max(c.Width, c.Height) > min(maxEdge, MaxEdge) {
		err = fmt.Errorf("%w: %dx%d", ErrTooLarge, c.Width, c.Height)
	}
	return c.Width, c.Height, s.named(err)
}

// Decode returns the picture with straight alpha.
func (s Source) Decode(maxEdge int) (*image.NRGBA, error) {
	width, height, err := s.Size(maxEdge)
	if err != nil {
		return nil, err
	}
	out := image.NewNRGBA(image.Rect(0, 0, width, height))
	if s.painting != nil {
		s.painting.paint(out)
		return out, nil
	}
	b, err := s.Open()
	if err != nil {
		return nil, err
	}
	defer b.Close()
	decoded, _, err := image.Decode(io.NewSectionReader(b, 0, b.Size()))
	if err != nil {
		return nil, s.named(err)
	}
	draw.Draw(out, out.Rect, decoded, decoded.Bounds().Min, draw.Src)
	return out, nil
}

// DecodeInto decodes into the memory that buffer returns.
func (s Source) DecodeInto(maxEdge int, buffer func(width, height int) []byte) error {
	p, err := s.Decode(maxEdge)
	if err == nil {
		copy(buffer(p.Rect.Dx(), p.Rect.Dy()), p.Pix)
	}
	return err
}
