package rank

import (
	"fmt"
	"maps"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func affine(numerator, denominator, offset int64) Map {
	m, err := NewMap(big.NewRat(numerator, denominator), big.NewRat(offset, 1))
	if err != nil {
		panic(err)
	}
	return m
}

func spelled(m Map) string { return m.Scale().RatString() + " " + m.Offset().RatString() }

func triangle(ab, bc, ca Map) *Network {
	n := new(Network)
	n.Add(Link{From: "A", To: "B", Field: "amount", Map: ab})
	n.Add(Link{From: "B", To: "C", Field: "amount", Map: bc})
	n.Add(Link{From: "C", To: "A", Field: "amount", Map: ca})
	return n
}

// The next two are the examples of section 3.5 of "BABEL", with their maps as printed.
func TestMismatchesThatCancelHaveNoHolonomyButAreSevere(t *testing.T) {
	n := triangle(affine(1, 100, 0), affine(100, 1, 0), Map{})
	assert.Equal(t, "1 0", spelled(n.Cycles()[0].Holonomy))
	assert.InDelta(t, (99+99+0+99)/4.0, n.Severity(), 1e-9)
	assert.InDeltaSlice(t, []float64{37.125, 37.125, 0}, n.Frustration(), 1e-9)
	assert.Empty(t, n.Repairs(1), "one bridge only moves the error into the holonomy")
	assert.Len(t, n.Repairs(8), 2)
}

func TestOneRepairImprovesHolonomyAHundredfold(t *testing.T) {
	n := triangle(affine(1, 100, 0), Map{}, affine(1, 100, 0))
	plan := n.Repairs(1)
	assert.Equal(t, "1/10000 0", spelled(n.Cycles()[0].Holonomy))
	require.Len(t, plan, 1)
	assert.Equal(t, 0, plan[0].Link, "the paper bridges A→B")
	n.SetMap(plan[0].Link, Map{})
	assert.Equal(t, "1/100 0", spelled(n.Cycles()[0].Holonomy))
}

func TestRepairsThatOnlyDoHarmAreNotPlanned(t *testing.T) {
	// Bridging any one of these lets two others multiply.
	var n Network
	for i, m := range []Map{affine(100, 1, 0), affine(1, 100, 0), affine(100, 1, 0), affine(1, 100, 0)} {
		n.Add(Link{From: fmt.Sprint(i), To: fmt.Sprint((i + 1) % 4), Field: "amount", Map: m})
	}
	assert.Empty(t, n.Repairs(1))
	assert.Len(t, n.Repairs(4), 4)
}

func TestRepairsCutOffAGroupOfLikeTools(t *testing.T) {
	var n Network
	for _, pair := range []string{"ab", "bc", "ca", "XY", "aX", "bY", "cY"} {
		l := Link{From: pair[:1], To: pair[1:], Field: "amount"}
		if l.From >= "a" && l.To < "a" { // capitals are in cents
			l.Map = affine(1, 100, 0)
		}
		n.Add(l)
	}
	plan := n.Repairs(3)
	require.Len(t, plan, 3)
	for i, r := range plan {
		assert.Equal(t, []int{4 + i, 0}, []int{r.Link, r.Set})
		assert.InDelta(t, n.Severity()/3, r.Gain, 1e-9)
	}
}

func TestRepairsBridgeAWholeFieldWhereEveryPartOfItWouldDoHarm(t *testing.T) {
	// Two triangles share a tool, and its neighbours differ from it and from each other.
	units := map[byte]int64{'o': 1, 'a': 100, 'b': 10000, 'c': 100, 'd': 10000}
	var n Network
	for _, pair := range []string{"oa", "ob", "oc", "od", "ab", "cd", "ad"} {
		n.Add(Link{From: pair[:1], To: pair[1:], Field: "amount", Map: affine(units[pair[0]], units[pair[1]], 0), Bounded: true})
	}
	assert.Empty(t, n.Repairs(2))
	plan := n.Repairs(7)
	require.Len(t, plan, 7)
	assert.Zero(t, plan[6].Set)
}

func TestAFieldOnWhichAllAgreeDoesNotDiluteTheSeverity(t *testing.T) {
	n := triangle(affine(1, 100, 0), affine(100, 1, 0), Map{})
	before := n.Severity()
	n.Add(Link{From: "B", To: "A", Field: "date"})
	assert.Equal(t, before, n.Severity())
}

func TestArithmeticStopsAtItsLimit(t *testing.T) {
	ring := func(m func(i int64) Map) *Network {
		n := new(Network)
		n.LimitArithmetic(100_000)
		for i := range int64(1000) {
			n.Add(Link{From: fmt.Sprint(i), To: fmt.Sprint((i + 1) % 1000), Map: m(i)})
		}
		return n
	}
	assert.True(t, ring(func(i int64) Map { return affine(1e9+2*i+1, 1<<30, 0) }).OverLimit())
	assert.False(t, ring(func(i int64) Map { return affine(1e9+i, 1e9+i+1, 0) }).OverLimit(), "these cancel as they go")
}

func TestMaps(t *testing.T) {
	fahrenheit := affine(9, 5, 32)
	assert.Equal(t, "5/9 -160/9", spelled(fahrenheit.Inverse()))
	assert.Equal(t, "18/5 65", spelled(fahrenheit.Then(affine(2, 1, 1))))
	assert.True(t, fahrenheit.Then(fahrenheit.Inverse()).IsIdentity())
	for want, m := range map[float64]Map{0: affine(1, 1, 0), 1: affine(1, 1, 1000), 2: affine(-1, 1, 6), 99: affine(1, 100, 0)} {
		assert.Equal(t, want, m.Distortion(), spelled(m))
	}
	_, err := NewMap(new(big.Rat), one)
	assert.Error(t, err)
}

func TestScoresStayFiniteWhereFloatsWouldOverflow(t *testing.T) {
	huge := affine(1e18, 1, 0)
	for range 6 {
		huge = huge.Then(huge)
	}
	n := triangle(huge, huge, huge.Inverse())
	assert.InEpsilon(t, maxDistortion, n.Severity(), 1e-9)
	assert.Len(t, n.Repairs(3), 3)
}

var sampleMaps = []Map{{}, {}, affine(100, 1, 0), affine(1, 100, 0), affine(1, 1, 1), affine(-1, 1, 6), affine(1, 86400, 25569)}

func randomLink(random *rand.Rand, tools, fields int) Link {
	return Link{
		From: fmt.Sprint(random.IntN(tools)), To: fmt.Sprint(random.IntN(tools)), Field: fmt.Sprint(random.IntN(fields)),
		Map: sampleMaps[random.IntN(len(sampleMaps))], Weight: float64(random.IntN(3)) / 4, Bounded: random.IntN(2) == 0,
	}
}

// networks calls check after each step of seeded sequences of changes, with the links by id.
func networks(check func(n *Network, links map[int]Link)) {
	random := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		n, links := new(Network), map[int]Link{}
		for range 50 {
			l, ids := randomLink(random, 6, 2), slices.Sorted(maps.Keys(links))
			switch choice := random.IntN(4); {
			case choice == 0 && len(ids) > 0:
				id := ids[random.IntN(len(ids))]
				n.Remove(id)
				delete(links, id)
			case choice == 1 && len(ids) > 0:
				id := ids[random.IntN(len(ids))]
				n.SetMap(id, l.Map)
				changed := links[id]
				changed.Map = l.Map
				links[id] = changed
			default:
				links[n.Add(l)] = l
			}
			check(n, links)
		}
	}
}

