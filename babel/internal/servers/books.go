package servers

import (
	"math"
	"slices"
	"time"
)

// Unit is one way to write a number.
type Unit struct {
	Name string  // as an operator would put it in a rule
	per  float64 // how many of it make one
}

// Books are the conventions of an invoice server.
type Books struct {
	Amount, Rate, Date Unit
	epoch              time.Time
}

var (
	major = Unit{"dollars", 1}
	minor = Unit{"cents", 100}
	pips  = Unit{"basis_points", 10000}

	fraction    = Unit{"decimal", 1}
	percent     = Unit{"percent", 100}
	basisPoints = Unit{"basis_points", 10000}

	unixSeconds = Unit{"epoch_seconds", 86400}
	unixDays    = Unit{"epoch_days", 1}
	excelSerial = Unit{"excel_serial", 1}

	unixEpoch  = time.Unix(0, 0).UTC()
	excelEpoch = time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
)

// InvoiceClusters are those of section 6.6: W is X but for its amounts, and V is Y but for its amounts.
var InvoiceClusters = map[string]Books{
	"X": {major, fraction, unixSeconds, unixEpoch},
	"Y": {minor, percent, excelSerial, excelEpoch},
	"Z": {pips, basisPoints, unixDays, unixEpoch},
	"W": {minor, fraction, unixSeconds, unixEpoch},
	"V": {major, percent, excelSerial, excelEpoch},
}

// Distance counts the conventions on which two servers differ.
func (b Books) Distance(other Books) int {
	return trues(b.Amount != other.Amount, b.Rate != other.Rate, b.Date != other.Date)
}

func trues(all ...bool) int { return len(slices.DeleteFunc(all, func(b bool) bool { return !b })) }

// write takes a quantity in ten-thousandths, which holds every figure on an invoice exactly.
func (u Unit) write(tenThousandths float64) float64 {
	return math.Round(tenThousandths) * u.per / 10000
}

func (u Unit) read(written float64) float64 { return written / u.per }

func (b Books) writeDate(t time.Time) float64 {
	return float64(t.Unix()-b.epoch.Unix()) / 86400 * b.Date.per
}

func (b Books) readDate(written float64) time.Time {
	return time.Unix(b.epoch.Unix()+int64(math.Round(b.Date.read(written)*86400)), 0).UTC()
}
