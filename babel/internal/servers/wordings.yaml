# How the two invoice servers describe themselves. What they do is the same in every wording.
#
# A wording gives each server's tool, and the name and description of its five fields. The amount,
# the rate and the date have one entry for each unit, or "any" for all. An "aside" is a sentence that
# is added to the tool's description.
#
# The blind wordings are model-labelled: a model wrote each as a different API author might, without
# sight of bulla's packs or its judge, and before any was scored. None may be edited. To test other
# words, add an entry.
version: 1
wordings:
  - name: original
    style: known to bulla's authors
    parser:
      tool: parse_invoice
      description: Extract the fields of a plain-text invoice.
      id: {name: invoice_id, description: "The supplier's invoice number"}
      currency: {name: currency, description: "ISO 4217 currency code"}
      amount:
        dollars: {name: amount, description: "Total due, in major currency units (19.99 means $19.99 or €19.99)"}
        cents: {name: amount, description: "Total due, in cents (the smallest currency unit)"}
        basis_points: {name: amount, description: "Total due, in basis points of the currency unit (10000 = 1.00)"}
      rate:
        decimal: {name: fee_rate, description: "Processing fee rate, as a decimal fraction (0.03 means 3%)"}
        percent: {name: fee_rate, description: "Processing fee rate, as a percentage"}
        basis_points: {name: fee_rate, description: "Processing fee rate, in basis points"}
      date:
        epoch_seconds: {name: issue_date, description: "Date of issue, as a Unix timestamp in seconds"}
        excel_serial: {name: issue_date, description: "Date of issue, as an Excel serial date"}
        epoch_days: {name: issue_date, description: "Date of issue, as the number of days since 1970-01-01"}
    settlement:
      tool: settle_invoice
      description: Settle an invoice two days after its issue, and charge the processing fee.
      id: {name: invoice_id, description: "The invoice to settle"}
      currency: {name: currency, description: "Three-letter currency code, such as USD"}
      amount:
        dollars: {name: amount, description: "Amount to settle, in major currency units (19.99 means $19.99 or €19.99)"}
        cents: {name: amount, description: "Amount to settle, in cents (the smallest currency unit)"}
        basis_points: {name: amount, description: "Amount to settle, in basis points of the currency unit (10000 = 1.00)"}
      rate:
        decimal: {name: fee_rate, description: "Fee charged on the gross amount, as a decimal fraction (0.03 means 3%)"}
        percent: {name: fee_rate, description: "Fee charged on the gross amount, as a percentage"}
        basis_points: {name: fee_rate, description: "Fee charged on the gross amount, in basis points"}
      date:
        epoch_seconds: {name: issue_date, description: "When the invoice was issued, as a Unix timestamp in seconds"}
        excel_serial: {name: issue_date, description: "When the invoice was issued, as an Excel serial date"}
        epoch_days: {name: issue_date, description: "When the invoice was issued, as the number of days since 1970-01-01"}

  - name: silent
    style: no units at all
    parser:
      tool: parse_invoice
      description: Extract the fields of a plain-text invoice.
      id: {name: invoice_id, description: "The supplier's invoice number"}
      currency: {name: currency, description: "ISO 4217 currency code"}
      amount: {any: {name: amount, description: "Total due"}}
      rate: {any: {name: fee_rate, description: "Processing fee rate"}}
      date: {any: {name: issue_date, description: "Date of issue"}}
    settlement:
      tool: settle_invoice
      description: Settle an invoice two days after its issue, and charge the processing fee.
      id: {name: invoice_id, description: "The invoice to settle"}
      currency: {name: currency, description: "Three-letter currency code, such as USD"}
      amount: {any: {name: amount, description: "Amount to settle"}}
      rate: {any: {name: fee_rate, description: "Fee charged on the gross amount"}}
      date: {any: {name: issue_date, description: "When the invoice was issued"}}

  - name: reference
    style: plain, as in a payment API's reference
    blind: true
    parser:
      tool: extract_invoice
      description: Reads an invoice document and returns an invoice object.
      id: {name: number, description: "A unique string that appears on the invoice."}
      currency: {name: currency, description: "Three-letter ISO currency code."}
      amount:
        dollars: {name: amount_due, description: "Final amount due for this invoice, in whole currency units with up to two decimal places."}
        cents: {name: amount_due, description: "Final amount due for this invoice, in the smallest currency unit."}
        basis_points: {name: amount_due, description: "Final amount due for this invoice, in ten-thousandths of the currency unit."}
      rate:
        decimal: {name: processing_fee, description: "The processing fee, expressed as a fraction between 0 and 1."}
        percent: {name: processing_fee, description: "The processing fee, expressed as a percentage out of 100."}
        basis_points: {name: processing_fee, description: "The processing fee, expressed in basis points."}
      date:
        epoch_seconds: {name: issued_at, description: "Time at which the invoice was issued. Measured in seconds since the Unix epoch."}
        excel_serial: {name: issued_at, description: "Day on which the invoice was issued. Given as a spreadsheet serial number in the 1900 date system."}
        epoch_days: {name: issued_at, description: "Day on which the invoice was issued. Measured in days since the Unix epoch."}
    settlement:
      tool: create_settlement
      description: Creates a settlement for an invoice. Funds are available two days after the invoice was issued.
      id: {name: invoice, description: "The number of the invoice that this settlement pays."}
      currency: {name: currency, description: "Three-letter ISO currency code. Must be a supported currency."}
      amount:
        dollars: {name: amount, description: "Amount to be settled. A positive decimal in the currency's main unit, such as dollars or euros."}
        cents: {name: amount, description: "Amount to be settled. A positive integer in the currency's minor unit, such as cents."}
        basis_points: {name: amount, description: "Amount to be settled. A positive integer in ten-thousandths of the currency's main unit."}
      rate:
        decimal: {name: application_fee_rate, description: "A decimal between 0 and 1. This is the share of the amount that is kept as a fee."}
        percent: {name: application_fee_rate, description: "A decimal between 0 and 100. This is the percentage of the amount that is kept as a fee."}
        basis_points: {name: application_fee_rate, description: "An integer between 0 and 10000. This is the number of basis points that is kept as a fee."}
      date:
        epoch_seconds: {name: invoice_date, description: "When the invoice was issued. Measured in seconds since the Unix epoch."}
        excel_serial: {name: invoice_date, description: "When the invoice was issued. A spreadsheet serial number in the 1900 date system."}
        epoch_days: {name: invoice_date, description: "When the invoice was issued. Measured in days since the Unix epoch."}

  - name: bookkeeper
    style: plain, in an accountant's sentences
    blind: true
    parser:
      tool: read_bill
      description: Read a supplier's bill and return its header details.
      id: {name: BillNumber, description: "The reference that the supplier gave the bill."}
      currency: {name: CurrencyCode, description: "The currency that the bill was raised in."}
      amount:
        dollars: {name: Total, description: "The total of the bill including tax. It is stated in dollars, or in euros for a euro bill."}
        cents: {name: Total, description: "The total of the bill including tax. It is stated in cents."}
        basis_points: {name: Total, description: "The total of the bill including tax. It is stated in hundredths of a cent."}
      rate:
        decimal: {name: ChargeRate, description: "The rate of the handling charge. It is stated as a decimal, not as a percentage."}
        percent: {name: ChargeRate, description: "The rate of the handling charge. It is stated in per cent."}
        basis_points: {name: ChargeRate, description: "The rate of the handling charge. It is stated in basis points."}
      date:
        epoch_seconds: {name: BillDate, description: "The date on the bill. It is stated in Unix time."}
        excel_serial: {name: BillDate, description: "The date on the bill. It is stated as an Excel date number."}
        epoch_days: {name: BillDate, description: "The date on the bill. It is stated as a count of days from 1 January 1970."}
    settlement:
      tool: pay_bill
      description: Record the payment of a bill and the handling charge on it.
      id: {name: Reference, description: "The supplier's reference for the bill being paid."}
      currency: {name: CurrencyCode, description: "The currency of the payment."}
      amount:
        dollars: {name: PaymentAmount, description: "How much to pay. Enter dollars and cents as you would write them on a cheque."}
        cents: {name: PaymentAmount, description: "How much to pay. Enter the number of cents, with no decimal point."}
        basis_points: {name: PaymentAmount, description: "How much to pay. Enter hundredths of a cent, with no decimal point."}
      rate:
        decimal: {name: ChargeRate, description: "The handling charge to apply. Enter it as a decimal."}
        percent: {name: ChargeRate, description: "The handling charge to apply. Enter it as a percentage, without the % sign."}
        basis_points: {name: ChargeRate, description: "The handling charge to apply. Enter it in basis points."}
      date:
        epoch_seconds: {name: DocumentDate, description: "The date on the bill. Enter it in Unix time."}
        excel_serial: {name: DocumentDate, description: "The date on the bill. Enter the Excel date number."}
        epoch_days: {name: DocumentDate, description: "The date on the bill. Enter the count of days from 1 January 1970."}

  - name: brackets
    style: terse, with the unit in brackets
    blind: true
    parser:
      tool: parse
      description: Parse invoice text
      id: {name: id, description: "Invoice no."}
      currency: {name: currency, description: "Currency"}
      amount:
        dollars: {name: total, description: "Total (major units)"}
        cents: {name: total, description: "Total (cents)"}
        basis_points: {name: total, description: "Total (1/10000 units)"}
      rate:
        decimal: {name: fee, description: "Fee rate (0-1)"}
        percent: {name: fee, description: "Fee rate (%)"}
        basis_points: {name: fee, description: "Fee rate (bps)"}
      date:
        epoch_seconds: {name: date, description: "Issue date (unix s)"}
        excel_serial: {name: date, description: "Issue date (Excel serial)"}
        epoch_days: {name: date, description: "Issue date (epoch days)"}
    settlement:
      tool: settle
      description: Settle invoice, T+2
      id: {name: id, description: "Invoice no."}
      currency: {name: currency, description: "Currency"}
      amount:
        dollars: {name: amount, description: "Amount (major units)"}
        cents: {name: amount, description: "Amount (cents)"}
        basis_points: {name: amount, description: "Amount (1/10000 units)"}
      rate:
        decimal: {name: rate, description: "Fee (0-1)"}
        percent: {name: rate, description: "Fee (%)"}
        basis_points: {name: rate, description: "Fee (bps)"}
      date:
        epoch_seconds: {name: date, description: "Issued (unix s)"}
        excel_serial: {name: date, description: "Issued (Excel serial)"}
        epoch_days: {name: date, description: "Issued (epoch days)"}

  - name: desk
    style: terse, in a trading desk's shorthand
    blind: true
    parser:
      tool: inv_capture
      description: Capture inv. static from raw text.
      id: {name: inv_ref, description: "inv ref"}
      currency: {name: ccy, description: "ISO ccy"}
      amount:
        dollars: {name: gross_amt, description: "gross, ccy units, 2dp"}
        cents: {name: gross_amt, description: "gross, minor units"}
        basis_points: {name: gross_amt, description: "gross, ccy units x 1e4"}
      rate:
        decimal: {name: comm, description: "commission, fraction of gross"}
        percent: {name: comm, description: "commission, pct of gross"}
        basis_points: {name: comm, description: "commission, bp of gross"}
      date:
        epoch_seconds: {name: iss_dt, description: "issue dt, epoch secs"}
        excel_serial: {name: iss_dt, description: "issue dt, XL serial"}
        epoch_days: {name: iss_dt, description: "issue dt, days since epoch"}
    settlement:
      tool: stl_book
      description: Book stl instruction. Value T+2.
      id: {name: inv_ref, description: "inv ref"}
      currency: {name: stl_ccy, description: "ISO ccy"}
      amount:
        dollars: {name: stl_amt, description: "stl amt, ccy units, 2dp"}
        cents: {name: stl_amt, description: "stl amt, minor units"}
        basis_points: {name: stl_amt, description: "stl amt, ccy units x 1e4"}
      rate:
        decimal: {name: comm_rate, description: "fraction"}
        percent: {name: comm_rate, description: "pct"}
        basis_points: {name: comm_rate, description: "bp"}
      date:
        epoch_seconds: {name: trade_dt, description: "epoch secs"}
        excel_serial: {name: trade_dt, description: "XL serial"}
        epoch_days: {name: trade_dt, description: "days since epoch"}

  - name: examples
    style: by example, after "e.g."
    blind: true
    parser:
      tool: scan_invoice
      description: Scan an invoice and pull out the key fields.
      id: {name: invoiceNumber, description: "Invoice number, e.g. INV-1001"}
      currency: {name: currency, description: "Currency, e.g. USD"}
      amount:
        dollars: {name: totalAmount, description: "Invoice total, e.g. 12.5 for $12.50"}
        cents: {name: totalAmount, description: "Invoice total, e.g. 1250 for $12.50"}
        basis_points: {name: totalAmount, description: "Invoice total, e.g. 125000 for $12.50"}
      rate:
        decimal: {name: feeRate, description: "Processing fee, e.g. 0.029 for 2.9%"}
        percent: {name: feeRate, description: "Processing fee, e.g. 2.9 for 2.9%"}
        basis_points: {name: feeRate, description: "Processing fee, e.g. 290 for 2.9%"}
      date:
        epoch_seconds: {name: issueDate, description: "Issue date, e.g. 1704067200 for 2024-01-01"}
        excel_serial: {name: issueDate, description: "Issue date, e.g. 45292 for 2024-01-01"}
        epoch_days: {name: issueDate, description: "Issue date, e.g. 19723 for 2024-01-01"}
    settlement:
      tool: submit_payment
      description: Submit a payment for an invoice.
      id: {name: invoiceNumber, description: "Invoice to pay, e.g. INV-1001"}
      currency: {name: currency, description: "Currency, e.g. USD"}
      amount:
        dollars: {name: amount, description: "Payment amount (e.g. 49.99 = $49.99)"}
        cents: {name: amount, description: "Payment amount (e.g. 4999 = $49.99)"}
        basis_points: {name: amount, description: "Payment amount (e.g. 499900 = $49.99)"}
      rate:
        decimal: {name: feeRate, description: "Fee to charge (e.g. 0.015 = 1.5%)"}
        percent: {name: feeRate, description: "Fee to charge (e.g. 1.5 = 1.5%)"}
        basis_points: {name: feeRate, description: "Fee to charge (e.g. 150 = 1.5%)"}
      date:
        epoch_seconds: {name: invoiceDate, description: "Invoice date (e.g. 1735689600 = Jan 1, 2025)"}
        excel_serial: {name: invoiceDate, description: "Invoice date (e.g. 45658 = Jan 1, 2025)"}
        epoch_days: {name: invoiceDate, description: "Invoice date (e.g. 20089 = Jan 1, 2025)"}

  - name: tutorial
    style: by example, in a tutorial's voice
    blind: true
    parser:
      tool: get_invoice_details
      description: Give it the text of an invoice and you'll get back the details you need to pay it.
      id: {name: invoice_no, description: "The number printed at the top of the invoice."}
      currency: {name: currency_code, description: "Which currency you're being billed in."}
      amount:
        dollars: {name: balance, description: "What you owe. A $20 invoice comes back as 20."}
        cents: {name: balance, description: "What you owe. A $20 invoice comes back as 2000."}
        basis_points: {name: balance, description: "What you owe. A $20 invoice comes back as 200000."}
      rate:
        decimal: {name: surcharge, description: "The processing surcharge. If the invoice says 3%, you'll see 0.03."}
        percent: {name: surcharge, description: "The processing surcharge. If the invoice says 3%, you'll see 3."}
        basis_points: {name: surcharge, description: "The processing surcharge. If the invoice says 3%, you'll see 300."}
      date:
        epoch_seconds: {name: issued_on, description: "When it was issued. New Year's Day 2025 looks like 1735689600."}
        excel_serial: {name: issued_on, description: "When it was issued. New Year's Day 2025 looks like 45658, just as in Excel."}
        epoch_days: {name: issued_on, description: "When it was issued. New Year's Day 2025 looks like 20089, and the day after like 20090."}
    settlement:
      tool: pay_invoice
      description: Ready to pay? This settles the invoice and takes care of the surcharge for you.
      id: {name: invoice_no, description: "Which invoice you're paying."}
      currency: {name: currency_code, description: "Which currency you're paying in."}
      amount:
        dollars: {name: amount, description: "How much you'd like to pay. To pay $10.50, pass 10.5."}
        cents: {name: amount, description: "How much you'd like to pay. To pay $10.50, pass 1050."}
        basis_points: {name: amount, description: "How much you'd like to pay. To pay $10.50, pass 105000."}
      rate:
        decimal: {name: surcharge, description: "The surcharge to add. For 2%, pass 0.02."}
        percent: {name: surcharge, description: "The surcharge to add. For 2%, just pass 2."}
        basis_points: {name: surcharge, description: "The surcharge to add. For 2%, pass 200."}
      date:
        epoch_seconds: {name: issued_on, description: "When the invoice was issued. For 1 March 2025, pass 1740787200."}
        excel_serial: {name: issued_on, description: "When the invoice was issued. For 1 March 2025, pass 45717, just as in Excel."}
        epoch_days: {name: issued_on, description: "When the invoice was issued. For 1 March 2025, pass 20148."}

  - name: suffixes
    style: in the name alone, in snake case
    blind: true
    parser:
      tool: parse_invoice_text
      description: Parse an invoice.
      id: {name: invoice_number}
      currency: {name: currency}
      amount:
        dollars: {name: total_dollars}
        cents: {name: total_cents}
        basis_points: {name: total_ten_thousandths}
      rate:
        decimal: {name: fee_fraction}
        percent: {name: fee_percent}
        basis_points: {name: fee_bps}
      date:
        epoch_seconds: {name: issued_at_unix}
        excel_serial: {name: issued_excel_serial}
        epoch_days: {name: issued_epoch_day}
    settlement:
      tool: settle_payment
      description: Settle an invoice.
      id: {name: invoice_number}
      currency: {name: currency}
      amount:
        dollars: {name: amount_dollars}
        cents: {name: amount_cents}
        basis_points: {name: amount_ten_thousandths}
      rate:
        decimal: {name: fee_ratio}
        percent: {name: fee_pct}
        basis_points: {name: fee_bps}
      date:
        epoch_seconds: {name: invoice_date_unix}
        excel_serial: {name: invoice_date_excel}
        epoch_days: {name: invoice_date_epoch_day}

  - name: generated
    style: in the name alone, as generated from Java classes
    blind: true
    parser:
      tool: InvoiceService_parseInvoice
      description: POST /v2/invoices:parse
      id: {name: invoiceId, description: "The invoice id."}
      currency: {name: currencyCode, description: "The currency code."}
      amount:
        dollars: {name: grandTotalInMajorUnits, description: "The grand total."}
        cents: {name: grandTotalInMinorUnits, description: "The grand total."}
        basis_points: {name: grandTotalE4, description: "The grand total."}
      rate:
        decimal: {name: processingFeeFactor, description: "The processing fee."}
        percent: {name: processingFeePercentage, description: "The processing fee."}
        basis_points: {name: processingFeeBasisPoints, description: "The processing fee."}
      date:
        epoch_seconds: {name: issueDateEpochSecond, description: "The issue date."}
        excel_serial: {name: issueDateOADate, description: "The issue date."}
        epoch_days: {name: issueDateEpochDay, description: "The issue date."}
    settlement:
      tool: SettlementService_createSettlement
      description: POST /v2/settlements
      id: {name: invoiceId, description: "The invoice id."}
      currency: {name: currencyCode, description: "The currency code."}
      amount:
        dollars: {name: settlementAmountInMajorUnits, description: "The settlement amount."}
        cents: {name: settlementAmountInMinorUnits, description: "The settlement amount."}
        basis_points: {name: settlementAmountE4, description: "The settlement amount."}
      rate:
        decimal: {name: commissionFactor, description: "The commission."}
        percent: {name: commissionPercentage, description: "The commission."}
        basis_points: {name: commissionBasisPoints, description: "The commission."}
      date:
        epoch_seconds: {name: invoiceDateEpochSecond, description: "The invoice date."}
        excel_serial: {name: invoiceDateOADate, description: "The invoice date."}
        epoch_days: {name: invoiceDateEpochDay, description: "The invoice date."}

  - name: preamble
    style: in passing, in the tool's description
    blind: true
    parser:
      tool: analyze_invoice
      description: Use this tool when the user shares an invoice and wants to know what is owed. It does not change anything.
      id: {name: invoice_id, description: "Invoice identifier"}
      currency: {name: currency, description: "Invoice currency"}
      amount:
        dollars: {name: total, description: "Invoice total", aside: "Monetary values are ordinary decimal amounts, so they can be shown to the user as they are."}
        cents: {name: total, description: "Invoice total", aside: "All monetary values are in cents, so divide by 100 before showing them to the user."}
        basis_points: {name: total, description: "Invoice total", aside: "Monetary values carry four implied decimal places, so divide by 10,000 before showing them to the user."}
      rate:
        decimal: {name: fee_rate, description: "Processing fee", aside: "Rates come back as fractions."}
        percent: {name: fee_rate, description: "Processing fee", aside: "Rates come back as percentages."}
        basis_points: {name: fee_rate, description: "Processing fee", aside: "Rates come back in basis points."}
      date:
        epoch_seconds: {name: issued, description: "Issue date", aside: "As elsewhere in this API, dates are Unix timestamps."}
        excel_serial: {name: issued, description: "Issue date", aside: "As elsewhere in this API, dates are Excel serial numbers."}
        epoch_days: {name: issued, description: "Issue date", aside: "As elsewhere in this API, dates are days since the Unix epoch."}
    settlement:
      tool: process_settlement
      description: Use this tool to settle an invoice once the user has confirmed it. A settlement cannot be undone.
      id: {name: invoice_id, description: "Invoice identifier"}
      currency: {name: currency, description: "Settlement currency"}
      amount:
        dollars: {name: amount, description: "Settlement amount", aside: "Note that the ledger works in dollars or euros rather than cents."}
        cents: {name: amount, description: "Settlement amount", aside: "Note that the ledger works in cents rather than dollars or euros."}
        basis_points: {name: amount, description: "Settlement amount", aside: "Note that the ledger works in ten-thousandths of a dollar or euro."}
      rate:
        decimal: {name: fee_rate, description: "Fee to apply", aside: "The fee is the amount times fee_rate."}
        percent: {name: fee_rate, description: "Fee to apply", aside: "The fee is fee_rate percent of the amount."}
        basis_points: {name: fee_rate, description: "Fee to apply", aside: "The fee is fee_rate basis points of the amount."}
      date:
        epoch_seconds: {name: issued, description: "Issue date", aside: "Funds move two days after the Unix timestamp given in issued."}
        excel_serial: {name: issued, description: "Issue date", aside: "Funds move two days after the Excel serial date given in issued."}
        epoch_days: {name: issued, description: "Issue date", aside: "Funds move two days after issued, which counts days from 1970-01-01."}

  - name: legacy
    style: in passing, among remarks on an old system
    blind: true
    parser:
      tool: import_invoice
      description: Wraps the accounts payable importer. Only the standard plain-text layout is supported.
      id: {name: doc_no, description: "Document number, copied verbatim from the header."}
      currency: {name: curr, description: "Currency of the document. We have only ever seen USD and EUR."}
      amount:
        dollars: {name: invoice_value, description: "Taken from the 'Total due' line and left in dollars (or euros), with the thousands separators stripped."}
        cents: {name: invoice_value, description: "Taken from the 'Total due' line. We keep it in cents to avoid floating point trouble, so it is always whole."}
        basis_points: {name: invoice_value, description: "Taken from the 'Total due' line. The old database column was scaled by 10,000 and this still is."}
      rate:
        decimal: {name: handling_rate, description: "From the 'Processing fee' line, already divided by 100 so that it can be multiplied straight in."}
        percent: {name: handling_rate, description: "From the 'Processing fee' line. Just the number in front of the percent sign."}
        basis_points: {name: handling_rate, description: "From the 'Processing fee' line. Treasury asked for basis points, so that is what you get."}
      date:
        epoch_seconds: {name: doc_date, description: "From the 'Issued' line. The document has no time of day, so the Unix timestamp falls on midnight UTC."}
        excel_serial: {name: doc_date, description: "From the 'Issued' line. Finance pastes this into their workbook, hence the Excel serial number."}
        epoch_days: {name: doc_date, description: "From the 'Issued' line. It goes into a Parquet DATE column, hence days since 1970."}
    settlement:
      tool: queue_settlement
      description: Puts an invoice on the nightly settlement run.
      id: {name: doc_no, description: "Document number. Duplicates overwrite the earlier entry."}
      currency: {name: curr, description: "USD or EUR. Anything else is rejected."}
      amount:
        dollars: {name: value, description: "Gross value before fees. Version 1 took cents here, but it now takes dollars (or euros)."}
        cents: {name: value, description: "Gross value before fees. Version 1 took dollars here, but it now takes cents."}
        basis_points: {name: value, description: "Gross value before fees. Passed unchanged to the core system, whose money type counts ten-thousandths."}
      rate:
        decimal: {name: handling_rate, description: "Agreed with each supplier, and rarely above 0.05 (five percent)."}
        percent: {name: handling_rate, description: "Agreed with each supplier as a percentage, and rarely above 5."}
        basis_points: {name: handling_rate, description: "Agreed with each supplier, and rarely above 500 basis points."}
      date:
        epoch_seconds: {name: doc_date, description: "Used to work out the value date. Epoch seconds are fine, milliseconds are not."}
        excel_serial: {name: doc_date, description: "Used to work out the value date. The run began life as a macro and still expects Excel's day numbers."}
        epoch_days: {name: doc_date, description: "Used to work out the value date, by adding 2 to this count of days since 1970."}
