//go:build browser

package book_test

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"vksteps/docs/tools/internal/fixture"
)

func TestInChromium(t *testing.T) {
	out := build(t, course(t))
	probe, err := os.ReadFile("testdata/probe.js")
	fixture.Must(t, err)
	fixture.Must(t, out.Write("probe.js", probe))
	fixture.Must(t, out.Write("probe.html", []byte(strings.Replace(read(t, out, "21_tint.html"), "</head>", `<script src="probe.js"></script></head>`, 1))))
	for size, beside := range map[string]string{"1400,900": "beside=true;", "500,800": "beside=false;"} {
		fixture.Contains(t, title(t, out.Abs("probe.html"), size), beside, "overflows=false;",
			"found=21_tint.html#the-marmalade-shader;", "missing=nothing;", "markup=true;", "switched=true;", "source=false;", "quoted=4;", "drawer=true;")
	}
}

// title opens a file from disk and returns its title once its scripts have run.
func title(t *testing.T, file, size string) string {
	t.Helper()
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + t.TempDir(), "--window-size=" + size, "--dump-dom"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	address := url.URL{Scheme: "file", Path: filepath.ToSlash(file)}
	dom, err := exec.CommandContext(ctx, "chromium", append(args, address.String())...).Output()
	if err != nil {
		t.Fatalf("running chromium, which must be on the PATH: %v", err)
	}
	return string(regexp.MustCompile(`<title>.*</title>`).Find(dom))
}
