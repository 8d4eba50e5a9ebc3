package ask

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/hashicorp/go-retryablehttp"

	"bulla/babel/internal/llm/trial"
	"bulla/internal/output/terminal"
)

// Endpoint is a model behind an OpenAI-compatible API.
type Endpoint struct {
	URL         *url.URL // the base, to which chat/completions is added
	Model, Key  string
	Temperature *float64 // nil leaves it to the model
	Timeout     time.Duration
}

type message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

type request struct {
	Model       string    `json:"model"`
	Messages    []message `json:"messages"`
	Temperature *float64  `json:"temperature,omitzero"`
}

type response struct {
	Choices []struct {
		Message message `json:"message"`
	} `json:"choices"`
}

const maxResponse = 4 << 20

// errRefused is about one prompt, such as one too long for the model. Others may still be answered.
var errRefused = errors.New("the endpoint refused the prompt")

// client tries a request five times if the endpoint is busy or out of reach, and heeds Retry-After.
func (e Endpoint) client() *retryablehttp.Client {
	c := retryablehttp.NewClient()
	c.Logger, c.ErrorHandler, c.HTTPClient.Timeout = nil, retryablehttp.PassthroughErrorHandler, e.Timeout
	return c
}

func (e Endpoint) complete(ctx context.Context, client *retryablehttp.Client, t trial.Trial) (string, error) {
	body, err := json.Marshal(request{e.Model, []message{{"system", t.System}, {"user", t.Prompt}}, e.Temperature})
	if err != nil {
		return "", err
	}
	post, err := retryablehttp.NewRequestWithContext(ctx, http.MethodPost, e.URL.JoinPath("chat", "completions").String(), body)
	if err != nil {
		return "", err
	}
	post.Header.Set("Content-Type", "application/json")
	if e.Key != "" {
		post.Header.Set("Authorization", "Bearer "+e.Key)
	}
	reply, err := client.Do(post)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	if body, err = io.ReadAll(http.MaxBytesReader(nil, reply.Body, maxResponse)); err != nil {
		return "", fmt.Errorf("reading an answer of at most %d MiB: %w", maxResponse>>20, err)
	}
	return e.decode(reply.StatusCode, body)
}

func (e Endpoint) decode(status int, body []byte) (string, error) {
	if slices.Contains([]int{http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity}, status) {
		return "", fmt.Errorf("%w with status %d: %s", errRefused, status, e.quote(body))
	}
	if status != http.StatusOK {
		return "", fmt.Errorf("the endpoint answered with status %d: %s", status, e.quote(body))
	}
	var r response
	if err := json.Unmarshal(body, &r, jsontext.AllowInvalidUTF8(true)); err != nil || len(r.Choices) == 0 {
		return "", fmt.Errorf("the endpoint's answer is no chat completion: %s", e.quote(body))
	}
	return r.Choices[0].Message.Content, nil
}

// quote makes a body fit for an error. Some endpoints repeat a key that they do not accept.
func (e Endpoint) quote(body []byte) string {
	said := string(bytes.TrimSpace(body))
	if e.Key != "" {
		said = strings.ReplaceAll(said, e.Key, "***")
	}
	return terminal.Clip(terminal.Line(said), 300)
}
