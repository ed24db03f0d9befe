package main

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestNames(t *testing.T) {
	for _, c := range [][2]string{
		{constantName("VK_FORMAT_R8G8B8A8_SRGB"), "FormatR8g8b8a8Srgb"},
		{constantName("VK_PRESENT_MODE_FIFO_KHR"), "PresentModeFifoKHR"},
		{constantName("VK_PIPELINE_STAGE_2_COPY_BIT"), "PipelineStage2CopyBit"},
		{goType("VkAccessFlagBits2"), "AccessFlags2"},
		{goType("VkBool32"), "bool"},
		{(&field{name: "ppEnabledLayerNames"}).exported(), "EnabledLayerNames"},
		{(&field{name: "pfnUserCallback"}).exported(), "UserCallback"},
		{(&field{name: "pipeline"}).exported(), "Pipeline"},
		{(&field{name: "pType"}).local(), "type_"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestBadRegistriesAreRefusedAndNothingIsWritten(t *testing.T) {
	for text, cause := range map[string]string{
		"<registry><types>":     "parsing",
		"<registry></registry>": "no version of Vulkan",
		`<registry><feature api="vulkan" number="1.0"/></registry>`: "no extension VK_KHR_surface",
	} {
		path, out := filepath.Join(t.TempDir(), "vk.xml"), t.TempDir()
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		err := run(path, out)
		if written, _ := os.ReadDir(out); err == nil || !strings.Contains(err.Error(), cause) || len(written) > 0 {
			t.Errorf("%s: %v, and wrote %v", text, err, written)
		}
	}
}

// The registry sits beside the headers. With VKSTEPS_VULKAN_INCLUDE, it is the
// one that the binding was made from, and the output must be what is committed.
// The system's is some other version, from which the output must be repeatable.
func TestOutputIsReproducible(t *testing.T) {
	include := os.Getenv("VKSTEPS_VULKAN_INCLUDE")
	registry := filepath.Join(cmp.Or(include, "/usr/include"), "..", "share", "vulkan", "registry", "vk.xml")
	generate := func() string {
		dir := t.TempDir()
		if err := run(registry, dir); err != nil {
			t.Fatal(err)
		}
		return dir
	}
	got, want := generate(), ".."
	if include == "" {
		want = generate()
	}
	files, err := os.ReadDir(got)
	if err != nil || len(files) != 7 {
		t.Fatalf("wrote %v: %v", files, err)
	}
	for _, file := range files {
		a, errA := os.ReadFile(filepath.Join(got, file.Name()))
		b, errB := os.ReadFile(filepath.Join(want, file.Name()))
		if err := cmp.Or(errA, errB); err != nil || !bytes.Equal(a, b) {
			t.Errorf("%s differs (%v): run go run ./common/vk/gen %s common/vk", file.Name(), err, registry)
		}
	}
}
