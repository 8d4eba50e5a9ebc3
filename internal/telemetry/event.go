// Package telemetry writes and reads the proxy's log: JSON Lines that name servers, tools, fields
// and conventions, and never hold the value of an argument or a result.
package telemetry

import (
	"time"

	"bulla/manifests"
	"bulla/session"
)

// formatVersion changes only when a key changes its meaning. Keys and events may be added freely.
const formatVersion = 1

// The events, as the key "event" names them.
const (
	eventStart      = "start"      // a proxy started
	eventCall       = "call"       // a backend's tool was called
	eventAsk        = "ask"        // a meta-tool was called
	eventVerdict    = "verdict"    // a call was not safe, was asked about, or failed and was reviewed
	eventConversion = "conversion" // one value was converted
	eventAnswer     = "answer"     // a call that was not safe, or that followed a hold, ended
	eventLesson     = "lesson"     // a read-back showed a field's convention
)

// Action is what the proxy did with a call.
type Action string

// The actions.
const (
	Forwarded Action = "forwarded" // unchanged
	Noted     Action = "noted"     // unchanged, with a note on a doubt or on a failed check
	Mended    Action = "mended"
	Held      Action = "held"
	Resent    Action = "resent"    // unchanged, because the agent sent a held call again
	Asked     Action = "asked"     // nothing: a meta-tool was only asked about it
	Retried   Action = "retried"   // the server's error was answered by one mend
	Explained Action = "explained" // a note was added to the server's error
	Learned   Action = "learned"   // a read-back showed a field's convention
)

// Response is what the agent did after a hold.
type Response string

// The responses.
const (
	TookAdvice Response = "took_advice" // it sent the values that the hold gave
	Changed    Response = "changed"     // it sent the call with other values in the fields at fault
	SentAgain  Response = "sent_again"  // it sent the same call
)

// Answer is how a forwarded call ended.
type Answer string

// The answers.
const (
	Worked     Answer = "worked"
	Failed     Answer = "failed"
	Unanswered Answer = "unanswered" // it was cancelled or timed out, or its server crashed
)

// Event is one line of a log, as far as it is read back.
type Event struct {
	Version  int       `json:"v"`
	Run      string    `json:"run"`
	Time     time.Time `json:"time"`
	Event    string    `json:"event"`
	Project  string    `json:"project"`
	Call     uint64    `json:"call"`
	Server   string    `json:"server"`
	Tool     string    `json:"tool"`
	Action   Action    `json:"action"`
	Findings []Finding `json:"findings"`
	Follows  uint64    `json:"follows"` // the held call that this one is a Response to
	Response Response  `json:"response"`
	Answer   Answer    `json:"answer"`
	Lesson   *Lesson   `json:"lesson"`
}

// Finding is what may be stored of a session.Finding.
type Finding struct {
	Kind      session.Kind     `json:"kind"`
	Field     string           `json:"field"` // without indexes or data: files[].path, totals.*
	Dimension string           `json:"dimension"`
	From      string           `json:"from,omitempty"`
	To        string           `json:"to,omitempty"`
	Source    Source           `json:"source,omitzero"`
	Rules     []manifests.Rule `json:"rules,omitempty"`
}

// Source is the result field that a value was copied from.
type Source struct {
	Server string `json:"server"`
	Tool   string `json:"tool"`
	Field  string `json:"field"`
	// Column says that the tool runs whatever query it is given, so the field means something
	// else from one call to the next, and no rule can describe it.
	Column bool `json:"column,omitzero"`
}

// Lesson is what a read-back showed of one argument.
type Lesson struct {
	Field      string `json:"field"`
	Dimension  string `json:"dimension"`
	Convention string `json:"convention"`
	Wrong      int    `json:"stored_wrong,omitzero"` // how many records it showed to be stored wrong
}
