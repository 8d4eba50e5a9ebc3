package proxy

import (
	"errors"
	"fmt"
	"slices"

	"bulla/proxy/internal/wire"
)

// question is what User.Choose puts to the user: a form with one field, whose values are the choices.
type question struct {
	text    string
	choices []string
}

const (
	questionMethod = "elicitation/create"
	questionField  = "answer"
)

var (
	errCannotAsk = errors.New("the client cannot put a question to its user")
	errDeclined  = errors.New("the user made no choice")
)

// canAsk reports whether a client with these capabilities shows forms. One that names no mode does.
func canAsk(capabilities []byte) bool {
	modes := wire.Get(capabilities, "elicitation")
	return wire.IsObject(modes) && (wire.Get(modes, "form") != nil || wire.Get(modes, "url") == nil)
}

// params returns those of the request. They name no mode, as every revision then means a form.
func (q question) params() wire.Object {
	var choices [][]byte
	for _, choice := range q.choices {
		choices = append(choices, wire.Quote(choice))
	}
	field := wire.Object{}.WithText("type", "string").WithText("title", "Answer").With("enum", wire.Array(choices...))
	form := wire.Object{}.WithText("type", "object").With("properties", wire.Object{}.With(questionField, field.JSON()).JSON()).
		With("required", wire.Array(wire.Quote(questionField)))
	return wire.Object{}.WithText("message", q.text).With("requestedSchema", form.JSON())
}

// chosen returns the index of the choice in the client's answer.
func (q question) chosen(a answer) (int, error) {
	if a.failure != nil {
		return 0, fmt.Errorf("asking the user: %w", rpcError(a.failure))
	}
	choice := wire.Get(a.result, "content", questionField)
	i := slices.Index(q.choices, wire.Text(choice))
	if wire.Text(wire.Get(a.result, "action")) != "accept" || !wire.IsString(choice) || i < 0 {
		return 0, errDeclined
	}
	return i, nil
}
