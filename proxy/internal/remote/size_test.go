package remote

import (
	"bufio"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnOversizeAnswerNamesTheLimitAndEndsNothing(t *testing.T) {
	const limit = 1 << 20
	answer := func(size int) string {
		return `{"jsonrpc":"2.0","id":1,"result":{"text":"` + strings.Repeat("x", size) + `"}}`
	}
	for name, write := range map[string]func(http.ResponseWriter, string){
		"announced": func(w http.ResponseWriter, text string) {
			w.Header().Set("Content-Length", fmt.Sprint(len(text)))
			fmt.Fprint(w, text)
		},
		"chunked": func(w http.ResponseWriter, text string) { fmt.Fprint(w, text) },
		"one line": func(w http.ResponseWriter, text string) {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: "+text+"\n\n")
		},
		"many lines": func(w http.ResponseWriter, text string) {
			w.Header().Set("Content-Type", "text/event-stream")
			fmt.Fprint(w, "data: "+strings.ReplaceAll(text, strings.Repeat("x", 1000), strings.Repeat("x", 1000)+"\ndata: ")+"\n\n")
		},
	} {
		t.Run(name, func(t *testing.T) {
			sizes := make(chan int, 1)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Type", "application/json")
				write(w, answer(<-sizes))
			}))
			defer server.Close()
			c, err := Dial(Config{Name: "far", URL: server.URL, MaxMessage: limit})
			require.NoError(t, err)
			answers := bufio.NewReader(c.Stdout)
			ask := func(id, size int) string {
				sizes <- size
				fmt.Fprintf(c.Stdin, `{"jsonrpc":"2.0","id":%d,"method":"ping"}`+"\n", id)
				line, err := answers.ReadString('\n')
				require.NoError(t, err)
				return line
			}
			assert.Contains(t, ask(1, 2*limit), "larger than the limit of 1 MB")
			assert.Contains(t, ask(2, 3), `"xxx"`)
			assert.NoError(t, c.Stop())
		})
	}
}
