// Package render holds the parts of a scene renderer that a chapter has taught
// and that no later lesson changes: the stage, material constants, pipeline
// variants, material sets and retirement. Each file began life in a step.
package render
