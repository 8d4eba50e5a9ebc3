// Package demo plays an agent that copies a value from one server into a call to another:
// first directly, then through the real proxy. All that it prints of calls comes from live processes.
package demo

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/mark3labs/mcp-go/client"
)

// scenes each return the answer to their last call.
var scenes = []struct {
	title string
	play  func(context.Context, agent) (string, error)
}{
	{"A charge in cents is booked in a ledger that takes dollars.", bookCharge},
	{"A file found on disk is committed under its absolute path.", commit("tax.py")},
	{"The same, with a file that lies in no clone of the repository.", commit("todo.txt")},
}

// files is a clone of acme/shop, and a file beside it.
var files = map[string]string{
	"shop/.git/HEAD":   "ref: refs/heads/main\n",
	"shop/.git/config": "[remote \"origin\"]\n\turl = https://forge.example/acme/shop.git\n",
	"shop/src/tax.py":  "RATE = 7\n",
	"notes/todo.txt":   "Check the tax rate.\n",
}

func bookCharge(ctx context.Context, a agent) (string, error) {
	text, err := a.call(ctx, "payments", "get_charge", map[string]string{"id": "ch_1042"})
	if err != nil {
		return "", err
	}
	var found charge
	if err := json.Unmarshal([]byte(text), &found); err != nil {
		return "", err
	}
	return a.call(ctx, "ledger", "record_income", struct {
		ChargeID string `json:"charge_id"`
		Amount   int64  `json:"amount"`
	}{found.ID, found.Amount})
}

func commit(file string) func(context.Context, agent) (string, error) {
	return func(ctx context.Context, a agent) (string, error) {
		path, err := a.call(ctx, "disk", "find_file", map[string]string{"name": file})
		if err != nil {
			return "", err
		}
		return a.call(ctx, "forge", "commit_file", struct {
			Owner string `json:"owner"`
			Repo  string `json:"repo"`
			Path  string `json:"path"`
		}{"acme", "shop", path})
	}
}

// Run plays the scenes in a scratch folder. bulla is the path of the bulla command, which also
// runs the backends. It is an error if the proxy made no difference to a scene.
func Run(ctx context.Context, bulla string, out io.Writer) error {
	dir, err := os.MkdirTemp("", "demo")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := layOut(dir, bulla); err != nil {
		return err
	}
	servers := map[string]*client.Client{}
	for name := range backends() {
		if servers[name], err = connect(ctx, dir, bulla, backendArgs(name)...); err != nil {
			return err
		}
		defer servers[name].Close()
	}
	proxy, err := connect(ctx, dir, bulla, "proxy", "--mode", "auto", "--config", configName)
	if err != nil {
		return err
	}
	defer proxy.Close()
	return play(ctx, out,
		agent{out, func(server, tool string) (*client.Client, string) { return servers[server], tool }},
		agent{out, func(server, tool string) (*client.Client, string) { return proxy, server + "__" + tool }})
}

func play(ctx context.Context, out io.Writer, direct, proxied agent) error {
	for i, scene := range scenes {
		fmt.Fprintf(out, "%d. %s\n\n   Directly:\n", i+1, scene.title)
		without, err := scene.play(ctx, direct)
		if err != nil {
			return err
		}
		fmt.Fprint(out, "\n   Through bulla proxy --mode auto:\n")
		with, err := scene.play(ctx, proxied)
		if err != nil {
			return err
		}
		if with == without {
			return fmt.Errorf("the proxy let the wrong call of scene %d through", i+1)
		}
		fmt.Fprintln(out)
	}
	_, err := fmt.Fprintln(out, `To put bulla in front of your own servers, run "bulla install".`)
	return err
}

const configName = "servers.json"

func backendArgs(name string) []string { return []string{"demo", "--backend", name} }

// layOut writes the files, and a config for the proxy.
func layOut(dir, bulla string) error {
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			return err
		}
	}
	type entry struct {
		Command string   `json:"command"`
		Args    []string `json:"args"`
	}
	servers := map[string]entry{}
	for name := range backends() {
		servers[name] = entry{bulla, backendArgs(name)}
	}
	config, err := json.Marshal(map[string]map[string]entry{"mcpServers": servers})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, configName), config, 0o600)
}
