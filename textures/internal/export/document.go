package export

import "github.com/go-gl/mathgl/mgl32"

// These are the parts of glTF's schema that the course's models use.

type document struct {
	Asset       asset        `json:"asset"`
	Scene       int          `json:"scene"`
	Scenes      []roots      `json:"scenes"`
	Nodes       []node       `json:"nodes"`
	Cameras     []camera     `json:"cameras,omitempty"`
	Materials   []material   `json:"materials"`
	Textures    []texture    `json:"textures"`
	Images      []file       `json:"images"`
	Samplers    []struct{}   `json:"samplers"`
	Meshes      []mesh       `json:"meshes"`
	Animations  []animation  `json:"animations,omitempty"`
	Accessors   []accessor   `json:"accessors"`
	BufferViews []bufferView `json:"bufferViews"`
	Buffers     []file       `json:"buffers"`

	data []byte
}

type asset struct {
	Version   string `json:"version"`
	Generator string `json:"generator"`
}

type roots struct {
	Nodes []int `json:"nodes"`
}

type node struct {
	Name        string     `json:"name"`
	Mesh        *int       `json:"mesh,omitempty"`
	Camera      *int       `json:"camera,omitempty"`
	Translation mgl32.Vec3 `json:"translation"`
	Rotation    mgl32.Vec4 `json:"rotation"`
	Scale       mgl32.Vec3 `json:"scale"`
}

type camera struct {
	Type        string      `json:"type"`
	Perspective perspective `json:"perspective"`
}

type perspective struct {
	YFov   float32 `json:"yfov"`
	Aspect float32 `json:"aspectRatio"`
	Near   float32 `json:"znear"`
	Far    float32 `json:"zfar"`
}

type material struct {
	Name string `json:"name"`
	PBR  pbr    `json:"pbrMetallicRoughness"`
}

type pbr struct {
	BaseColor                mgl32.Vec4 `json:"baseColorFactor"`
	BaseColorTexture         *reference `json:"baseColorTexture,omitempty"`
	Metallic                 float32    `json:"metallicFactor"`
	Roughness                float32    `json:"roughnessFactor"`
	MetallicRoughnessTexture *reference `json:"metallicRoughnessTexture,omitempty"`
}

type reference struct {
	Index int `json:"index"`
}

type texture struct {
	Sampler int `json:"sampler"`
	Source  int `json:"source"`
}

type file struct {
	URI        string `json:"uri"`
	ByteLength int    `json:"byteLength,omitempty"`
}

type mesh struct {
	Primitives []primitive `json:"primitives"`
}

type primitive struct {
	Attributes map[string]int `json:"attributes"`
	Indices    int            `json:"indices"`
	Material   int            `json:"material"`
}

type animation struct {
	Name     string    `json:"name"`
	Channels []channel `json:"channels"`
	Samplers []curve   `json:"samplers"`
}

type channel struct {
	Sampler int    `json:"sampler"`
	Target  target `json:"target"`
}

type target struct {
	Node int    `json:"node"`
	Path string `json:"path"`
}

type curve struct {
	Input         int    `json:"input"`
	Output        int    `json:"output"`
	Interpolation string `json:"interpolation"`
}

type accessor struct {
	BufferView    int       `json:"bufferView"`
	ComponentType int       `json:"componentType"`
	Count         int       `json:"count"`
	Type          string    `json:"type"`
	Min           []float32 `json:"min,omitempty"`
	Max           []float32 `json:"max,omitempty"`
}

type bufferView struct {
	Buffer     int `json:"buffer"`
	ByteOffset int `json:"byteOffset"`
	ByteLength int `json:"byteLength"`
	Target     int `json:"target,omitempty"`
}
