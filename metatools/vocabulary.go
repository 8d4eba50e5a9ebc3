package metatools

import (
	"runtime"
	"sync"

	"bulla/manifests"
	"bulla/proxy"
)

// vocabulary is what servers are read with.
type vocabulary struct {
	// changing is held for reading while a server is classified, so that none is left with old rules.
	changing sync.RWMutex
	pack     func() *manifests.Pack
	rules    []manifests.Rule
}

func (v *vocabulary) current() *manifests.Pack {
	v.changing.RLock()
	defer v.changing.RUnlock()
	return v.pack()
}

// classifying bounds how many servers are read at once, and so the memory that a start takes.
var classifying = make(chan struct{}, runtime.GOMAXPROCS(0))

// classify adds a server to the composition. The caller holds vocabulary.changing.
func (p *Policy) classify(b proxy.Backend) (err error) {
	defer p.survive("reading a server's tools", &err)
	pack := p.vocabulary.pack()
	classifying <- struct{}{}
	defer func() { <-classifying }()
	p.composition.Set(pack.Classify(Listing(b), p.vocabulary.rules))
	return nil
}

// Reconfigure reads every server again with another pack and rules, which have passed Pack.Check.
// Once it returns they apply to every call, and to the results that are already remembered.
func (p *Policy) Reconfigure(pack *manifests.Pack, rules []manifests.Rule) {
	p.vocabulary.changing.Lock()
	defer p.vocabulary.changing.Unlock()
	p.vocabulary.pack, p.vocabulary.rules = func() *manifests.Pack { return pack }, rules
	for _, b := range p.backends.all() {
		if b.State == proxy.Ready && b.Err == nil {
			_ = p.classify(b) // the fault is logged, and the server keeps its last reading
		}
	}
	p.backends.mu.Lock()
	p.backends.rulesChecked = false
	p.backends.mu.Unlock()
	p.checkRules()
}

func (p *Policy) refresh() {
	if p.opts.Refresh != nil {
		p.opts.Refresh()
	}
}

// Listing returns what is classified of a backend.
func Listing(b proxy.Backend) manifests.Listing {
	l := manifests.Listing{Server: b.Server.Name, Name: b.Name, Instructions: b.Instructions}
	for _, tool := range b.Tools {
		l.Tools = append(l.Tools, tool.Definition)
	}
	return l
}
