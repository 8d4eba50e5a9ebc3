//go:build !linux && !darwin && !windows

package group

// inspect knows nothing on these systems, so the client is taken to be the parent.
func inspect(int) (process, bool) { return process{}, false }
