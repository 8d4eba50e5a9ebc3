package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// payAnd writes a config with the demo's payments, whose charge is 4599 cents, and a server of testdata.
func (w *world) payAnd(t *testing.T, name string) string {
	return w.write(t, "shop/servers.yaml", fmt.Sprintf(
		"servers:\n  pay: {command: bulla demo --backend payments}\n  %s: {command: node, args: [%q]}", name, testdata(name+".cjs")))
}

// userFile returns the text of a file in bulla's config folder, wherever this system has that.
func (w *world) userFile(name string) string {
	for _, folder := range []string{".config", "Library/Application Support"} {
		if text, err := os.ReadFile(filepath.Join(w.home, folder, "bulla", name)); err == nil {
			return string(text)
		}
	}
	return ""
}

func TestASecondProcessAppliesALessonOfTheFirst(t *testing.T) {
	t.Parallel()
	w := newWorld(t)
	w.env = append(w.env, "BULLA_GROUP="+w.home)
	second := w.connect(t, "", "bulla", "proxy", "--mode", "auto", "--config", w.payAnd(t, "ledger"))
	second.call("pay__get_charge", object{"id": "ch_1"})

	pay := w.connect(t, "", "bulla", "run", "--name", "pay", "--mode", "auto", "--", "bulla", "demo", "--backend", "payments")
	first := w.connect(t, "", "bulla", "run", "--name", "ledger", "--mode", "auto", "--", "node", testdata("ledger.cjs"))
	first.tools()
	pay.tools()
	pay.call("get_charge", object{"id": "ch_1"})
	assert.Contains(t, first.call("book", object{"amount": 4599}).text(), `id "e1": amount = 4599 came back as $4599.00`)
	assert.Equal(t, "Booked entry e2 for $731.25.", first.call("book", object{"amount": 731.25}).text())

	// The first waits only so long for a busy disk.
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		assert.Contains(c, w.userFile("lessons.json"), `"proven": true`)
	}, time.Minute, 10*time.Millisecond)
	assert.NotContains(t, w.userFile("lessons.json"), "731.25")
	assert.Contains(t, second.call("ledger__book", object{"amount": 4599}).text(), "Booked entry e1 for $45.99.")
}

func TestTheUserIsAskedOnce(t *testing.T) {
	t.Parallel()
	for _, era := range []string{"stateful", "stateless"} {
		w := newWorld(t)
		out, err := w.command("node", testdata("asked.cjs"), era, "bulla", "proxy", "--mode", "auto", "--ask", "--config", w.payAnd(t, "books")).Output()
		require.NoError(t, err, era)
		var seen struct {
			Questions []string `json:"questions"`
			Answers   []string `json:"answers"`
		}
		require.NoError(t, json.Unmarshal(out, &seen))
		require.Len(t, seen.Questions, 1, era)
		assert.Contains(t, seen.Questions[0], "Is 4599 here $45.99 or $4,599.00?")
		assert.Equal(t, []string{"got 45.99", "got 45.99"}, seen.Answers, era)
		assert.Contains(t, w.userFile("bulla.yaml"), "convention: dollars")
	}
}