func TestHolonomyIsTheProductAlongEachCycleAfterAnyChanges(t *testing.T) {
	networks(func(n *Network, links map[int]Link) {
		var basis []Vector
		steps := 0
		for _, c := range n.Cycles() {
			first := links[c.Steps[0].Link]
			at, product, vector := first.From, Map{}, Vector{}
			for _, s := range c.Steps {
				l := links[s.Link]
				if s.Backward {
					l = Link{From: l.To, To: l.From, Field: l.Field, Map: l.Map.Inverse()}
				}
				require.Equal(t, []string{at, first.Field}, []string{l.From, l.Field})
				at, product, vector[s.Link] = l.To, product.Then(l.Map), one
			}
			require.Equal(t, first.From, at)
			require.Equal(t, spelled(product), spelled(c.Holonomy))
			require.InDelta(t, product.Distortion(), n.links[c.Steps[0].Link].closes.residue(), 1e-9*product.Distortion())
			basis, steps = append(basis, vector), steps+len(c.Steps)
		}
		require.Equal(t, steps, n.Steps())
		var fresh Network
		for _, id := range slices.Sorted(maps.Keys(links)) {
			fresh.Add(links[id])
		}
		require.Len(t, fresh.Cycles(), Of(basis))
		require.InDelta(t, fresh.Severity(), n.Severity(), 1e-9*fresh.Severity())
	})
}

