// Package rejection reads the error with which a server answered a call: whether it refuses the
// arguments, which of them it blames, and what it asks for. Wording that it does not know says nothing.
package rejection

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/lazy"
	"bulla/internal/parse/phrase"
)

const (
	// MaxText is the longest error that can count as a refusal. The rest might tell of work done.
	MaxText = 16 << 10
	// maxWords is the longest run of words that can name a field.
	maxWords = 8
)

var (
	refusal = lazy.Regexp(`(?i)invalid|validation|malformed|unprocessable|unrecogni[sz]ed|unsupported|unexpected (keyword|argument|type|value)|-32602\b|` +
		`\b(must|should|needs? to|ha(s|ve) to|cannot|can't|may not)( not)? (be|have|match|contain)\b|\b(expect(ed|s)|requir(ed|es)|needed|missing|bad)\b|` +
		`\bnot (an? )?(valid|allowed|permitted|supported|absolute|one of|of type)|does not match|only absolute|\b(provide|use) an absolute`)
	// validation is the wording of a check that runs before the tool does.
	validation = lazy.Regexp(`(?i)validation|invalid (arguments|input|params|parameters)|-32602\b`)
	// trouble is a timeout, a crash, a fault of the server's own, or a check of what the tool returned.
	trouble = lazy.Regexp(`(?i)timed[ -]?out|\b(\w+ )?time-?out( after| exceeded| of| error| while| waiting)|(connection|request|read|gateway|socket|operation) time-?out|` +
		`\btime-?out\b|timeout(error|exception)|deadline exceeded|\bE(TIMEDOUT|CONN\w+|PIPE)\b|connection (reset|closed|lost|refused|aborted)|hang up|` +
		`\b(panic|crash(ed)?|traceback|segmentation fault|killed|exit(ed)? (code|status|with))\b|` +
		`(^|(status|code|\b(https?|error|returned|responded|with|failed|upstream|gateway))\W{1,4})5\d\d\b|internal (server )?error|server error|bad gateway|service unavailable|` +
		`output (validation|schema)|structured content|(invalid|unexpected|malformed) (\w+ )?(response|result|output)|response validation`)
	// done is any sign that something was done.
	done = lazy.Regexp(`(?i)\b(created|wrote|written|saved|stored|sent|delivered|posted|updated|deleted|removed|moved|copied|added|inserted|imported|uploaded|` +
		`applied|committed|pushed|charged|queued|submitted|started|processed|completed|finished|done|succeeded|successful(ly)?|partial(ly)?|already|rolled back|\d+ (of|out of) \d+)\b`)
	// notDone takes back such a sign.
	notDone = lazy.Regexp(`(?i)\b(not|never|nothing (was|has been)|(cannot|can't|could not|couldn't|must|to) be) \w+(ed|en|nt|ne)\b`)
	// frame is the wording around a message, whose words name no argument.
	frame = lazy.Regexp(`(?i)"(status|code|message|msg|type|path|loc|error|errors|detail|object|input|received|field|name|url)"\s*:|\b(type|input_\w+)=|status code|https?://\S+|absolute (\w+ )?paths?`)
	// boundary ends what is said of one argument. An indented line goes with the one before it.
	boundary   = lazy.Regexp(`(?m);\s|\},?\s*\{|\n\b|\n[-*✖] `)
	nextClause = lazy.Regexp(`, ([\w.\[\]'"]+(?::| must| should| is) )`)
	word       = lazy.Regexp(`[\pL\d][\pL\d_-]*`)
	nothing    = map[string]*regexp.Regexp{
		`null`: regexp.MustCompile(`\bNone is not`),
		`""`:   regexp.MustCompile(`(''|"") (is|does|should)`),
	}
)

// Rejection is one error, read against the arguments that caused it. It is never changed once it is made.
type Rejection struct {
	// Trouble says that the error is a timeout, a crash or the server's own fault.
	Trouble bool
	// Refuses says that it rejects the arguments, with no sign of trouble or that anything was done.
	Refuses bool
	// Validated says that it comes from a check of the whole call, before any of it ran.
	Validated bool
	// Narrates says that it may tell of a step that was taken, in words that are no sure sign of one.
	Narrates bool
	// Pointed says that it refuses the arguments, and names some of them.
	Pointed bool
	Parts   []*Part

	phrases map[string][]*Part // by each run of words, folded
	shared  map[string]bool    // the names that several fields of the call have
}

