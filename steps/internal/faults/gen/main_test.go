//go:build tools

package main

import (
	"os"
	"testing"
)

func TestWrappersAreCurrent(t *testing.T) {
	committed, err := os.ReadFile("../reserve_gen.go")
	if err != nil || string(committed) != source() {
		t.Errorf("reserve_gen.go does not match vk.Table (%v): run go generate ./steps/internal/faults", err)
	}
}
