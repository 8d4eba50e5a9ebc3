package memory

import "slices"

// View is what a verdict asks of a Memory.
type View interface {
	Calls() uint64
	Find(text string) []Value
	Elsewhere(text, server string) bool
	Recent(most int) []*Result
}

// Until returns the memory as it was when so many results had been added, less what it has since forgotten.
func (m *Memory) Until(calls uint64) View { return past{m, calls} }

type past struct {
	*Memory
	calls uint64
}

func (p past) Calls() uint64 { return p.calls }

func (p past) Find(text string) []Value {
	found := slices.DeleteFunc(p.Memory.Find(text), func(v Value) bool { return v.Call > p.calls })
	if len(found) == 0 {
		return nil
	}
	return found
}

func (p past) Recent(most int) []*Result {
	return slices.DeleteFunc(p.Memory.Recent(most), func(r *Result) bool { return r.Call > p.calls })
}
