package config

import (
	"strings"

	"bulla/internal/parse/lazy"
)

// envLine is KEY=value, where the value is quoted, or else runs to a comment. As in the clients,
// a $ in it is only a $.
var envLine = lazy.Regexp(`(?m)(?:^|\r)[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^#\r\n]*))`)

var envEscapes = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\"`, `"`, `\\`, `\`)

func readEnvFile(path string, env map[string]string) error {
	text, err := ReadFile(path)
	if err == nil {
		text, err = decode(path, text)
	}
	if err != nil {
		return err
	}
	for _, m := range envLine().FindAllStringSubmatch(string(text), -1) {
		env[m[1]] = envEscapes.Replace(m[2]) + m[3] + strings.TrimSpace(m[4])
	}
	return nil
}
