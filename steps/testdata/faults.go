package main

// The harness lays this file over a step's folder.
import _ "vksteps/steps/internal/faults"
