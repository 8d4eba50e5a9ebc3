package metatools

import (
	"errors"
	"slices"

	"bulla/internal/judge/engine"
)

// Mode says what is done about a wrong call. A pointer to one can back a command-line flag.
type Mode string

// The modes.
const (
	Observe Mode = "observe" // forward it
	Advise  Mode = "advise"  // hold it, and say what to send
	Auto    Mode = "auto"    // mend it on proof, else hold it
)

// Set parses a mode.
func (m *Mode) Set(s string) error {
	if !slices.Contains([]Mode{Observe, Advise, Auto}, Mode(s)) {
		return errors.New("the modes are observe, advise and auto")
	}
	*m = Mode(s)
	return nil
}

func (m Mode) ofEngine() engine.Mode {
	switch m {
	case Observe:
		return engine.Observe
	case Advise:
		return engine.Advise
	}
	return engine.Auto
}

func (m Mode) String() string { return string(m) }

// Type names a flag's value in help.
func (Mode) Type() string { return "mode" }
