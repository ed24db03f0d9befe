// Package tools has no code of its own. Its tests turn the tools beneath it on
// the real course, so that the chapters cannot drift from the steps.
package tools
