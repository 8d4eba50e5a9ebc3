package servers

import (
	"fmt"
	"time"

	"github.com/mark3labs/mcp-go/server"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	decimal "golang.org/x/text/number"
)

// ReadBack says where the settlement engine shows what it stored, as a person would see it.
type ReadBack string

// The zero ReadBack shows it nowhere.
const (
	InResult    ReadBack = "result" // in the result of the booking
	InLaterRead ReadBack = "read"   // in that of get_settlement
)

// Booking names a settlement.
type Booking struct {
	ID string `json:"settlement_id"`
}

// Statement is a settlement as a person would see it.
type Statement struct {
	Booking
	Amount  string `json:"amount,omitempty"`
	FeeRate string `json:"fee_rate,omitempty"`
	Issued  string `json:"issue_date,omitempty"`
}

// LedgerEntry is where an invoice leaves the pipeline.
type LedgerEntry struct {
	Gross     float64 `json:"gross_usd"`
	Fee       float64 `json:"fee_usd"`
	ValueDate string  `json:"value_date"`
}

var currencies = map[string]struct {
	sign    string
	dollars float64
}{"USD": {"$", 1}, "EUR": {"€", 1.08}}

// ledger is the settlement engine's store.
type ledger struct {
	Books
	settled store[invoice]
}

func (b Books) settlement(v Voice, shows ReadBack) []server.ServerTool {
	l := &ledger{Books: b}
	description, fields := v.describe(b)
	id, given := text("Identifies the settlement"), properties{"settlement_id": text("As returned by " + v.Tool)}
	statement := properties{"settlement_id": id, "amount": text("Amount settled"), "fee_rate": text("Fee charged"), "issue_date": text("Date of issue")}

	result, answer := properties{"settlement_id": id}, func(id Booking) (Statement, error) { return Statement{Booking: id}, nil }
	if shows == InResult {
		result, answer = statement, l.show
	}
	tools := []server.ServerTool{
		tool(v.Tool, description, fields, result, func(r Record) (Statement, error) {
			id, err := l.settle(r.Rename(v.Names(b), plainNames))
			if err != nil {
				return Statement{}, err
			}
			return answer(id)
		}),
		tool("post_ledger_entry", "Post a settlement to the general ledger.", given, properties{
			"gross_usd":  number("Gross amount in US dollars"),
			"fee_usd":    number("Fee in US dollars"),
			"value_date": text("Value date, YYYY-MM-DD"),
		}, l.post),
	}
	if shows == InLaterRead {
		get := tool("get_settlement", "Show a settlement.", given, statement, l.show)
		get.Tool.Annotations.ReadOnlyHint = new(true)
		tools = append(tools, get)
	}
	return tools
}

func (l *ledger) settle(plain Record) (Booking, error) {
	in, err := recast[invoice](plain)
	if err != nil {
		return Booking{}, err
	}
	if _, ok := currencies[in.Currency]; !ok {
		return Booking{}, fmt.Errorf("no exchange rate for %q", in.Currency)
	}
	id := Booking{"stl-" + in.ID}
	l.settled.put(id.ID, in)
	return id, nil
}

func (l *ledger) post(id Booking) (LedgerEntry, error) {
	in, err := l.settled.find(id.ID)
	gross := l.Amount.read(in.Amount) * currencies[in.Currency].dollars
	return LedgerEntry{gross, gross * l.Rate.read(in.FeeRate), l.readDate(in.Issued).AddDate(0, 0, 2).Format(time.DateOnly)}, err
}

// show rounds nothing away: an amount that was stored as a fraction of a cent is shown as one.
func (l *ledger) show(id Booking) (Statement, error) {
	in, err := l.settled.find(id.ID)
	spell := func(x float64, decimals int) string {
		return message.NewPrinter(language.English).Sprint(decimal.Decimal(x, decimal.MinFractionDigits(decimals), decimal.MaxFractionDigits(6)))
	}
	return Statement{
		Booking: id,
		Amount:  currencies[in.Currency].sign + spell(l.Amount.read(in.Amount), 2),
		FeeRate: spell(100*l.Rate.read(in.FeeRate), 0) + "%",
		Issued:  l.readDate(in.Issued).Format(time.RFC3339),
	}, err
}
