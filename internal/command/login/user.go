package login

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"sync"

	"bulla/internal/output/terminal"
	"bulla/internal/signin"
)

// user is the person at the terminal.
type user struct {
	Options
	server string
	pasted func() <-chan string // the lines of In that are not blank
}

func newUser(server string, opts Options) *user {
	return &user{opts, server, sync.OnceValue(func() <-chan string {
		lines := make(chan string)
		go func() { // It ends with the input, or with the program.
			for in := bufio.NewScanner(opts.In); in.Scan(); {
				if line := strings.Trim(in.Text(), " \t\"'<>"); line != "" {
					lines <- line
				}
			}
		}()
		return lines
	})}
}

// visit has the user sign in, and returns where the tokens are kept.
func (u *user) visit(ctx context.Context, plan *signin.Plan) (place string, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, u.Timeout, fmt.Errorf("nobody signed in within %v", u.Timeout))
	defer cancel()
	attempt, err := plan.Begin(ctx)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(u.Out, "To sign in to %s, open this page:\n\n  %s\n\n", u.server, terminal.Line(attempt.Page))
	if len(plan.Scopes) > 0 {
		fmt.Fprintf(u.Out, "It asks for: %s\n", terminal.Line(strings.Join(plan.Scopes, " ")))
	}
	fmt.Fprintln(u.Out, "If the browser is on another machine, it will end at an address that it cannot load. Paste that address here.")
	if u.Browser {
		openPage(attempt.Page)
	}
	for {
		select {
		case <-attempt.Done():
			return attempt.Result()
		case line := <-u.pasted():
			err := attempt.Reply(line)
			if err == nil {
				return attempt.Result()
			}
			fmt.Fprintf(u.Out, "Not taken: %v.\n", err)
		}
	}
}
