// Generate makes the files that package textures embeds. Run it with
// "go generate ./textures".
package main

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func run() error {
	if _, err := os.Stat("textures.go"); err != nil {
		return fmt.Errorf("this is not the textures folder, so use \"go generate ./textures\": %w", err)
	}
	all, err := files()
	if err != nil {
		return err
	}
	for name, data := range all {
		if err := os.WriteFile(filepath.FromSlash(name), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// files returns the content of every generated file, by its path in textures.
func files() (map[string][]byte, error) {
	all := map[string][]byte{}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, picture := range map[string]*image.NRGBA{
		"picture.png": coursePicture(),
	} {
		var data bytes.Buffer
		if err := encoder.Encode(&data, picture); err != nil {
			return nil, fmt.Errorf("encoding %s: %w", name, err)
		}
		all[name] = data.Bytes()
	}
	return all, nil
}
