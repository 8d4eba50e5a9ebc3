package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"bulla/internal/testenv"
)

func TestAuditOfRealServersEqualsThatOfTheirSavedManifests(t *testing.T) {
	script := func(name string) string {
		return filepath.Join(testenv.NodeModules(t), "@modelcontextprotocol", "server-"+name, "dist", "index.js")
	}
	servers := fmt.Sprintf(`"disk": {"command": "node", "args": [%q, "."]}, "hub": {"command": "node", "args": [%q]}`, script("filesystem"), script("github"))
	inFolder(t, map[string]string{
		".mcp.json":   `{"mcpServers": {` + servers + `}}`,
		"broken.json": `{"mcpServers": {` + servers + `, "mail": {"command": "node", "args": ["-e", "console.error('no token'); process.exit(3)"]}}}`,
	})
	live, _ := examine(t, 0, "audit", "--save", "saved", "--format", "json", "--budget", "2")
	saved, _ := examine(t, 0, "audit", "--manifests", "saved", "--format", "json", "--budget", "2")
	assert.Equal(t, live, saved)

	var report struct {
		Fee      int `json:"fee"`
		Homonyms []struct {
			Field string `json:"field"`
		} `json:"homonyms"`
		Repairs []struct {
			Tool string `json:"tool"`
		} `json:"repairs"`
	}
	require.NoError(t, json.Unmarshal([]byte(live), &report))
	assert.GreaterOrEqual(t, report.Fee, 22)
	assert.Equal(t, "head", report.Homonyms[0].Field)
	assert.Len(t, report.Repairs, 2)

	text, _ := examine(t, 0, "audit", "--manifests", "saved", "--max-fee", fmt.Sprint(report.Fee))
	assert.Regexp(t, `(?s)Known disagreements.*path_convention.*absolute.*disk.*repo_relative +hub.*== Unstated fields`, text)
	_, stderr := examine(t, 1, "audit", "--manifests", "saved", "--max-fee", fmt.Sprint(report.Fee-1))
	assert.Contains(t, stderr, "above --max-fee")

	text, stderr = examine(t, 1, "audit", "broken.json", "--max-fee", "1000")
	assert.Regexp(t, `(?s)Not counted.*mail.*no token.*Known disagreements`, text)
	assert.Contains(t, stderr, "the tools of mail could not be read")
}

func TestAuditOfManifestsWithAConfig(t *testing.T) {
	manifest := `{"tools": [{"name": "t", "inputSchema": {"properties": {"amount": {"type": "number"}}}}]}`
	inFolder(t, map[string]string{
		"m/a.json": manifest, "m/b.json": manifest,
		"more.yaml": "servers: {a: {command: unused}, c: {command: unused}}",
		"rules.yaml": `rules:
- {server: a, argument: amount, dimension: amount_unit, convention: cents}
- {server: b, argument: amount, dimension: amount_unit, convention: dollars}
- {server: b, argument: tip, ignore: true}`,
	})
	text, _ := examine(t, 0, "audit", "--manifests", "m")
	require.NoError(t, os.WriteFile("pasted.json", []byte("{"+text[strings.Index(text, `"rules"`):strings.LastIndex(text, "]")+1]+"}"), 0o600))
	_, stderr := examine(t, 2, "audit", "pasted.json", "--manifests", "m")
	assert.Contains(t, stderr, "fill in")

	text, stderr = examine(t, 0, "audit", "rules.yaml", "--manifests", "m")
	assert.Regexp(t, `cents +a +amount \(t\)\n +dollars +b `, text)
	assert.Regexp(t, `rules.yaml:4:.* matches no field`, stderr)

	examine(t, 0, "audit", "more.yaml", "--manifests", "m")
	examine(t, 1, "audit", "more.yaml", "--manifests", "m", "--save", "copy")
	text, _ = examine(t, 1, "audit", "more.yaml", "--manifests", "m", "--max-fee", "9", "--format", "sarif")
	log, err := sarif.FromString(text, sarif.WithStrictValidation())
	require.NoError(t, err)
	require.NoError(t, log.Validate())
	var rules []string
	for _, result := range log.Runs[0].Results {
		rules = append(rules, *result.RuleID)
	}
	assert.Equal(t, []string{"missing-server", "undisclosed", "failed-gate"}, rules)
}

func TestAuditAndDiagnoseRefuseBadInput(t *testing.T) {
	inFolder(t, map[string]string{"c.yaml": "tools: {a: {}}\nedges: [{from: a, to: b}]", "gone.yaml": "servers: {a: {command: ./gone}}"})
	for args, want := range map[string]string{
		"audit":                         "found no config",
		"audit --manifests .":           "holds no manifests",
		"audit gone.yaml --format xml":  `not "xml"`,
		"audit gone.yaml --max-fee -1":  "--max-fee",
		"audit gone.yaml --pack absent": "absent",
		"diagnose c.yaml":               `c.yaml:2: unknown tool "b"`,
		"diagnose c.yaml --budget -1":   "--budget",
	} {
		stdout, stderr := examine(t, 2, strings.Fields(args)...)
		assert.Empty(t, stdout)
		assert.Contains(t, stderr, want)
	}
	examine(t, 1, "audit", "gone.yaml")
}

func TestDiagnoseInEachFormat(t *testing.T) {
	for format, want := range map[string]string{
		"text": "× 1/100 (written as dollars, read as cents)", "json": `"score": "2/3"`,
		"sarif": `"ruleId": "disagreement"`, "html": `<path class="disagreement"`,
	} {
		stdout, _ := examine(t, 0, "diagnose", "../../internal/command/diagnose/testdata/invoice.yaml", "--format", format)
		assert.Contains(t, stdout, want)
	}
}

func TestAuditAgainstABaselineWithTheProjectsRules(t *testing.T) {
	manifest := func(description string) string {
		return fmt.Sprintf(`{"tools": [{"name": "t", "inputSchema": {"properties": {"amount": {"type": "number", "description": %q}}}}]}`, description)
	}
	inFolder(t, map[string]string{
		"old/a.json": manifest("In cents"), "old/b.json": manifest(""),
		"shop/m/a.json": manifest("In cents"), "shop/m/b.json": manifest(""), "shop/m/c.json": manifest(""),
	})
	t.Chdir("shop")
	examine(t, 0, "audit", "--manifests", "m", "--baseline", "m")
	examine(t, 2, "audit", "--manifests", "m", "--baseline", "absent")
	text, stderr := examine(t, 1, "audit", "--manifests", "m", "--baseline", "../old", "--format", "sarif")
	assert.Contains(t, text, `"text": "c__t amount (amount_unit) states no convention"`)
	assert.Contains(t, text, `"n_unstated_fields": 2`)
	assert.Contains(t, stderr, "1 unstated field")

	testenv.Write(t, "bulla.yaml", "rules: [{server: c, argument: amount, dimension: amount_unit, convention: cents}]")
	examine(t, 0, "audit", "--manifests", "m", "--baseline", "../old")
}
