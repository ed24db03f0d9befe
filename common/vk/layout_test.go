package vk

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// layout pairs a C struct with the Go type that is copied in its place.
type layout struct {
	name    string
	mirror  reflect.Type
	members string // the C names, in order
}

const includeHeaders = "#define VK_ENABLE_BETA_EXTENSIONS\n#include <stddef.h>\n#include <vulkan/vulkan.h>\n"

// compileC runs the C compiler on a program, with the headers in
// VKSTEPS_VULKAN_INCLUDE if that is set and otherwise the system's.
func compileC(t *testing.T, source string, flags ...string) (output string, err error) {
	path := filepath.Join(t.TempDir(), "check.c")
	if err := os.WriteFile(path, []byte(includeHeaders+source), 0o644); err != nil {
		t.Fatal(err)
	}
	if dir := os.Getenv("VKSTEPS_VULKAN_INCLUDE"); dir != "" {
		flags = append(flags, "-I", dir)
	}
	out, err := exec.Command(cmp.Or(os.Getenv("CC"), "cc"), append(flags, path)...).CombinedOutput()
	return string(out), err
}

// declared returns the identifiers in the headers, and the structs that they define.
func declared(t *testing.T) map[string]bool {
	text, err := compileC(t, "", "-E")
	if err != nil {
		t.Fatalf("reading the Vulkan headers (install libvulkan-dev): %v\n%s", err, text)
	}
	names := map[string]bool{}
	for _, name := range regexp.MustCompile(`struct Vk\w+ \{|VK_\w+`).FindAllString(text, -1) {
		names[name] = true
	}
	return names
}

// checkAgainstHeaders runs a C program made of assertions. The system's headers
// may be older than the binding; those that are named must have everything.
func checkAgainstHeaders(t *testing.T, assertions string, total int, missing []string) {
	t.Logf("checked %d of %d from vk.xml %s", total-len(missing), total, registryVersion)
	if len(missing) > total/3 || len(missing) > 0 && os.Getenv("VKSTEPS_VULKAN_INCLUDE") != "" {
		t.Errorf("the headers lack %v", missing)
	}
	if wrong := runAssertions(t, assertions); wrong != "" {
		t.Errorf("%.4000s", wrong)
	}
}

// runAssertions returns a line for each one that is false.
func runAssertions(t *testing.T, assertions string) string {
	const same = `#include <stdio.h>
static void same(const char *what, long long c, long long go) {
	if (c != go) printf("%s is %lld in C and %lld in Go\n", what, c, go);
}
`
	program := filepath.Join(t.TempDir(), "check.exe")
	if output, err := compileC(t, same+"int main(void) {\n"+assertions+"}\n", "-o", program); err != nil {
		t.Fatalf("%v\n%.4000s", err, output)
	}
	return string(must(exec.Command(program).Output())(t))
}

func assertEqual(expression string, value int64) string {
	return fmt.Sprintf("same(%q, %[1]s, %dLL);\n", expression, value)
}

func TestLayoutsMatchTheHeaders(t *testing.T) {
	t.Parallel()
	have := declared(t)
	var assertions strings.Builder
	var missing []string
	for _, l := range layouts {
		if !have["struct "+l.name+" {"] {
			missing = append(missing, l.name)
			continue
		}
		members := strings.Fields(l.members)
		if len(members) != l.mirror.NumField() {
			t.Fatalf("%s has %d members in C and %d in Go", l.name, len(members), l.mirror.NumField())
		}
		assertions.WriteString(assertEqual("sizeof("+l.name+")", int64(l.mirror.Size())))
		for i, member := range members {
			field := l.mirror.Field(i)
			assertions.WriteString(assertEqual(fmt.Sprintf("offsetof(%s, %s)", l.name, member), int64(field.Offset)))
			assertions.WriteString(assertEqual(fmt.Sprintf("sizeof(((%s *)0)->%s)", l.name, member), int64(field.Type.Size())))
		}
	}
	checkAgainstHeaders(t, assertions.String(), len(layouts), missing)
}

func TestEnumerantsMatchTheHeaders(t *testing.T) {
	t.Parallel()
	have, total := declared(t), 0
	var assertions strings.Builder
	var missing []string
	for _, names := range enumerants {
		for _, n := range names {
			total++
			if have[n.name] {
				assertions.WriteString(assertEqual(n.name, n.value))
			} else {
				missing = append(missing, n.name)
			}
		}
	}
	for name, value := range map[string]int64{
		"VK_QUEUE_FAMILY_IGNORED": QueueFamilyIgnored, "VK_REMAINING_MIP_LEVELS": RemainingMipLevels, "VK_WHOLE_SIZE >> 1": WholeSize >> 1,
		"VK_LOD_CLAMP_NONE": LodClampNone, "VK_API_VERSION_1_0": APIVersion10, "VK_API_VERSION_1_3": APIVersion13,
	} {
		assertions.WriteString(assertEqual(name, value))
	}
	checkAgainstHeaders(t, assertions.String(), total, missing)
}

func TestAWrongLayoutWouldBeSeen(t *testing.T) {
	t.Parallel()
	if wrong := runAssertions(t, assertEqual("sizeof(VkExtent2D)", 12)); !strings.Contains(wrong, "8 in C and 12 in Go") {
		t.Errorf("got %q", wrong)
	}
}

func TestNoGoPointerIsCopiedToC(t *testing.T) {
	var plain func(reflect.Type) bool
	plain = func(kind reflect.Type) bool {
		switch kind.Kind() {
		case reflect.Array:
			return plain(kind.Elem())
		case reflect.Struct:
			for field := range kind.Fields() {
				if !plain(field.Type) {
					return false
				}
			}
			return true
		}
		return kind.Kind() >= reflect.Int8 && kind.Kind() <= reflect.Float64
	}
	for _, l := range layouts {
		if !plain(l.mirror) {
			t.Errorf("%s holds something other than numbers", l.name)
		}
	}
}
