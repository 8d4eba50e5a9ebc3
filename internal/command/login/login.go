// Package login signs the user in to a remote server, and out again.
package login

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"bulla/internal/output/terminal"
	"bulla/internal/secret"
	"bulla/internal/signin"
	"bulla/proxy"
)

const (
	// maxAttempts bounds the sign-ins for a server that demands more after each.
	maxAttempts  = 3
	probeTimeout = 30 * time.Second
)

// Options configures In.
type Options struct {
	Browser bool          // open the page, if there is a browser
	Timeout time.Duration // for the user to sign in
	In      io.Reader     // where a reply may be pasted
	Out     io.Writer
}

// In signs in to a server, and makes sure that the server takes the token.
func In(ctx context.Context, server proxy.Server, opts Options) error {
	account, err := signin.Open(server.URL, secret.ForURL(server.URL, server.Headers))
	if err != nil {
		return err
	}
	name := terminal.Line(server.Name)
	if signin.Overridden(server.URL, server.Headers) {
		return fmt.Errorf("%s has credentials in its config, which bulla would send in place of a token; remove them to sign in", name)
	}
	// A server that fails for another reason may still say how to sign in.
	_, challenge, failure := probe(ctx, server)
	plan, err := account.Plan(ctx, account.SettingsFor(signin.Settings(server.OAuth), server.Source), challenge)
	switch demanded := errors.Is(failure, proxy.ErrOAuth); {
	case demanded, err == nil && plan.Advertised:
	case failure != nil:
		return fmt.Errorf("cannot reach %s: %w", name, failure)
	case err == nil && account.Since().IsZero():
		fmt.Fprintf(opts.Out, "%s needs no sign-in, and offers none.\n", name)
		return nil
	}
	if err == nil {
		err = newUser(name, opts).signIn(ctx, server, account, plan)
	}
	if err != nil {
		return fmt.Errorf("cannot sign in to %s: %w", name, err)
	}
	return nil
}

// signIn goes again for as long as the server answers a sign-in with a new demand.
func (u *user) signIn(ctx context.Context, server proxy.Server, account *signin.Account, plan *signin.Plan) error {
	for attempts := 1; ; attempts++ {
		place, err := u.visit(ctx, plan)
		if err != nil && !plan.Advertised {
			return fmt.Errorf("%w. It has no OAuth metadata, so it may want a token in its headers instead", err)
		} else if err != nil {
			return err
		}
		tools, challenge, failure := probe(ctx, server)
		if !errors.Is(failure, proxy.ErrOAuth) {
			u.report(tools, failure, place)
			return nil
		}
		next, err := account.Plan(ctx, account.SettingsFor(signin.Settings(server.OAuth), server.Source), challenge)
		if err != nil {
			return err
		}
		if next.Repeats(plan) || attempts == maxAttempts {
			return refused(challenge)
		}
		fmt.Fprintf(u.Out, "%s now asks for another sign-in.\n", u.server)
		plan = next
	}
}

func refused(c signin.Challenge) error {
	if c.Wider {
		return fmt.Errorf("it needs the scope %.200q, which its authorization server did not grant", strings.Join(c.Scopes, " "))
	}
	return errors.New("it refuses the token that its authorization server gave")
}

func (u *user) report(tools int, failure error, place string) {
	if failure == nil {
		fmt.Fprintf(u.Out, "Signed in to %s, which has %s.\n", u.server, terminal.Count(tools, "tool"))
	} else {
		fmt.Fprintf(u.Out, "Signed in to %s, but it did not list its tools: %v\n", u.server, failure)
	}
	fmt.Fprintf(u.Out, "The tokens are in %s.\n", terminal.Line(place))
	fmt.Fprintln(u.Out, "If the server is not behind bulla yet, run bulla install to take it in.")
}

// probe connects as the proxy would.
func probe(ctx context.Context, server proxy.Server) (tools int, challenge signin.Challenge, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	backend, err := proxy.Inspect(ctx, server)
	if refusal, ok := errors.AsType[*signin.Refusal](err); ok {
		challenge = refusal.Challenge
	}
	return len(backend.Tools), challenge, err
}

// Out removes a server's tokens, and has them revoked.
func Out(ctx context.Context, server proxy.Server, out io.Writer) error {
	account, err := signin.Open(server.URL, secret.ForURL(server.URL, server.Headers))
	if err != nil {
		return err
	}
	name := terminal.Line(server.Name)
	switch farewell, err := account.Logout(ctx); {
	case err != nil:
		return fmt.Errorf("cannot sign out of %s: %w", name, err)
	case !farewell.SignedIn:
		fmt.Fprintf(out, "bulla is not signed in to %s.\n", name)
	case farewell.NotRevoked != nil:
		fmt.Fprintf(out, "Signed out of %s. The tokens are removed, but were not revoked: %v.\n", name, farewell.NotRevoked)
	default:
		fmt.Fprintf(out, "Signed out of %s. The tokens are removed and revoked.\n", name)
	}
	return nil
}
