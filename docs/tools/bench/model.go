package main

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// list is a JSON array in the making.
type list []string

func (l *list) add(element string) (index int) {
	*l = append(*l, element)
	return len(*l) - 1
}

func (l list) String() string { return "[" + strings.Join(l, ",\n") + "]" }

// model writes the little of glTF that the suites need: unlit textured quads, and a camera.
type model struct {
	data                                          bytes.Buffer
	views, accessors, images, textures, materials list
	meshes, nodes, animations                     list
	camera                                        string
	uvs, indices                                  int // accessors that every quad shares
}

// newModel gives each picture a material. The model must be saved beside them.
func newModel(pictures []string) *model {
	m := &model{}
	m.uvs = m.floats("VEC2", 4, "", 0, 0, 0, 1, 1, 1, 1, 0)
	m.indices = m.accessor([]byte{0, 0, 1, 0, 2, 0, 2, 0, 3, 0, 0, 0}, `"componentType":5123,"type":"SCALAR","count":6`)
	for i, picture := range pictures {
		m.images.add(fmt.Sprintf(`{"uri":%q}`, filepath.Base(picture)))
		if filepath.Ext(picture) == ".ktx2" {
			m.textures.add(fmt.Sprintf(`{"extensions":{"VKSTEPS_texture_cooked":{"source":%d}}}`, i))
		} else {
			m.textures.add(fmt.Sprintf(`{"source":%d}`, i))
		}
		m.materials.add(fmt.Sprintf(`{"pbrMetallicRoughness":{"baseColorTexture":{"index":%d}},"extensions":{"KHR_materials_unlit":{}}}`, i))
	}
	return m
}

func (m *model) accessor(data []byte, properties string) int {
	view := m.views.add(fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":%d}`, m.data.Len(), len(data)))
	m.data.Write(data)
	return m.accessors.add(fmt.Sprintf(`{"bufferView":%d,%s}`, view, properties))
}

func (m *model) floats(kind string, count int, bounds string, values ...float32) int {
	data, _ := binary.Append(nil, binary.LittleEndian, values) // it fails only on a type with no fixed size
	return m.accessor(data, fmt.Sprintf(`"componentType":5126,"type":%q,"count":%d%s`, kind, count, bounds))
}

// quad adds the corners of a square that faces +Z.
func (m *model) quad(half float32) int {
	bounds := fmt.Sprintf(`,"min":[%[1]g,%[1]g,0],"max":[%[2]g,%[2]g,0]`, -half, half)
	return m.floats("VEC3", 4, bounds, -half, half, 0, -half, -half, 0, half, -half, 0, half, half, 0)
}

func (m *model) mesh(quad, material int) int {
	return m.meshes.add(fmt.Sprintf(`{"primitives":[{"attributes":{"POSITION":%d,"TEXCOORD_0":%d},"indices":%d,"material":%d}]}`,
		quad, m.uvs, m.indices, material))
}

func (m *model) save(dir string) (path string, err error) {
	var roots list
	for i := range m.nodes {
		roots.add(fmt.Sprint(i))
	}
	animations := ""
	if len(m.animations) > 0 { // glTF forbids an empty array
		animations = fmt.Sprintf(`"animations":%v,`, m.animations)
	}
	path = filepath.Join(dir, "model.gltf")
	return path, os.WriteFile(path, fmt.Appendf(nil, `{"asset":{"version":"2.0"},
"extensionsUsed":["KHR_materials_unlit","VKSTEPS_texture_cooked"],
"scenes":[{"nodes":%v}],"nodes":%v,"cameras":[%s],%s"meshes":%v,
"materials":%v,"textures":%v,"images":%v,"accessors":%v,"bufferViews":%v,
"buffers":[{"byteLength":%d,"uri":"data:application/octet-stream;base64,%s"}]}
`, roots, m.nodes, m.camera, animations, m.meshes, m.materials, m.textures, m.images, m.accessors, m.views,
		m.data.Len(), base64.StdEncoding.EncodeToString(m.data.Bytes())), 0o644)
}
