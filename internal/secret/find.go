package secret

import (
	"encoding/base64"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Shorter values would hide ordinary words and numbers.
const (
	shortestNamed   = 6 // of a value whose name says that it is secret
	shortestUnnamed = 8
)

// ForCommand returns the mask of a server that is started with these arguments, and with env
// added to this process's environment.
func ForCommand(args []string, env map[string]string) *Mask {
	var f finder
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		f.named(name, value)
	}
	for name, value := range env {
		f.named(name, value)
		f.add(value, shortestUnnamed)
	}
	flag := ""
	for _, arg := range args {
		if strings.HasPrefix(arg, "-") {
			f.within(arg)
		} else {
			f.named(flag, arg)
		}
		if flag = ""; strings.HasPrefix(arg, "-") && !strings.Contains(arg, "=") {
			flag = arg
		}
	}
	return &Mask{configured: f}
}

// ForURL returns the mask of a server that is reached at this address, with these headers.
func ForURL(address string, headers map[string]string) *Mask {
	var f finder
	if u, err := url.Parse(address); err == nil {
		f.inURL(u)
		for _, part := range append(strings.Split(u.Path, "/"), u.RawQuery, u.User.Username()) {
			f.add(part, shortestUnnamed)
		}
		for _, values := range u.Query() {
			for _, value := range values {
				f.add(value, shortestUnnamed)
			}
		}
	}
	for name, value := range headers {
		f.named(name, value)
		for _, part := range append(strings.Fields(value), value) {
			f.add(part, shortestUnnamed)
		}
	}
	return &Mask{configured: f}
}

// IsPlainURL reports whether an address has no room for a key: no user, no query, and a path of short words.
func IsPlainURL(address string) bool { return patterns().plainURL.MatchString(address) }

// finder gathers secrets.
type finder []string

// add takes a value line by line, since that is how a key's text is printed.
func (f *finder) add(value string, shortest int) {
	for line := range strings.Lines(value) {
		if line = strings.TrimSpace(line); len(line) >= shortest && !isPlace(line) {
			*f = append(*f, line)
		}
	}
}

// named takes a value if its name says that it is secret, and in any case the secrets within it.
func (f *finder) named(name, value string) {
	if isSecretName(name) {
		f.credential(value)
	}
	f.within(value)
}

// credential takes a value such as "Bearer abc" without its scheme, as a server may echo it so.
func (f *finder) credential(value string) {
	if scheme, rest, ok := strings.Cut(value, " "); ok && slices.Contains(schemes, strings.ToLower(scheme)) {
		value = rest
	}
	f.add(value, shortestNamed)
}

var schemes = []string{"bearer", "basic", "token"}

// within finds the secrets in text such as --api-key=abc, {"token": "abc"} or postgres://me:abc@db.
func (f *finder) within(text string) {
	if !strings.ContainsAny(text, "=:") {
		return
	}
	for _, at := range patterns().name.FindAllStringSubmatchIndex(text, -1) {
		if isSecretName(text[at[2]:at[3]]) {
			rest := text[at[1]:]
			f.credential(rest) // In an argument, the value may hold any character.
			f.credential(patterns().value.FindString(rest))
		}
	}
	for _, address := range patterns().address.FindAllString(text, -1) {
		if u, err := url.Parse(address); err == nil {
			f.inURL(u)
		}
	}
}

func (f *finder) inURL(u *url.URL) {
	for name, values := range u.Query() {
		if isSecretName(name) {
			f.add(strings.Join(values, "\n"), shortestNamed)
		}
	}
	if u.User != nil {
		password, _ := u.User.Password()
		f.add(password, shortestNamed)
		f.add(base64.StdEncoding.EncodeToString([]byte(u.User.Username()+":"+password)), shortestNamed) // as Basic sends it
	}
}

// isSecretName reports whether a word of name ends as those of secrets do: apiKey, PGPASSWORD.
func isSecretName(name string) bool { return patterns().secretName.MatchString(name) }

// isPlace reports whether value is a path in a folder that exists. An error must be able to name it.
func isPlace(value string) bool {
	folder := filepath.Dir(value)
	if folder == filepath.Dir(folder) {
		folder = value
	}
	if !filepath.IsAbs(folder) {
		return false
	}
	_, err := os.Stat(folder)
	return err == nil
}

type patternSet struct{ secretName, name, value, address, plainURL *regexp.Regexp }

var patterns = sync.OnceValue(func() patternSet {
	return patternSet{
		secretName: regexp.MustCompile(`(?i)(key|token|secret|password|passwd|passphrase|credentials?|authorization|cookie|(^|[^a-z])(auth|bearer|dsn|jwt|pass|pat|pwd))($|[^a-z])`),
		name:       regexp.MustCompile(`([\w-]+)["']?\s*[=:]\s*["']?`),
		value:      regexp.MustCompile(`^(?i:(?:bearer|basic|token) )?[^\s"'&;,]*`),
		address:    regexp.MustCompile(`[A-Za-z][\w+.-]*://[^\s"']+`),
		plainURL:   regexp.MustCompile(`^https?://[^/@?#]+(/([a-z._-]{0,15}|[\w.-]{0,7}))*$`),
	}
})
