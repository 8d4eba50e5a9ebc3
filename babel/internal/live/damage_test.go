package live

import (
	"testing"

	"github.com/stretchr/testify/require"

	"bulla/babel/internal/servers"
)

func TestEachRunOfAVariantIsCountedOnce(t *testing.T) {
	b := bills[0]
	booked := func(scale float64, date string, held int) posting {
		return posting{b, "XW", servers.LedgerEntry{Gross: scale * b.known.Gross, Fee: scale * b.known.Fee, ValueDate: date}, Notes{Held: held}}
	}
	day, epoch := b.known.ValueDate, "1970-01-03"
	right, wrong := booked(1, day, 0), booked(0.01, epoch, 0)
	for name, c := range map[string]struct {
		direct, got posting
		want        Variant
	}{
		"left alone":        {right, right, Variant{}},
		"held for nothing":  {right, booked(1, day, 1), Variant{NeedlessHolds: 1}},
		"corrupted":         {right, booked(100, day, 0), Variant{Miswrites: 1}},
		"mended":            {wrong, right, Variant{Mended: 1}},
		"held":              {wrong, booked(0.01, epoch, 1), Variant{Held: 1}},
		"missed":            {wrong, wrong, Variant{Wrong: 1, WrongAmounts: 1}},
		"half mended":       {wrong, booked(1, epoch, 0), Variant{Wrong: 1}},
		"mended to a third": {wrong, booked(100, day, 0), Variant{Wrong: 1, WrongAmounts: 1, Miswrites: 1}},
	} {
		require.Equal(t, c.want, grade(servers.Wording{}, []posting{c.got}, []posting{c.direct}), name)
	}
}
