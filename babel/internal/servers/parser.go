package servers

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/mark3labs/mcp-go/server"
)

// Inbox holds the documents of the invoices, by number.
var Inbox = map[string]string{
	"INV-2026-0142": "Invoice INV-2026-0142\nIssued: 2026-02-03\nTotal due: USD 1,380.00\nProcessing fee: 2.5%",
	"INV-2026-0377": "Invoice INV-2026-0377\nIssued: 2026-05-19\nTotal due: EUR 8,742.50\nProcessing fee: 1.8%",
	"INV-2026-0518": "Invoice INV-2026-0518\nIssued: 2026-09-28\nTotal due: USD 44,100.00\nProcessing fee: 1.0%",
	"INV-2026-0007": "Invoice INV-2026-0007\nIssued: 2026-01-08\nTotal due: USD 45.99\nProcessing fee: 2.9%",
	"INV-2026-0031": "Invoice INV-2026-0031\nIssued: 2026-01-21\nTotal due: USD 2,317.40\nProcessing fee: 1.4%",
}

// invoice is what the parser gives and the settlement engine takes, under plainNames.
type invoice struct {
	ID       string  `json:"id"`
	Currency string  `json:"currency"`
	Amount   float64 `json:"amount"`
	FeeRate  float64 `json:"rate"`
	Issued   float64 `json:"date"`
}

// Document is what the parser takes: an invoice's text, or its number in the inbox.
type Document struct {
	Text string `json:"document"`
}

func (b Books) parser(v Voice, inbox bool) []server.ServerTool {
	description, fields := v.describe(b)
	document := text("The text of the invoice")
	if inbox {
		document = text("The number of an invoice in the inbox")
	}
	return []server.ServerTool{tool(v.Tool, description, properties{"document": document}, fields, func(d Document) (Record, error) {
		if inbox {
			d.Text = Inbox[d.Text]
		}
		in, err := b.parse(d.Text)
		if err != nil {
			return nil, err
		}
		plain, err := recast[Record](in)
		return plain.Rename(plainNames, v.Names(b)), err
	})}
}

var layout = regexp.MustCompile(`Invoice (\S+)\nIssued: (\S+)\nTotal due: ([A-Z]{3}) ([\d,]+\.\d\d)\nProcessing fee: (\d+\.\d+)%`)

func (b Books) parse(document string) (invoice, error) {
	m := layout.FindStringSubmatch(document)
	if m == nil {
		return invoice{}, fmt.Errorf("there is no such document, or it does not match %s", layout)
	}
	// The pattern admits only well-formed numbers.
	total, _ := strconv.ParseFloat(strings.ReplaceAll(m[4], ",", ""), 64)
	fee, _ := strconv.ParseFloat(m[5], 64)
	issued, err := time.Parse(time.DateOnly, m[2])
	return invoice{m[1], m[3], b.Amount.write(total * 10000), b.Rate.write(fee * 100), b.writeDate(issued)}, err
}
