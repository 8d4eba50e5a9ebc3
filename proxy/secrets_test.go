package proxy

import (
	"encoding/base64"
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAFailingServersStderrShowsNoSecret(t *testing.T) {
	t.Parallel()
	const key, value = "dummy-key-1", "dummy-value-1"
	// One secret lies across the width of a kept line, and one across that of a piece.
	s := role("fail", "fail", "--api-key="+key, strings.Repeat("x", 395)+value, strings.Repeat("x ", 4093)+value, "env is "+value)
	s.Env = map[string]string{"ANYTHING": value}
	_, err := Inspect(t.Context(), s)
	failure, ok := errors.AsType[*BackendError](err)
	require.True(t, ok)
	c := launch(t, legacy, Options{Servers: []Server{s}}, testTiming).ready()
	said := c.response(c.call("fail__echo", `{}`))
	c.logs(`\[fail\] env is \[hidden\]`)
	for _, text := range []string{strings.Join(failure.Stderr, "\n"), string(said), c.log.String()} {
		assert.Contains(t, text, "env is [hidden]")
		assert.NotContains(t, text, "dummy")
	}
}

func TestALocalServersRefusalShowsNoSecret(t *testing.T) {
	t.Parallel()
	s := Server{Env: map[string]string{"TOKEN": token}}
	assert.EqualError(t, s.masked([]byte(`{"code":1,"message":"bad `+token+`"}`)), "bad [hidden] (error 1)")
}

func TestTheURLsPasswordDoesNotComeBack(t *testing.T) {
	t.Parallel()
	server := host(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Error(w, r.Header.Get("Authorization"), http.StatusInternalServerError)
	}))
	_, err := Inspect(t.Context(), Server{URL: strings.Replace(server.URL, "//", "//me:pw@", 1)})
	require.ErrorContains(t, err, "Basic [hidden]")
	assert.NotContains(t, err.Error(), base64.StdEncoding.EncodeToString([]byte("me:pw")))
}
