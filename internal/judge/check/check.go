// Package check looks at each value of a call, and proposes what may be wrong with it. No check
// decides anything: the gate does.
package check

import (
	"bulla/internal/judge/claim"
	"bulla/internal/judge/extract"
	"bulla/internal/judge/lesson"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/judge/world"
	"bulla/internal/parse/decimal"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

// Check is one way in which a value can be wrong.
type Check struct {
	Name, Doc string

	on  func(*argument) bool
	run func(*Pass, *argument) *Proposal
}

// Conventions are the checks of a value against its field's convention. The first that proposes anything stands.
var Conventions = []*Check{
	{"mount", "a path on this machine for a server in a container, or the reverse", isPath, checkMount},
	{"path-form", "a path in another form: absolute, relative, a file URI, a Windows path", isPath, checkPathForm},
	{"path-separators", "a path with the wrong kind of slash", isPath, checkSeparators},
	{"path-start", "a relative path from another server, which starts at another folder", isPath, checkPathStart},
	{"encoding", "text that is encoded once too often, too seldom, or in the wrong alphabet", isOn(pack.Encodings), checkEncoding},
	{"coordinates", "a latitude and a longitude in each other's places", isCoordinate, checkCoordinates},
	{"zone-name", "a time zone by another name than IANA's", isOn(pack.Zones), checkZoneName},
	{"written-unit", "a number with its unit written out, for a field of bare numbers", isQuantity, checkWrittenUnit},
	{"form", "a value whose form shows another convention, such as an ISO time for Unix seconds", isQuantity, checkForm},
	{"copy", "a number or a date copied from a result that has another convention", isQuantity, checkCopy},
	{"size", "a Unix time whose size shows another unit", isQuantity, checkSize},
	{"limit", "a number past the limit that its description gives", isQuantity, checkLimit},
	{"wall-time", "a time with no offset, copied from another zone", isTime, checkWallTime},
	{"lost-zone", "a time that lost or gained its Z without being moved", isTime, checkLostZone},
	{"utc-only", "a time with an offset, for a field that takes only UTC", isOn(pack.Dates), checkUTC},
	{"unstated", "a value from another server, for a field that states no convention", isSilent, checkUnstated},
}

// Answers are the checks that only a server's error sets off. What one proposes stands alone.
var Answers = []*Check{
	{"absolute", "a relative path, where the error asks for an absolute one", isText, checkAbsolute},
}

// Spellings are the checks of how a value is written, whatever it means. The first that proposes anything stands.
var Spellings = []*Check{
	{"blank", "an empty value for an optional field", isBlank, checkBlank},
	{"id", "a link, a short key or a rounded number in place of an id", isScalar, checkID},
	{"linked-path", "a path written as a Markdown link", isPath, checkLinkedPath},
	{"type", "a value of another JSON type than the schema's", always, checkType},
	{"member", "a member of an enum in another spelling", isText, checkMember},
	{"places", "a number with more or fewer decimal places than the field takes", isText, checkPlaces},
	{"line-ending", "text with other line endings than the field takes", isText, checkLineEnding},
	{"escaped-lines", "prose with backslash-n in place of its line breaks", isText, checkEscapedLines},
	{"constraint", "a value that breaks its schema in any other way", always, checkConstraint},
	{NearMiss, "an id in a failed call that is nearly one that a result gave", isScalar, checkNearMiss},
}

// Pass is one call while it is checked. It is not safe for concurrent use.
type Pass struct {
	Tool   *extract.Tool
	Root   jsontree.Node
	Memory memory.View
	World  world.World
	Scene  Scene
	Occasion

	arguments []*argument // those on some dimension
	proposals []*Proposal
	records   map[jsontree.Node][]mark
	files     *files
	numerals  map[float64][]jsontree.Node
	demanded  map[jsontree.Node]bool // the paths that an error asks to be absolute
	misses    int                    // the ids for which a near one was sought

	lessons         []lesson.Lesson
	askedForLessons bool

	// The first arguments are made and listed here, so that a small call allocates nothing for them.
	few    [4]argument
	listed [4]*argument
	made   int
}

// Scene is what is known of the servers beside this one.
type Scene interface {
	// Current returns a tool as it is read now, which is otherwise if the rules have changed.
	Current(*extract.Tool) *extract.Tool
	// Folders returns, for each server, the paths that may be the folders in which it works.
	Folders() map[string][]string
	// Lessons returns what read-backs have shown of a tool's arguments.
	Lessons(*extract.Tool) []lesson.Lesson
}

// argument is one value of a call.
type argument struct {
	node   jsontree.Node
	shape  *schema.Shape
	want   *extract.Reading
	text   string
	number bool
	path   bool

	traced   *trace
	proposal *Proposal // of a check of conventions
}

// Run returns what the checks propose, in the order of the values. Of two on one value, that of its convention is first.
func (p *Pass) Run() []*Proposal {
	p.arguments = p.listed[:0]
	p.walk(p.Root, p.Tool.Input())
	p.validate()
	p.blame()
	return p.together()
}

func (p *Pass) walk(parent jsontree.Node, shape *schema.Shape) {
	if p.checkKeys(parent, shape) {
		return
	}
	for n := range parent.Children() {
		own := shape.Child(n)
		want := p.taught(n, p.Tool.ReadArgument(n, own))
		switch {
		case want == nil:
			p.walk(n, own)
		case want.Ignored:
		case n.Kind() == jsontree.Null:
			p.checkNull(n, own, want)
		case p.Rejection == nil && want.On == nil && wellSpelled(n, own, want), !p.check(p.argument(n, own, want)):
			p.walk(n, own)
		}
	}
}

// wellSpelled spares the checks of spelling a value of the right type, in a field that asks no more.
func wellSpelled(n jsontree.Node, shape *schema.Shape, want *extract.Reading) bool {
	asks := want.Choices != nil || max(want.Places.Grade, want.LineEnding.Grade) > claim.None
	return !asks && !shape.Constrained() && shape.Takes(n.Kind(), n.Raw()) && !suspect(n, shape)
}

func (p *Pass) argument(n jsontree.Node, shape *schema.Shape, want *extract.Reading) *argument {
	if p.made++; p.made > len(p.few) {
		return &argument{node: n, shape: shape, want: want}
	}
	p.few[p.made-1] = argument{node: n, shape: shape, want: want}
	return &p.few[p.made-1]
}

// check reports whether anything is proposed of a value.
func (p *Pass) check(a *argument) bool {
	a.text = a.node.Text()
	a.number, a.path = decimal.Is(a.text), takesAsPath(a)
	if p.refused() {
		if p.first(Answers, a) != nil {
			return true
		}
		p.heed(a)
	}
	before := len(p.proposals)
	if a.want.On != nil && a.text != "" && !a.want.Offers(a.text) {
		p.arguments = append(p.arguments, a)
		a.proposal = p.first(Conventions, a)
	}
	if p.Rejection != nil || !wellSpelled(a.node, a.shape, a.want) {
		p.first(Spellings, a)
	}
	return len(p.proposals) > before
}

func (p *Pass) first(checks []*Check, a *argument) *Proposal {
	for _, c := range checks {
		if !c.on(a) {
			continue
		}
		if proposal := c.run(p, a); proposal != nil {
			proposal.Check, proposal.Widens = c.Name, proposal.Widens || p.widens(a, proposal.Fix)
			p.proposals = append(p.proposals, proposal)
			return proposal
		}
	}
	return nil
}

func (p *Pass) server() string { return p.Tool.Server.Name }

func (p *Pass) pack() *pack.Pack { return p.Tool.Server.Pack }

func always(*argument) bool { return true }

func isScalar(a *argument) bool { return a.node.Scalar() }

func isText(a *argument) bool { return a.node.Kind() == jsontree.String }

// settled reports whether the field says what it takes, and the value is not simply picked from its enum.
func settled(a *argument) bool {
	picked := a.shape.Enum != nil && a.shape.Allows(jsontree.String, a.text)
	return a.node.Scalar() && a.want.Grade > claim.None && !a.want.Open && !picked
}

func isOn(dimension string) func(*argument) bool {
	return func(a *argument) bool { return a.want.On.Is(dimension) && isText(a) && settled(a) }
}

// isQuantity reports whether the value is on a dimension that needs no check of its own.
func isQuantity(a *argument) bool {
	switch a.want.On.Name() {
	case pack.Paths, pack.Encodings, pack.Coordinates, pack.Zones, pack.LineEndings, pack.Precision, pack.ValueTypes:
		return false
	}
	return settled(a) && !a.want.Sentinel(a.text) && !a.want.Relative()
}
