package servers

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryWordingButTheSilentOneTellsEachUnitApart(t *testing.T) {
	for _, w := range Wordings() {
		for _, v := range []Voice{w.Parser, w.Settlement} {
			meaning := map[label]string{}
			for _, b := range InvoiceClusters {
				names := v.Names(b)
				require.NotContains(t, names, "", w.Name)
				require.Len(t, slices.Compact(slices.Sorted(slices.Values(names[:]))), len(names), w.Name)
				for i, u := range []Unit{b.Amount, b.Rate, b.Date} {
					meaning[v.labels(b)[2+i]] = u.Name
				}
			}
			if w.Name != Silent {
				require.Len(t, meaning, 9, w.Name)
			}
		}
	}
}

// A wording that was changed after its score was seen would be blind no more.
func TestTheBlindWordingsAreAsTheyWereWritten(t *testing.T) {
	blind := slices.DeleteFunc(slices.Clone(Wordings()), func(w Wording) bool { return !w.Blind })
	require.Equal(t, "042bbfe4bc252894", fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, blind))))
}

func TestAStatementShowsWhatWasStored(t *testing.T) {
	in, err := InvoiceClusters["X"].parse(Inbox["INV-2026-0031"])
	require.NoError(t, err)
	plain, err := recast[Record](in)
	require.NoError(t, err)
	for cluster, want := range map[string][2]string{"X": {"$2,317.40", "1.4%"}, "W": {"$23.174", "1.4%"}, "Z": {"$0.23174", "0.00014%"}} {
		l := &ledger{Books: InvoiceClusters[cluster]}
		id, err := l.settle(plain)
		require.NoError(t, err)
		shown, err := l.show(id)
		require.NoError(t, err)
		require.Equal(t, want, [2]string{shown.Amount, shown.FeeRate})
		require.Equal(t, cluster != "Z", shown.Issued == "2026-01-21T00:00:00Z", cluster)
	}
}
