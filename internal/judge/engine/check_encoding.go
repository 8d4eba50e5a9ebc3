package engine

import (
	"regexp"
	"slices"
	"strings"

	"bulla/convention"
	"bulla/internal/parse/jsontree"
	"bulla/manifests"
)

// shortest is the least length at which text that decodes is not likely to do so by chance.
const shortest = 8

// checkEncoding finds bytes that are encoded once too often, too seldom, or in the wrong alphabet.
// Most text is valid in several encodings, so only a source or a sure sign is acted on.
func (c *call) checkEncoding(a argument) *fault {
	plain, err := a.want.Dimension.Convention("plain")
	if err != nil || a.node.Kind() != jsontree.String || a.want.Open || len(a.want.Conventions) > 1 || a.want.Certainty == manifests.Guessed {
		return nil
	}
	if len(a.want.Conventions) == 0 {
		if !a.want.Terse || !c.memory.elsewhere(a.text, c.server, c.now) {
			return nil
		}
		if o := c.encoded(a.text, a.want, plain); o != nil && o.server != c.server && strings.HasPrefix(o.held[0].Name(), "base64") {
			return undisclosed(a, o.held[0].Name(), "", o)
		}
		return nil
	}
	wanted := a.want.Conventions[0]
	if wanted == plain && !looksEncoded(a.text) {
		return nil
	}
	held, o := c.heldEncoding(a, wanted, plain)
	if held == nil || wanted == plain && (c.keepsEncoded() || a.want.Opaque || o != nil && o.reading.Opaque) {
		return nil
	}
	got, err := convention.Convert(a.text, convention.End{Convention: held}, convention.End{Convention: wanted})
	if held == wanted { // twice over
		got, err = convention.Convert(a.text, convention.End{Convention: held}, convention.End{Convention: plain})
	}
	switch {
	case err != nil:
		return refuse(a, held.Name(), o, err.Error())
	case strings.TrimRight(got, "=") == strings.TrimRight(a.text, "="):
		return nil
	}
	f := mend(a, got, held.Name(), wanted.Name(), o)
	if f != nil && held == wanted {
		f.reason = "was copied from " + o.name() + ", which had already encoded it, and was encoded again"
	}
	return f
}

// heldEncoding returns what the argument must be decoded from, or nil to leave it. That is wanted
// itself for a value that was encoded twice.
func (c *call) heldEncoding(a argument, wanted, plain *convention.Convention) (*convention.Convention, *origin) {
	origins, _ := c.origins(a.text, a.want)
	if slices.ContainsFunc(origins, func(o *origin) bool { return o.stated && slices.Contains(o.held, wanted) }) {
		return nil, nil
	}
	if o := c.encoded(a.text, a.want, plain); o != nil && (wanted != plain || strings.HasPrefix(o.held[0].Name(), "base64") || o.reading.Tier != manifests.Unknown && a.want.Certainty == manifests.Stated) {
		return o.held[0], o
	}
	if !wanted.Fits(a.text) {
		if standard, err := a.want.Dimension.Convention("base64"); err == nil && wanted.Name() == "base64url" && len(a.text)%4 == 0 && len(a.text) >= 3*shortest && standard.Fits(a.text) {
			return standard, nil
		}
		if a.want.Binary || !surelyPlain(a.text, wanted) {
			return nil, nil
		}
		if len(origins) > 0 {
			return plain, origins[0]
		}
		return plain, nil
	}
	base64, err := a.want.Dimension.Convention("base64")
	if err != nil || len(a.text) < shortest || len(origins) > 0 || wanted != plain && wanted != base64 {
		return nil, nil
	}
	inner, err := convention.Convert(a.text, convention.End{Convention: base64}, convention.End{Convention: plain})
	if err != nil {
		return nil, nil
	}
	if o := c.encoded(inner, a.want, plain); wanted == base64 && o != nil && o.held[0] == base64 {
		return base64, o
	}
	if sources, _ := c.origins(inner, a.want); wanted == plain && len(sources) > 0 && sources[0].basis != manifests.Foreign {
		return base64, sources[0]
	}
	return nil, nil
}

// encoded returns a source that gave text and said in which encoding.
func (c *call) encoded(text string, want *manifests.Reading, plain *convention.Convention) *origin {
	origins, _ := c.origins(text, want)
	for _, o := range origins {
		if o.stated && len(o.held) == 1 && o.held[0] != plain && o.basis != manifests.Foreign && len(text) >= shortest {
			return o
		}
	}
	return nil
}

// keepsEncoded reports whether the call names a file that is meant to hold encoded text.
func (c *call) keepsEncoded() bool {
	for n := range c.arguments.All() {
		if n.Kind() == jsontree.String && slices.ContainsFunc([]string{`.b64"`, `.base64"`, `.hex"`}, func(s string) bool { return strings.HasSuffix(n.Raw(), s) }) {
			return true
		}
	}
	return false
}

// looksEncoded spares ordinary text the search for its source.
func looksEncoded(text string) bool {
	return len(text) >= shortest && !strings.Contains(text, " ") && (len(text) >= 3*shortest || !strings.ContainsAny(text, "-_."))
}

var assignment = regexp.MustCompile(`(?m)^[a-z_]+=\w`)

// surelyPlain reports whether text that is not in the wanted encoding is in no other either.
// Other alphabets, addresses, PEM blocks, form bodies, templates, lists of encoded values and abridged values are all left alone.
func surelyPlain(text string, wanted *convention.Convention) bool {
	prose := strings.ContainsFunc(text, func(r rune) bool { return r > '~' || strings.ContainsRune(` {}",;:!`, r) })
	prose = prose || strings.Contains(text, "</") || strings.Contains(text, "\n") && assignment.MatchString(text)
	packed := strings.NewReplacer(" ", "", ":", "", "0x", "").Replace(text)
	list := strings.Contains(text, ",") && (wanted.Name() == "hex" || !strings.Contains(text, " ")) &&
		!slices.ContainsFunc(strings.Split(packed, ","), func(item string) bool { return !wanted.Fits(item) })
	switch {
	case !prose, list, strings.HasPrefix(text, "data:"), strings.HasPrefix(text, "-----BEGIN"), strings.HasPrefix(text, "{{"), strings.HasPrefix(text, "${"), strings.HasSuffix(text, "…"):
		return false
	case strings.Contains(text, "://") && !strings.ContainsAny(text, " \n"):
		return wanted.Name() == "percent" && !strings.Contains(text, "%")
	case wanted.Name() == "percent":
		return !strings.ContainsAny(text, "%=")
	case wanted.Name() == "hex":
		return !wanted.Fits(packed) && !strings.Contains(text, "(")
	}
	return !wanted.Fits(packed) || strings.Count(text, " ") >= len(text)/60 // base64 in long runs
}
