package check

import (
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/phrase"
	"bulla/internal/parse/rejection"
	"bulla/internal/parse/schema"
)

// The dimensions of slips. No pack has them, and they add nothing to the fee.
const (
	argumentNames = "argument_name"
	absentValues  = "absent_value"
	identifiers   = "identifier"
	escaping      = "escaping"
)

// Slip is the part of a proposal that is about a value's key, or about the server's error.
type Slip struct {
	Rename  string // the fix is to give it this key
	Drop    bool   // the fix is to leave it out
	Missing string // the proposal is that its object lacks this key
	Unread  bool   // its key is not declared

	// Presumes says that the fix might change what a call that works would mean, and so needs Blamed.
	Presumes bool
	Blamed   bool // the server has rejected the call for it
}

// Occasion is why a call is checked, if not simply because it is being made.
type Occasion struct {
	Thorough  bool                 // hold it to every keyword of its schema, whatever that costs
	Rejection *rejection.Rejection // its server has answered with this error
	Remote    bool                 // that server is on another machine
}

// Mends reports whether the proposal has a fix of any kind.
func (pr *Proposal) Mends() bool { return pr.Fix != "" || pr.Rename != "" || pr.Drop }

// Edit returns that fix.
func (pr *Proposal) Edit() jsontree.Edit {
	return jsontree.Edit{Node: pr.Node, JSON: pr.Fix, Key: pr.Rename, Drop: pr.Drop}
}

// Path says where the value stands, or where the missing one should.
func (pr *Proposal) Path() string {
	if path := pr.Node.Path(); path == "" || pr.Missing == "" {
		return path + pr.Missing
	}
	return pr.Node.Path() + "." + pr.Missing
}

// slip proposes that a value, or its key, is not as the schema has it.
func slip(n jsontree.Node, dimension, from, to, reason string) *Proposal {
	wanted := End{to, claim.Proven, []claim.Evidence{{Signal: "schema", Detail: "it takes " + to}}}
	return &Proposal{Node: n, Dimension: dimension, Held: byForm(from), Wanted: wanted, Sureness: Sure, Noise: Invalid, Reason: reason}
}

// add keeps the proposal of a check that is not of one value.
func (p *Pass) add(check string, pr *Proposal) {
	pr.Check = check
	p.proposals = append(p.proposals, pr)
}

// suspect reports whether a value of the right type has the look of a slip. It must cost next to nothing.
func suspect(n jsontree.Node, shape *schema.Shape) bool {
	if n.Kind() == jsontree.String {
		return strings.Contains(n.Raw(), `\\n`) || strings.HasSuffix(n.Raw(), `)"`) || strings.Contains(shape.Description, "UUID")
	}
	return n.Kind() == jsontree.Number && len(n.Raw()) > exactDigits
}

// validate adds what only the whole schema shows, unless the call is known to break it already.
func (p *Pass) validate() {
	if !p.Thorough || slices.ContainsFunc(p.proposals, func(pr *Proposal) bool { return pr.Noise == Invalid }) {
		return
	}
	for _, b := range p.Tool.Validator().Breaches(p.Root) {
		if !p.ignored(b.Node) && !p.blames(b.Node) {
			p.add("schema", slip(b.Node, "value_type", respelled, "its schema", "breaks its schema: "+b.Reason))
		}
	}
}

// ignored reports whether a rule switches off a value, or one that holds it.
func (p *Pass) ignored(n jsontree.Node) bool {
	for ; n != p.Root; n = n.Parent() {
		if want := p.Tool.ReadArgument(n, p.Tool.Input().At(n)); want != nil && want.Ignored {
			return true
		}
	}
	return false
}

// wordsOf returns the words of a name, each in the singular.
func wordsOf(name string) []string {
	words := strings.Fields(phrase.Spaced(name))
	for i, word := range words {
		if len(word) > len("is") {
			words[i] = strings.TrimSuffix(word, "s")
		}
	}
	return words
}

// hasWord reports whether a name has any of some words.
func hasWord(name string, words ...string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool { return slices.Contains(words, word) })
}
