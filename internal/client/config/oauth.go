package config

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"bulla/proxy"
)

var oauthKeys = []string{"clientId", "clientSecret", "clientMetadataUrl", "scopes", "callbackPort"}

// oauth reads how to sign in to a remote server.
func (e *entry) oauth() proxy.OAuth {
	n := e.keys.get("oauth")
	if _, err := n.flag(""); err == nil { // Some clients have a switch of that name.
		return proxy.OAuth{}
	}
	keys, err := n.object(`"oauth"`)
	e.check(err)
	for _, m := range keys {
		if isYAML(m.key.file) && !slices.Contains(oauthKeys, m.name) {
			e.warn(m.key, "the key %q is ignored", "oauth."+m.name)
		}
	}
	text := func(key string) string {
		text, err := keys.get(key).text(strconv.Quote("oauth." + key))
		e.check(err)
		return e.expand(keys.get(key), text)
	}
	o := proxy.OAuth{ClientID: text("clientId"), ClientSecret: text("clientSecret"), ClientMetadataURL: text("clientMetadataUrl"),
		Scopes: e.scopes(keys.get("scopes"))}
	if port := text("callbackPort"); port != "" {
		number, err := strconv.ParseUint(port, 10, 16)
		if o.CallbackPort = int(number); err != nil {
			e.fail(keys.get("callbackPort"), `"oauth.callbackPort" must be a port, up to 65535`)
		}
	}
	if o.ClientSecret != "" && !keys.get("clientId").present() {
		e.fail(keys.get("clientSecret"), `"oauth.clientSecret" needs a "clientId"`)
	}
	if o.ClientMetadataURL != "" && !isDocumentURL(o.ClientMetadataURL) {
		e.fail(keys.get("clientMetadataUrl"), `"oauth.clientMetadataUrl" must be an https:// address with a path`)
	}
	return o
}

// scopes reads a list, or one text with spaces as Claude Code has it.
func (e *entry) scopes(n node) (scopes []string) {
	if n.present() && n.Kind == yaml.ScalarNode {
		return strings.Fields(e.expand(n, n.Value))
	}
	texts, err := n.texts(`"oauth.scopes"`)
	e.check(err)
	for _, text := range texts {
		scopes = append(scopes, strings.Fields(e.expand(n, text))...)
	}
	return scopes
}

func isDocumentURL(text string) bool {
	u, ok := parseURL(text)
	return ok && u.Scheme == "https" && len(u.Path) > 1
}

// source returns the file that the entry stands in, as it can be named from any folder.
func (e *entry) source() string {
	if e.key.file == "" {
		return ""
	}
	path, _ := filepath.Abs(e.key.file) // Without it, the file is looked for in the usual places.
	return path
}
