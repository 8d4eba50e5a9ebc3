// Package ask puts trials to a model, and keeps its answers.
package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"bulla/babel/internal/llm/trial"
)

// Run asks each trial that the journal has no answer to, some at a time, and calls answered after
// each. It goes on past a prompt that is refused, and stops at any other error.
func Run(ctx context.Context, e Endpoint, trials []trial.Trial, j *Journal, atOnce int, answered func(trial.Trial)) error {
	open := slices.DeleteFunc(slices.Clone(trials), func(t trial.Trial) bool {
		_, done := j.answers.Texts[t.ID]
		return done
	})
	client, refusals := e.client(), make([]error, len(open))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(atOnce)
	for i, t := range open {
		group.Go(func() error {
			text, err := e.complete(ctx, client, t)
			if err == nil {
				err = j.add(trial.Answer{Version: trial.Version, ID: t.ID, Model: e.Model, Digest: t.Digest(), Text: &text})
			}
			switch {
			case errors.Is(err, errRefused):
				refusals[i] = fmt.Errorf("%s: %w", t.ID, err)
			case err != nil:
				return fmt.Errorf("%s: %w", t.ID, err)
			default:
				answered(t)
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return cmp.Or(refusals...)
}
