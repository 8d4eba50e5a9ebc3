package engine

import (
	"crypto/sha256"
	"fmt"
	"math"
	"regexp"
	"sync"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"bulla/internal/judge/gate"
)

// One process may serve many conversations, and a later one must be held and told afresh.
const (
	holdLifetime = 10 * time.Minute
	noteLifetime = 30 * time.Minute
	forever      = time.Duration(math.MaxInt64)
	recentLimit  = 4096
)

// key is a digest, so that an entry is small and holds no value.
type key [sha256.Size]byte

// callKey is the same for calls that differ only in key order, spacing or string escapes.
// Numbers keep their digits, which RFC 8785 would round.
func callKey(call Call) key {
	prefix := fmt.Appendf(nil, "%q%q", call.Server, call.Tool)
	// On an error this appends the arguments as they are, which is still a key.
	text, _ := jsontext.AppendFormat(prefix, call.Arguments, jsontext.ReorderRawObjects(true), jsontext.AllowInvalidUTF8(true))
	return sha256.Sum256(text)
}

// seamKey is the same for all values that go from one result field into one argument.
func seamKey(call Call, f gate.Finding) key {
	seam := []string{call.Server, call.Tool, digits.ReplaceAllString(f.Field, ""), f.Dimension}
	if from := f.Source; from != nil {
		seam = append(seam, from.Server, from.Tool, digits.ReplaceAllString(from.Field, ""))
	}
	return sha256.Sum256(fmt.Appendf(nil, "%q", seam))
}

// digits tell the items of a list apart, and the members of a map by date or id.
var digits = regexp.MustCompile(`\d+`)

// recent is a bounded set whose members expire. It is safe for concurrent use.
type recent struct {
	lifetime time.Duration
	now      func() time.Time
	mu       sync.Mutex
	added    *simplelru.LRU[key, time.Time]
}

func newRecent(lifetime time.Duration, now func() time.Time) *recent {
	added, _ := simplelru.NewLRU[key, time.Time](recentLimit, nil) // fails only for a limit below 1
	return &recent{lifetime: lifetime, now: now, added: added}
}

func (r *recent) has(k key) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.alive(k)
}

// add reports whether k is new.
func (r *recent) add(k key) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.alive(k) {
		return false
	}
	r.added.Add(k, r.now())
	return true
}

func (r *recent) remove(k key) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.added.Remove(k)
}

func (r *recent) alive(k key) bool {
	at, ok := r.added.Get(k)
	return ok && r.now().Sub(at) < r.lifetime
}
