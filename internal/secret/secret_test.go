package secret

import (
	"encoding/base64"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSecretsOfACommand(t *testing.T) {
	t.Setenv("SOME_API_TOKEN", "inherited1")
	t.Setenv("SOME_AUTHOR", "Shakespeare")
	data := filepath.Join(t.TempDir(), "absent.db")
	mask := ForCommand(
		[]string{"server-name", "--api-key=joined1", "--token", "apart1", "--port", "123456", "--no-auth", "--verbose", "-e", "PGPASSWORD=dock er&1",
			"--header", "Authorization: Bearer header1", "--config", `{"apiKey":"json01","region":"europe"}`,
			"postgres://me:p%40ssword@db/shop", "https://example.com/mcp?access_key=query1&team=finance", "--key=x", "positional"},
		map[string]string{"ANYTHING": "unnamed1", "LEVEL": "verbose", "DATA": data, "KEY_FILE": data, "QUOTED": `a"b&c/d e`, "PEM": "first line\nsecond line\n"})
	for _, secret := range []string{"inherited1", "joined1", "apart1", "dock er&1", "header1", "json01", "p@ssword", "p%40ssword", "query1",
		"unnamed1", `a"b&c/d e`, `a\"b&c/d e`, "a%22b%26c%2Fd+e", "second line", base64.StdEncoding.EncodeToString([]byte("me:p@ssword"))} {
		assert.Equal(t, "got [hidden].", mask.Text("got "+secret+"."), secret)
	}
	for _, plain := range []string{"Shakespeare", "server-name", "123456", "--verbose", "europe", "finance", "positional", "x", data} {
		assert.Equal(t, plain, mask.Text(plain))
	}
}

func TestSecretsOfAURL(t *testing.T) {
	mask := ForURL("https://me:pw@example.com/in-the-path/mcp?k=in-the-query", map[string]string{"X-Team": "in a-header-1", "X-Api-Key": "short1"})
	assert.Equal(t, "example.com/[hidden]/mcp [hidden] [hidden] [hidden] Basic [hidden]",
		mask.Text("example.com/in-the-path/mcp in-the-query a-header-1 short1 Basic bWU6cHc="))
}

func TestShapes(t *testing.T) {
	random := strings.Repeat("aB3", 8)
	for text, want := range map[string]string{
		"mysql://root:x@db/shop":                        "mysql://root:[hidden]@db/shop",
		"Authorization: Bearer " + random + "==":        "Authorization: Bearer [hidden]",
		`{"refresh_token": "` + random + `"}`:           `{"refresh_token": "[hidden]"}`,
		"eyJ" + random + "." + random + "." + random:    "[hidden]",
		"using ghp_" + random + ", sk-" + random:        "using [hidden], [hidden]",
		"Basic authentication failed at http://h:80/@x": "",
		"task-management-server-extension":              "",
		"access_token: missing":                         "",
	} {
		if want == "" {
			want = text
		}
		assert.Equal(t, want, new(Mask).Text(text))
	}
}

func TestATokenInUseOutlastsThoseThatItReplaces(t *testing.T) {
	var mask Mask
	for i := range 2 * maxTokens {
		mask.Learn("client-secret", "", "token-"+strings.Repeat("x", i)+"!")
	}
	assert.Equal(t, "[hidden] token-!", mask.Tokens("client-secret token-!"))
}

func TestPlainURLs(t *testing.T) {
	for address, want := range map[string]bool{
		"https://mcp.example.com": true, "http://127.0.0.1:8000/v1/accounting/mcp/": true,
		"https://me:pw@example.com/mcp": false, "https://example.com/mcp?key=1": false, "https://example.com/s/a1B2c3D4e5/mcp": false,
	} {
		assert.Equal(t, want, IsPlainURL(address), address)
	}
}
