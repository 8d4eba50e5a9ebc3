package telemetry

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"bulla/manifests"
	"bulla/proxy"
	"bulla/session"
)

func described(definition string) *servers {
	s := new(servers)
	s.set(proxy.Backend{Server: proxy.Server{Name: "s"}, Tools: []proxy.Tool{{Name: "t", Definition: []byte(definition)}}})
	return s
}

func TestKeysThatAreDataAreNotLogged(t *testing.T) {
	s := described(`{"name":"t","inputSchema":{"properties":{"dryRun":{},"Due date":{},"md5_hex":{},"owed":{"additionalProperties":{"$ref":"#/$defs/debt"}}},
		"$defs":{"debt":{"properties":{"größe":{}}}}}}`)
	for path, want := range map[string]string{
		"[3].md5_hex":                         "[].md5_hex",
		"Due date":                            "Due date",
		"dry_run":                             "dry_run",
		"rows[0][1].unitPrice":                "rows[][].unitPrice",
		"owed.alice.größe":                    "owed.*.größe",
		"owed.john.q.public@corp.example.org": "owed.*",
		"owed.john.q.public@corp.example.org.amount": "owed.*.amount",
		"totals.2026-03-04":                          "totals.*",
		"data.sk_live_abcdefghijkl":                  "data.*",
		"data.line_4242":                             "data.*",
		"data.Total Price":                           "data.*",
	} {
		kept := s.redact("s", session.Finding{Field: path, Source: &session.Source{Server: "s", Field: path}, Rules: []manifests.Rule{{Server: "s", Result: path}}})
		assert.Equal(t, want, kept.Field)
		assert.Equal(t, want, kept.Source.Field)
		if NamesField(want) {
			assert.Equal(t, []manifests.Rule{{Server: "s", Result: want}}, kept.Rules)
		} else {
			assert.Empty(t, kept.Rules, path)
		}
	}
	assert.Equal(t, "*", s.redact("another", session.Finding{Field: "owed"}).Field)
}

func TestQueryToolsAreToldFromSearches(t *testing.T) {
	for definition, want := range map[string]bool{
		`{"name":"ask","inputSchema":{"properties":{"sql":{}}}}`:                                           true,
		`{"name":"ask","description":"Runs a SELECT on SQLite","inputSchema":{"properties":{"query":{}}}}`: true,
		`{"name":"run_query"}`: true,
		`{"name":"search_invoices","inputSchema":{"properties":{"query":{"description":"Words to look for"}}}}`: false,
		`{"name":"get_statement","inputSchema":{"properties":{"statement_id":{}}}}`:                             false,
	} {
		kept := described(definition).redact("s", session.Finding{Source: &session.Source{Server: "s", Tool: "t"}})
		assert.Equal(t, want, kept.Source.Column, definition)
	}
}
