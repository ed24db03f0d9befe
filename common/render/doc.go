// Package render holds the parts of a scene renderer that no later lesson
// changes: the stage, material constants, pipeline variants, material sets,
// retirement and progress. Those that call Vulkan are first taught in a step.
package render
