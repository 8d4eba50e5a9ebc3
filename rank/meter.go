package rank

import "math/big"

// meter bounds the work of composing maps. Fractions that do not cancel grow with each link of a
// chain, and reducing one takes time in the square of its length.
type meter struct{ spent, limit int }

// LimitArithmetic has the network give up once composing maps has cost more than a limit. A fraction
// of w 64-bit words costs w², each time that it is composed. Without a call there is no limit.
func (n *Network) LimitArithmetic(limit int) { n.meter.limit = limit }

// OverLimit reports whether the network has given up. Its holonomy is then wrong for good.
func (n *Network) OverLimit() bool { return n.meter.over() }

func (m *meter) over() bool { return m.limit > 0 && m.spent > m.limit }

// compose returns first.Then(next), or the identity once the limit is passed.
func (m *meter) compose(first, next Map) Map {
	if m.limit > 0 {
		w := words(first.scale, first.offset, next.scale, next.offset)
		m.spent += w * w
	}
	if m.over() {
		return Map{}
	}
	return first.Then(next)
}

func words(fractions ...*big.Rat) int {
	bits := 0
	for _, f := range fractions {
		if f != nil {
			bits += f.Num().BitLen() + f.Denom().BitLen()
		}
	}
	return bits / 64
}
