package check

import (
	"regexp"
	"slices"
	"strings"

	"bulla/internal/judge/claim"
	"bulla/internal/judge/memory"
	"bulla/internal/judge/pack"
	"bulla/internal/parse/jsontree"
	"bulla/internal/parse/schema"
)

const (
	uuidShape  = `[0-9a-f]{8}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{4}-?[0-9a-f]{12}`
	sampleUUID = "3f2504e0-4f89-41d3-9a0c-0305e82c3301"
	maxID      = 2000
)

var (
	isUUID = regexp.MustCompile(`(?i)^` + uuidShape + `$`)
	inLink = regexp.MustCompile(`(?i)\b` + uuidShape + `\b`)
	// A description declares a UUID if it opens with that, and offers nothing else.
	opensWithUUID = regexp.MustCompile(`^(?i:the |an? )?(\w+ ){0,2}\(?UUID\b`)
	offersMore    = regexp.MustCompile(`(?i)\b(or|also|either|accept\w*|key|slug|name|url|link|short|prefix|e\.g|such as|example|list|separated)\b|/`)
	hashed        = regexp.MustCompile(`^#(0|[1-9]\d*)$`)
	plainInteger  = regexp.MustCompile(`^[1-9]\d*$`)

	idWords = []string{"id", "iid", "uuid", "guid", "number", "num", "no", "key", "ts", "issue", "pr"}
	// handles are the keys of a record that name it as its id does.
	handles = []string{"identifier", "key", "slug", "number", "url", "htmlurl", "weburl", "link", "permalink", "shortid", "code", "handle"}
)

func namesID(key string) bool {
	words := wordsOf(key)
	return len(words) > 0 && slices.Contains(idWords, words[len(words)-1])
}

// checkID mends an id that is given in another form, where the schema and earlier results leave one answer.
func checkID(p *Pass, a *argument) *Proposal {
	if !isText(a) {
		return p.checkRounded(a)
	}
	if a.text == "" || len(a.text) > maxID || isDefault(a) || a.shape.Enum != nil {
		return nil
	}
	uuid, refused := takesUUID(a.shape), !a.shape.Allows(jsontree.String, a.text)
	if !uuid && (a.number || !refused && !p.blames(a.node) || !namesID(a.node.Name())) {
		return nil
	}
	pr := slip(a.node, identifiers, "another form of id", "the id itself", "is not the id itself")
	switch {
	case uuid && isUUID.MatchString(a.text):
		return p.checkDashes(a, pr, refused)
	case uuid && !refused && !a.shape.OnlyFormat("uuid"):
		pr.Noise, pr.Wanted = Loud, End{"a UUID", claim.Declared, []claim.Evidence{{Signal: "description", Detail: "it takes a UUID"}}}
	case uuid:
	case !refused:
		pr.Noise, pr.Presumes = Loud, true
	}
	if p.linksElsewhere(a) {
		return nil
	}
	for _, find := range []func(*argument) []string{p.idsInLink, p.idsInRecords, respellings} {
		ids := find(a)
		if slices.ContainsFunc(ids, func(id string) bool { return p.mayBeSerial(a, id) && strings.Contains(a.text, id) }) {
			return nil
		}
		if pr.Fix = soleID(a, ids, uuid); pr.Fix != "" {
			return pr
		}
	}
	return nil
}

func takesUUID(shape *schema.Shape) bool {
	if shape.Patterns != nil {
		return shape.Matches(sampleUUID) && !shape.Matches("a-1") && !shape.Matches(strings.Repeat("z", len(sampleUUID)))
	}
	return shape.OnlyFormat("uuid") || opensWithUUID.MatchString(shape.Description) && !offersMore.MatchString(shape.Description)
}

// checkDashes waits for an error unless a pattern refuses the UUID, as most servers take one without its dashes.
func (p *Pass) checkDashes(a *argument, pr *Proposal, refused bool) *Proposal {
	if pr.Fix = soleID(a, []string{a.text}, true); pr.Fix == "" || !refused && !p.blames(a.node) {
		return nil
	}
	pr.Presumes = !refused
	return pr.because("is a UUID without its dashes")
}

