package memory

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"bulla/internal/judge/extract"
)

var tool = &extract.Tool{Server: &extract.Server{Name: "pay"}}

func result(structured string) []byte { return []byte(`{"structuredContent":` + structured + `}`) }

func TestValuesAreDroppedWithoutWaitingForACall(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := New(time.Now)
		m.Add(tool, nil, result(`{"amount":4599}`))
		time.Sleep(lifetime - time.Second)
		assert.Len(t, m.Find("4599.0"), 1)
		time.Sleep(2 * time.Second)
		m.mu.Lock()
		defer m.mu.Unlock()
		assert.Empty(t, m.index)
	})
}

func TestItIsBounded(t *testing.T) {
	m := New(time.Now)
	for call := range maxResults + 10 {
		var rows []string
		for row := range 9 {
			rows = append(rows, fmt.Sprintf(`{"id":"r%d","amount":%[1]d,"state":"paid"}`, call*10+row))
		}
		m.Add(tool, nil, result(`{"rows":[`+strings.Join(rows, ",")+`]}`))
	}
	assert.Len(t, m.Find("paid"), MaxPlaces)
	assert.Empty(t, m.Find("r0"))
	m.mu.Lock()
	defer m.mu.Unlock()
	assert.LessOrEqual(t, max(m.values, len(m.index)), maxValues)
	assert.LessOrEqual(t, m.bytes, maxBytes)
}