// Read reads the text of an error.
func Read(text string, arguments jsontree.Node) *Rejection {
	r := &Rejection{phrases: map[string][]*Part{}, shared: map[string]bool{}}
	whole := len(text) <= MaxText
	text = text[:min(len(text), MaxText)]
	fields, own := map[string]string{}, text // own is without the paths that it quotes
	visit(arguments, func(n jsontree.Node) {
		name := phrase.Fold(n.Key())
		if field, seen := fields[name]; name != "" && !r.shared[name] {
			fields[name] = n.Field()
			r.shared[name] = seen && field != fields[name]
		}
		if n.Kind() == jsontree.String && len(n.Raw()) > len(`"a.b"`) && strings.ContainsAny(n.Raw(), "./") {
			own = strings.ReplaceAll(own, n.Text(), " ")
		}
	})
	// A word such as "timeout" or "completed" is no sign of anything where it is one of the call's keys.
	shows := func(signs *regexp.Regexp, text string) bool {
		return slices.ContainsFunc(signs.FindAllString(text, -1), func(sign string) bool { return fields[phrase.Fold(sign)] == "" })
	}
	r.Trouble = shows(trouble(), own)
	r.Refuses = whole && !r.Trouble && refusal().MatchString(own) && !shows(done(), notDone().ReplaceAllString(own, " "))
	r.Validated = validation().MatchString(own)
	r.Narrates = narrates(own, arguments)
	for _, said := range boundary().Split(nextClause().ReplaceAllString(text, "; $1"), -1) {
		r.add(readPart(said))
	}
	for name := range fields {
		r.Pointed = r.Pointed || r.Refuses && len(name) > len("to") && r.Names(name)
	}
	return r
}

func visit(parent jsontree.Node, see func(jsontree.Node)) {
	for n := range parent.Children() {
		see(n)
		visit(n, see)
	}
}

func (r *Rejection) add(part *Part) {
	r.Parts = append(r.Parts, part)
	words := word().FindAllString(frame().ReplaceAllString(part.text, " "), -1)
	for i := range words {
		run := ""
		for _, w := range words[i:min(i+maxWords, len(words))] {
			run += phrase.Fold(w)
			if parts := r.phrases[run]; len(parts) == 0 || parts[len(parts)-1] != part {
				r.phrases[run] = append(parts, part)
			}
		}
	}
}

// Names reports whether the error has a key among its words, in any case and spacing.
func (r *Rejection) Names(key string) bool { return r.phrases[phrase.Fold(key)] != nil }

// Naming returns the parts that name a value: by its key, with its index if it is an item, and by
// its whole path if the call has that key in several places.
func (r *Rejection) Naming(n jsontree.Node) []*Part {
	if r.shared[phrase.Fold(n.Name())] {
		return r.phrases[phrase.Fold(n.Path())]
	}
	name := phrase.Fold(n.Name())
	if n != n.Member() {
		name += strconv.Itoa(n.Index())
	}
	return r.phrases[name]
}

// GoesInto reports whether a list or an object is named only on the way to something inside it.
func (r *Rejection) GoesInto(n jsontree.Node) bool {
	for child := range n.Children() {
		step := cmp.Or(child.Key(), strconv.Itoa(child.Index()))
		if r.Names(n.Name() + step) {
			return true
		}
	}
	return false
}

// Quoting returns the parts that repeat a value.
func (r *Rejection) Quoting(n jsontree.Node) (parts []*Part) {
	const shortest = 3
	var (
		empty *regexp.Regexp
		text  string
	)
	if n.Scalar() {
		text = n.Text()
	}
	if !r.Pointed { // one empty value is like another, so a name says more
		empty = nothing[n.Raw()]
	}
	for _, part := range r.Parts {
		if empty != nil && empty.MatchString(part.text) || len(text) >= shortest && holds(part.text, text) {
			parts = append(parts, part)
		}
	}
	return parts
}

var (
	endsInName   = lazy.Regexp(`[\w/\\.-]$`)
	startsInName = lazy.Regexp(`^\.?[\w/-]`)
)

// holds reports whether text has a value in it, and not as part of a longer name.
func holds(text, value string) bool {
	for {
		before, after, found := strings.Cut(text, value)
		if !found || !endsInName().MatchString(before[max(len(before)-1, 0):]) && !startsInName().MatchString(after) {
			return found
		}
		text = after
	}
}

// About returns the parts that name a value or repeat it.
func (r *Rejection) About(n jsontree.Node) []*Part { return slices.Concat(r.Naming(n), r.Quoting(n)) }
