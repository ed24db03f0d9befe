// Package gpu holds the Vulkan code that a chapter has taught and that no later
// lesson changes: meshes, uniform buffers, the depth buffer, the pass, pipeline
// boilerplate and push descriptors. Each file began life in a step.
package gpu