// soleID returns the JSON of the one candidate that the field takes, or "".
func soleID(a *argument, candidates []string, uuid bool) string {
	var taken []string
	for _, id := range candidates {
		if uuid && !isUUID.MatchString(id) {
			continue
		}
		if digits := strings.ReplaceAll(id, "-", ""); uuid {
			id = digits[:8] + "-" + digits[8:12] + "-" + digits[12:16] + "-" + digits[16:20] + "-" + digits[20:]
		}
		if json, _ := jsontree.Quote(id); id != a.text && a.shape.Allows(jsontree.String, id) {
			taken = append(taken, json)
		} else if plainInteger.MatchString(id) && a.shape.Allows(jsontree.Number, id) {
			taken = append(taken, id)
		}
	}
	if taken = slices.Compact(slices.Sorted(slices.Values(taken))); len(taken) != 1 {
		return ""
	}
	return taken[0]
}

// kindOf returns the kind of thing whose id a field takes, or "".
func (p *Pass) kindOf(a *argument) string {
	if kind := kindIn(a.node.Name()); kind != "" {
		return kind
	}
	return p.ownKind(a.node.Member().Parent(), a.shape)
}

// formOf returns the last word of a key, which tells an issue_id from an issue_number.
func formOf(key string) string {
	words := meaning(key)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

func isSerial(key string) bool { return formOf(key) == "number" || formOf(key) == "iid" }

// mayBeSerial reports whether a number that people see, as in #7, may not be the id that a field takes:
// the tool has a key for such numbers, or a result gave the thing with that number another id.
func (p *Pass) mayBeSerial(a *argument, id string) bool {
	if formOf(a.node.Name()) != "id" || !plainInteger.MatchString(id) {
		return false
	}
	kind := p.kindOf(a)
	for key := range p.Tool.Input().Properties {
		if isSerial(key) && kindIn(key) == kind {
			return true
		}
	}
	for _, r := range p.Memory.Recent(maxSearched) {
		if r.Tool.Server.Name != p.server() {
			continue
		}
		for n := range r.Values.All() {
			if n.Scalar() && n.Text() == id && isSerial(n.Key()) {
				if own := n.Parent().Get("id"); own.Valid() && own.Text() != id {
					return true
				}
			}
		}
	}
	return false
}

// idsInRecords returns the ids of the things of the field's kind that this server has called by the value.
func (p *Pass) idsInRecords(a *argument) (ids []string) {
	keys := []string{unstyled(a.node.Name()), "id", "uuid"}
	if isSerial(a.node.Name()) {
		keys = []string{keys[0], formOf(a.node.Name())}
	}
	for _, v := range p.Memory.Find(a.text) {
		if v.Tool.Server.Name != p.server() || !slices.Contains(handles, unstyled(v.Node.Key())) || !isOfKind(v, p.kindOf(a)) {
			continue
		}
		for n := range v.Node.Parent().Children() {
			if n.Scalar() && slices.Contains(keys, unstyled(n.Key())) {
				ids = append(ids, n.Text())
			}
		}
	}
	return ids
}

// isOfKind reports whether a value's record is of a kind, by the key that it stands under or
// else by the tool that gave it.
func isOfKind(v memory.Value, kind string) bool {
	for n := v.Node.Parent(); n.Valid(); n = n.Parent() {
		if own := kindIn(n.Key()); own != "" && (own == kind || !slices.Contains(containers, own)) {
			return own == kind
		}
	}
	return kind != "" && headOf(nounsOf(v.Tool.Name)) == kind
}

// respellings returns an id without its #, or with another separator or case where a pattern tells which.
func respellings(a *argument) (ids []string) {
	if m := hashed.FindStringSubmatch(a.text); m != nil {
		return m[1:]
	}
	if a.shape.Matches(a.text) || a.want.On != nil && !a.want.On.Is(pack.Spellings) {
		return nil
	}
	const marks = "-:_"
	for _, from := range marks {
		for _, to := range marks {
			ids = append(ids, strings.ReplaceAll(a.text, string(from), string(to)))
		}
	}
	return append(ids, strings.ToUpper(a.text), strings.ToLower(a.text))
}