func TestFrustrationAddsUpAndRepairsGainWhatTheySay(t *testing.T) {
	networks(func(n *Network, links map[int]Link) {
		severity, sum := n.Severity(), 0.0
		for _, part := range n.Frustration() {
			sum += part
		}
		require.InDelta(t, severity, sum, 1e-9*severity)

		plan, lowest := n.Repairs(3), severity
		for id, l := range links {
			n.SetMap(id, Map{})
			lowest = min(lowest, n.Severity())
			n.SetMap(id, l.Map)
		}
		if exceeds(severity, lowest) {
			require.InDelta(t, severity-lowest, n.Repairs(1)[0].Gain, 1e-6*severity, "no single repair is better")
		}
		require.LessOrEqual(t, len(plan), 3)
		left := severity
		for _, r := range plan {
			require.Positive(t, r.Gain)
			n.SetMap(r.Link, Map{})
			left -= r.Gain
		}
		require.InDelta(t, left, n.Severity(), 1e-6*severity)
		for _, r := range plan {
			n.SetMap(r.Link, links[r.Link].Map)
		}
	})
}

func TestNoSetThatThePlannerSkipsIsBetter(t *testing.T) {
	networks(func(n *Network, links map[int]Link) {
		severity, best := n.Severity(), 0.0
		for _, set := range n.candidates() {
			for _, l := range set {
				n.SetMap(l.id, Map{})
			}
			best = max(best, (severity-n.Severity())/float64(len(set)))
			for _, l := range set {
				n.SetMap(l.id, links[l.id].Map)
			}
		}
		require.InDelta(t, best, append(n.Repairs(len(links)), Repair{})[0].Gain, 1e-6*severity)
	})
}

func TestPlanningStopsAtItsLimitAndLeavesTheNetworkAsItWas(t *testing.T) {
	n, _ := largeNetwork(rand.New(rand.NewPCG(7, 8)))
	severity, cycles := n.Severity(), n.Cycles()
	// Weighing each set in full would take more steps than this.
	whole, finished := n.RepairsWithin(20, 10_000_000)
	require.True(t, finished)
	require.Len(t, whole, 20)

	part, finished := n.RepairsWithin(20, 1_000_000)
	assert.False(t, finished)
	require.NotEmpty(t, part)
	assert.Equal(t, whole[:len(part)], part)
	assert.Equal(t, severity, n.Severity())
	assert.Equal(t, cycles, n.Cycles())
}

// largeNetwork has 500 tools and 1,500 links. Each tool has one of the sample maps as its convention.
func largeNetwork(random *rand.Rand) (n *Network, links []Link) {
	n = new(Network)
	for range 1500 {
		from, to := random.IntN(500), random.IntN(500)
		misread := sampleMaps[from%len(sampleMaps)].Then(sampleMaps[to%len(sampleMaps)].Inverse())
		links = append(links, Link{From: fmt.Sprint(from), To: fmt.Sprint(to), Field: "value", Map: misread})
		n.Add(links[len(links)-1])
	}
	return n, links
}

func BenchmarkUpdateAt500Tools(b *testing.B) {
	b.Run("bridge or unbridge", func(b *testing.B) {
		random := rand.New(rand.NewPCG(7, 8))
		n, links := largeNetwork(random)
		for id, i := 0, 0; b.Loop(); i++ {
			if i%2 == 0 {
				id = random.IntN(len(links))
				n.SetMap(id, Map{})
			} else {
				n.SetMap(id, links[id].Map)
			}
		}
	})
	b.Run("remove or add", func(b *testing.B) {
		random := rand.New(rand.NewPCG(7, 8))
		n, links := largeNetwork(random)
		ids := random.Perm(len(links))
		for slot, i := 0, 0; b.Loop(); i++ {
			if i%2 == 0 {
				slot = random.IntN(len(ids))
				n.Remove(ids[slot])
			} else {
				links = append(links, links[ids[slot]])
				ids[slot] = n.Add(links[ids[slot]])
			}
		}
	})
}

func BenchmarkEightRepairsAt500Tools(b *testing.B) {
	n, _ := largeNetwork(rand.New(rand.NewPCG(7, 8)))
	for b.Loop() {
		n.Repairs(8)
	}
}
