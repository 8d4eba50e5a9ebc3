# The parser's amounts are in dollars, and the other two tools' are in cents.
name: invoice
tools:
  parser:
    internal_state: [total, due]
    observable_schema: [due]
    conventions: {amount_unit: dollars}
  settlement:
    internal_state: [amount, due]
    observable_schema: [due]
    conventions: {amount_unit: cents}
  ledger:
    internal_state: [amount]
    observable_schema: []
    conventions: {amount_unit: cents}
edges:
  - from: parser
    to: settlement
    dimensions:
      - {name: amount_unit, from_field: total, to_field: amount}
      - {name: due_date, from_field: due, to_field: due}
  - from: settlement
    to: ledger
    dimensions:
      - {name: amount_unit, from_field: amount, to_field: amount}
  - from: ledger
    to: parser
    dimensions:
      - {name: amount_unit, from_field: amount, to_field: total}
