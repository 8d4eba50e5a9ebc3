package metatools

import (
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"bulla/proxy"
)

// Several processes may each stand in for one server, and share what they see. These methods tell
// a policy of the others'. They log nothing, since the process that has the server does.

// ServerElsewhere adds or changes a server that another process has. Its Dir must be absolute.
// The roots are the URIs that the client gave it.
func (p *Policy) ServerElsewhere(b proxy.Backend, roots []string) {
	p.backends.mu.Lock()
	if p.backends.byName[b.Server.Name] == nil {
		p.backends.byName[b.Server.Name] = new(backend)
	}
	p.backends.mu.Unlock()
	p.BackendChanged(b)
	p.RootsListed(b.Server.Name, roots)
}

// ResultElsewhere remembers the values in a result of such a server.
func (p *Policy) ResultElsewhere(call proxy.Call, result jsontext.Value) {
	defer p.survive("reading a result", nil)
	p.engine.Record(asJudged(call), result)
}

// sharedVerdicts is what bulla__why needs of another process.
type sharedVerdicts struct {
	Last      verdict   `json:"last"`
	LastAt    time.Time `json:"last_at"`
	Flagged   verdict   `json:"flagged"`
	FlaggedAt time.Time `json:"flagged_at"`
}

// Verdicts returns the latest verdicts, for the VerdictsElsewhere of another policy.
func (p *Policy) Verdicts() []byte {
	vs := &p.verdicts
	vs.mu.Lock()
	defer vs.mu.Unlock()
	return encode(sharedVerdicts{vs.last, vs.lastAt, vs.flagged, vs.flaggedAt})
}

// VerdictsElsewhere has bulla__why tell of another policy's Verdicts, if they are the later ones.
// It ignores what it cannot read.
func (p *Policy) VerdictsElsewhere(verdicts []byte) {
	var theirs sharedVerdicts
	if json.Unmarshal(verdicts, &theirs, jsontext.AllowInvalidUTF8(true)) != nil {
		return
	}
	vs := &p.verdicts
	vs.mu.Lock()
	defer vs.mu.Unlock()
	if theirs.LastAt.After(vs.lastAt) {
		vs.last, vs.lastAt = theirs.Last, theirs.LastAt
	}
	if theirs.FlaggedAt.After(vs.flaggedAt) {
		vs.flagged, vs.flaggedAt = theirs.Flagged, theirs.FlaggedAt
	}
}

// Subject returns the server whose call a meta-tool is asked to judge, or "" if there is none.
func (p *Policy) Subject(arguments jsontext.Value) string {
	var r request
	if json.Unmarshal(arguments, &r, jsontext.AllowInvalidUTF8(true)) != nil {
		return ""
	}
	at, _ := p.backends.findTool(r.Server, r.Tool) // CallLocal says what is wrong.
	return at.server
}
