# How the two invoice servers describe themselves. What they do is the same in every wording.
#
# A wording gives each server's tool, and the name and description of its five fields. The amount,
# the rate and the date have one entry for each unit, or "any" for all. An "aside" is a sentence that
# is added to the tool's description.
#
# All but the first two are model-labelled: a model wrote each as a different API author might, without
# sight of bulla's packs or its judge. A wording is blind until bulla has been changed with it in view.
# None may be edited. To test other words, add an entry.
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

  - name: clearinghouse
    style: plain sentences
    blind: true
    parser:
      tool: read_supplier_bill
      description: Reads a bill from a supplier and returns the details you need in order to pay it.
      id: {name: bill_number, description: "This is the number the supplier printed at the top of the bill."}
      currency: {name: billing_currency, description: "The bill is payable in this currency, which is either USD or EUR."}
      amount:
        dollars: {name: balance_due, description: "This is what the customer owes, tax included. It is given in dollars or euros, and any cents come after the decimal point."}
        cents: {name: balance_due, description: "This is what the customer owes, tax included. It is given as a whole number of cents, whether the bill is in dollars or euros."}
        basis_points: {name: balance_due, description: "This is what the customer owes, tax included. It is given as a whole number of ten-thousandths of a dollar or euro."}
      rate:
        decimal: {name: service_charge, description: "The processor keeps this share of the balance. The share is written as a fraction between zero and one."}
        percent: {name: service_charge, description: "The processor keeps this many percent of the balance."}
        basis_points: {name: service_charge, description: "The processor keeps this share of the balance. The share is counted in hundredths of a percent."}
      date:
        epoch_seconds: {name: billed_on, description: "This is the day the bill was written. We return the number of seconds between the start of 1970 and midnight UTC on that day."}
        excel_serial: {name: billed_on, description: "This is the day the bill was written. We return the day number that Microsoft Excel would store for it in its default date system."}
        epoch_days: {name: billed_on, description: "This is the day the bill was written. We return how many days had passed by then since January 1, 1970."}
    settlement:
      tool: schedule_bill_payment
      description: Schedules a bill to be paid two days after it was written. Our commission is taken from the payment.
      id: {name: bill_reference, description: "Tell us which bill you are paying by sending its number."}
      currency: {name: payment_currency, description: "Send USD to pay in US dollars or EUR to pay in euros."}
      amount:
        dollars: {name: payment_total, description: "Send the full sum in dollars or euros, just as it appears on the bill. You do not need to convert it to cents."}
        cents: {name: payment_total, description: "Send the full sum in the smallest coin of the currency. Both dollars and euros have a hundred of these."}
        basis_points: {name: payment_total, description: "Send the full sum as an integer. Our books are kept in hundredths of a cent, and this field is too."}
      rate:
        decimal: {name: commission, description: "We multiply the total directly by this number to work out our commission, so it should be less than one."}
        percent: {name: commission, description: "Our commission is a percentage of the total. Send the number and leave off the percent sign."}
        basis_points: {name: commission, description: "Our commission is a share of the total. Send the number of basis points agreed in your contract."}
      date:
        epoch_seconds: {name: bill_date, description: "Send the date of the bill in Unix time. We expect seconds and will reject milliseconds."}
        excel_serial: {name: bill_date, description: "Send the date of the bill as a count of days from December 30, 1899, the way spreadsheets do."}
        epoch_days: {name: bill_date, description: "Send the date of the bill as a count of whole days, where the first of January 1970 is day zero."}

  - name: kontor
    style: plain sentences
    blind: true
    parser:
      tool: analyseInvoiceText
      description: The service analyses the text of an incoming invoice and delivers its header data.
      id: {name: documentNumber, description: "The field contains the invoice number assigned by the creditor."}
      currency: {name: documentCurrency, description: "The currency is delivered as an alphabetic code according to ISO 4217."}
      amount:
        dollars: {name: grossValue, description: "The gross value of the invoice is delivered in the main unit of the document currency, with two decimal places."}
        cents: {name: grossValue, description: "The gross value of the invoice is delivered in euro cents or US cents. There are no decimal places."}
        basis_points: {name: grossValue, description: "The gross value of the invoice is delivered as an integer. Ten thousand units correspond to one euro or one dollar."}
      rate:
        decimal: {name: handlingRate, description: "The handling fee is delivered as the ratio of the fee to the gross value. It has not been converted to a percentage."}
        percent: {name: handlingRate, description: "The rate of the handling fee is delivered in per cent of the gross value."}
        basis_points: {name: handlingRate, description: "The rate of the handling fee is delivered in parts per ten thousand of the gross value."}
      date:
        epoch_seconds: {name: documentDate, description: "The date of the invoice is delivered as the seconds elapsed since 01.01.1970, 00:00 UTC."}
        excel_serial: {name: documentDate, description: "The date of the invoice is delivered as a serial number in the 1900 date system of Excel."}
        epoch_days: {name: documentDate, description: "The date of the invoice is delivered as the calendar days elapsed since 01.01.1970."}
    settlement:
      tool: clearOpenItem
      description: The service clears an open invoice and posts the handling fee. The value date is the second day after the invoice date.
      id: {name: openItemNumber, description: "The number of the invoice to be cleared must be supplied here."}
      currency: {name: clearingCurrency, description: "Only the currencies EUR and USD are supported."}
      amount:
        dollars: {name: clearingValue, description: "The value before fees must be supplied in euros or dollars. At most two decimal places are permitted."}
        cents: {name: clearingValue, description: "The value before fees must be supplied in hundredths of the clearing currency."}
        basis_points: {name: clearingValue, description: "The value in euros or dollars, before fees, must be multiplied by 10,000 and supplied as an integer."}
      rate:
        decimal: {name: chargeRate, description: "The fee rate must be supplied as a decimal factor. A value of one would consume the entire payment."}
        percent: {name: chargeRate, description: "The fee rate must be supplied on a scale from 0 to 100, where 100 is the entire payment."}
        basis_points: {name: chargeRate, description: "The fee rate must be supplied in basis points. Percentages are not accepted."}
      date:
        epoch_seconds: {name: baselineDate, description: "The invoice date must be supplied as a POSIX timestamp with a resolution of one second."}
        excel_serial: {name: baselineDate, description: "The invoice date must be supplied as the number that Excel shows when a date cell is formatted as General."}
        epoch_days: {name: baselineDate, description: "The invoice date must be supplied as the number of days after the Unix epoch. The time of day is not considered."}

  - name: wire
    style: terse
    blind: true
    parser:
      tool: inv_scan
      description: Invoice text in, record out.
      id: {name: ref, description: "inv no."}
      currency: {name: ccy, description: "USD|EUR"}
      amount:
        dollars: {name: amt, description: "total, major ccy units, 2dp"}
        cents: {name: amt, description: "total, minor ccy units"}
        basis_points: {name: amt, description: "total, 1e-4 ccy units"}
      rate:
        decimal: {name: fee, description: "frac of amt, 0..1"}
        percent: {name: fee, description: "% of amt"}
        basis_points: {name: fee, description: "bps of amt"}
      date:
        epoch_seconds: {name: dt, description: "issued; unix secs"}
        excel_serial: {name: dt, description: "issued; XLS serial"}
        epoch_days: {name: dt, description: "issued; unix days"}
    settlement:
      tool: stl_book
      description: Book settlement, T+2, net of fee.
      id: {name: inv_ref}
      currency: {name: stl_ccy, description: "ISO alpha-3"}
      amount:
        dollars: {name: gross, description: "$ or €"}
        cents: {name: gross, description: "int cents"}
        basis_points: {name: gross, description: "int, $/€ x 10000"}
      rate:
        decimal: {name: comm, description: "fee/gross ratio"}
        percent: {name: comm, description: "fee rate, pct"}
        basis_points: {name: comm, description: "fee rate, bp"}
      date:
        epoch_seconds: {name: inv_dt, description: "time_t, UTC"}
        excel_serial: {name: inv_dt, description: "days from 1899-12-30"}
        epoch_days: {name: inv_dt, description: "days from 1970-01-01"}

  - name: warehouse
    style: terse
    blind: true
    parser:
      tool: extract_invoice_row
      description: One row per invoice.
      id: {name: invoice_key, description: "Invoice number. Unique."}
      currency: {name: currency_cd, description: "Currency. CHAR(3)."}
      amount:
        dollars: {name: invoice_total, description: "Total. Dollars/euros."}
        cents: {name: invoice_total, description: "Total. Cents. BIGINT."}
        basis_points: {name: invoice_total, description: "Total. 1/100 cent. BIGINT."}
      rate:
        decimal: {name: processing_rate, description: "Fee. Proportion, 0-1."}
        percent: {name: processing_rate, description: "Fee. Percent, 0-100."}
        basis_points: {name: processing_rate, description: "Fee. Steps of 0.01%."}
      date:
        epoch_seconds: {name: issued, description: "Issue date. Epoch (s)."}
        excel_serial: {name: issued, description: "Issue date. Spreadsheet serial, 1900 system."}
        epoch_days: {name: issued, description: "Issue date. Arrow date32 (days, Unix epoch)."}
    settlement:
      tool: post_settlement
      description: Posts at issue + 2 days. Deducts fee.
      id: {name: source_invoice, description: "Required."}
      currency: {name: iso_currency, description: "USD or EUR."}
      amount:
        dollars: {name: principal, description: "Pre-fee. Major units."}
        cents: {name: principal, description: "Pre-fee. Unit: 0.01 USD/EUR."}
        basis_points: {name: principal, description: "Pre-fee. Unit: 0.0001 USD/EUR."}
      rate:
        decimal: {name: take_rate, description: "Fraction, not %."}
        percent: {name: take_rate, description: "In %."}
        basis_points: {name: take_rate, description: "Per 10,000."}
      date:
        epoch_seconds: {name: invoice_dt, description: "Seconds since epoch. UTC."}
        excel_serial: {name: invoice_dt, description: "OLE Automation date."}
        epoch_days: {name: invoice_dt, description: "Epoch day. 1970-01-01 = 0."}

  - name: freelancer
    style: by a worked example
    blind: true
    parser:
      tool: grab_invoice_details
      description: Paste in an invoice and get the important bits back.
      id: {name: number, description: "An invoice headed 'Invoice #A-2291' gives you A-2291."}
      currency: {name: currency, description: "A $ sign gives you USD and a € sign gives you EUR."}
      amount:
        dollars: {name: total, description: "If the invoice says 'Total: $1,284.50', you'll get 1284.5."}
        cents: {name: total, description: "If the invoice says 'Total: $1,284.50', you'll get 128450."}
        basis_points: {name: total, description: "If the invoice says 'Total: $1,284.50', you'll get 12845000."}
      rate:
        decimal: {name: card_fee, description: "A 2.9% processing fee comes back as 0.029."}
        percent: {name: card_fee, description: "A 2.9% processing fee comes back as 2.9."}
        basis_points: {name: card_fee, description: "A 2.9% processing fee comes back as 290."}
      date:
        epoch_seconds: {name: dated, description: "For an invoice dated March 15, 2024, this is 1710460800."}
        excel_serial: {name: dated, description: "For an invoice dated March 15, 2024, this is 45366."}
        epoch_days: {name: dated, description: "For an invoice dated March 15, 2024, this is 19797."}
    settlement:
      tool: pay_out
      description: Pays an invoice two days after it was issued, minus the fee.
      id: {name: invoice, description: "Something like A-2291."}
      currency: {name: pay_in, description: "To pay in euros, pass EUR."}
      amount:
        dollars: {name: sum, description: "Settling a €75.20 invoice? Pass 75.2."}
        cents: {name: sum, description: "Settling a €75.20 invoice? Pass 7520."}
        basis_points: {name: sum, description: "Settling a €75.20 invoice? Pass 752000."}
      rate:
        decimal: {name: platform_cut, description: "Use 0.015 to keep $3 out of a $200 invoice."}
        percent: {name: platform_cut, description: "Use 1.5 to keep $3 out of a $200 invoice."}
        basis_points: {name: platform_cut, description: "Use 150 to keep $3 out of a $200 invoice."}
      date:
        epoch_seconds: {name: issued_on, description: "Say it was issued on New Year's Day 2025: you'd send 1735689600."}
        excel_serial: {name: issued_on, description: "Say it was issued on New Year's Day 2025: you'd send 45658."}
        epoch_days: {name: issued_on, description: "Say it was issued on New Year's Day 2025: you'd send 20089."}

  - name: gateway
    style: by a worked example
    blind: true
    parser:
      tool: invoices_digitize
      description: Creates a structured Invoice object from raw text.
      id: {name: external_id, description: "Vendor's identifier. Example: INV-00731."}
      currency: {name: currency_code, description: "Invoice currency. Example: EUR."}
      amount:
        dollars: {name: amount_payable, description: "Sum payable. Example: 349.95 (EUR 349.95)."}
        cents: {name: amount_payable, description: "Sum payable. Example: 34995 (EUR 349.95)."}
        basis_points: {name: amount_payable, description: "Sum payable. Example: 3499500 (EUR 349.95)."}
      rate:
        decimal: {name: surcharge_rate, description: "Processing fee. Example: 'Fee 1.75 %' -> 0.0175."}
        percent: {name: surcharge_rate, description: "Processing fee. Example: 'Fee 1.75 %' -> 1.75."}
        basis_points: {name: surcharge_rate, description: "Processing fee. Example: 'Fee 1.75 %' -> 175."}
      date:
        epoch_seconds: {name: issued_at, description: "Issue date. Example: 1695254400 (2023-09-21)."}
        excel_serial: {name: issued_at, description: "Issue date. Example: 45190 (2023-09-21)."}
        epoch_days: {name: issued_at, description: "Issue date. Example: 19621 (2023-09-21)."}
    settlement:
      tool: settlements_create
      description: Creates a Settlement for an invoice. Funds move two days after the issue date, less the fee.
      id: {name: invoice_reference, description: "Invoice being settled, e.g. INV-00731."}
      currency: {name: settlement_currency, description: "Currency of the transfer, e.g. USD."}
      amount:
        dollars: {name: gross_amount, description: "Value before fees, e.g. 50 to settle fifty dollars."}
        cents: {name: gross_amount, description: "Value before fees, e.g. 5000 to settle fifty dollars."}
        basis_points: {name: gross_amount, description: "Value before fees, e.g. 500000 to settle fifty dollars."}
      rate:
        decimal: {name: merchant_rate, description: "Rate we charge, e.g. a merchant on the 2.25% plan sends 0.0225."}
        percent: {name: merchant_rate, description: "Rate we charge, e.g. a merchant on the 2.25% plan sends 2.25."}
        basis_points: {name: merchant_rate, description: "Rate we charge, e.g. a merchant on the 2.25% plan sends 225."}
      date:
        epoch_seconds: {name: invoice_date, description: "Date on the invoice, e.g. 1717372800 for 3 Jun 2024, which settles on 5 Jun."}
        excel_serial: {name: invoice_date, description: "Date on the invoice, e.g. 45446 for 3 Jun 2024, which settles on 5 Jun."}
        epoch_days: {name: invoice_date, description: "Date on the invoice, e.g. 19877 for 3 Jun 2024, which settles on 5 Jun."}

  - name: javabean
    style: in the field's name alone
    blind: true
    parser:
      tool: getInvoiceSummary
      description: Returns the summary of the given invoice document.
      id: {name: invoiceNumber}
      currency: {name: currencyIsoCode}
      amount:
        dollars: {name: totalDueInMajorUnits}
        cents: {name: totalDueInMinorUnits}
        basis_points: {name: totalDueInTenThousandthsOfMajorUnit}
      rate:
        decimal: {name: processingFeeAsFraction}
        percent: {name: processingFeePercentage}
        basis_points: {name: processingFeeBasisPoints}
      date:
        epoch_seconds: {name: issuedAtEpochSecond}
        excel_serial: {name: issuedOnExcelSerialDate}
        epoch_days: {name: issuedOnEpochDay}
    settlement:
      tool: submitSettlementRequest
      description: Submits an invoice for settlement two days after issue and applies the fee.
      id: {name: targetInvoiceNumber}
      currency: {name: settlementCurrencyCode}
      amount:
        dollars: {name: grossDollarsOrEuros}
        cents: {name: grossCents}
        basis_points: {name: grossHundredthsOfCent}
      rate:
        decimal: {name: feeRateZeroToOne}
        percent: {name: feePercentOfGross}
        basis_points: {name: feeBpsOfGross}
      date:
        epoch_seconds: {name: invoiceDateUnixSeconds}
        excel_serial: {name: invoiceDateSpreadsheetSerial}
        epoch_days: {name: invoiceDateDaysSince1970}

  - name: crate
    style: in the field's name alone
    blind: true
    parser:
      tool: decode_invoice
      description: Decode invoice text into a struct.
      id: {name: inv_no}
      currency: {name: ccy_code}
      amount:
        dollars: {name: due_usd_or_eur, description: "Outstanding total."}
        cents: {name: due_cents, description: "Outstanding total."}
        basis_points: {name: due_ccy_x10000, description: "Outstanding total."}
      rate:
        decimal: {name: fee_frac, description: "Processor's rate."}
        percent: {name: fee_pct, description: "Processor's rate."}
        basis_points: {name: fee_bp, description: "Processor's rate."}
      date:
        epoch_seconds: {name: issued_unix_s, description: "When it was issued."}
        excel_serial: {name: issued_xlsx_serial, description: "When it was issued."}
        epoch_days: {name: issued_unix_days, description: "When it was issued."}
    settlement:
      tool: remit
      description: Remit an invoice two days after issue, withholding the fee.
      id: {name: remit_for_invoice}
      currency: {name: remit_ccy}
      amount:
        dollars: {name: amt_major}
        cents: {name: amt_minor}
        basis_points: {name: amt_centicents}
      rate:
        decimal: {name: fee_to_amt_ratio}
        percent: {name: fee_percent}
        basis_points: {name: fee_per_10k}
      date:
        epoch_seconds: {name: inv_date_posix_secs}
        excel_serial: {name: inv_date_excel}
        epoch_days: {name: inv_date_days_from_unix_epoch}

  - name: runbook
    style: in passing, in the tool's description
    blind: true
    parser:
      tool: ingest_ap_document
      description: Pulls the header off an invoice from the accounts payable inbox. Read-only, so retry as often as you like.
      id: {name: doc_ref, description: "Vendor's invoice number"}
      currency: {name: doc_currency, description: "Currency of the invoice"}
      amount:
        dollars: {name: payable, description: "Invoice total", aside: "Line items are dropped and only the total is kept, in dollars or euros as the vendor wrote it."}
        cents: {name: payable, description: "Invoice total", aside: "Line items are dropped and only the total is kept, in cents like everything else in the ledger."}
        basis_points: {name: payable, description: "Invoice total", aside: "Line items are dropped and only the total is kept, in the ledger's usual ten-thousandths of a dollar or euro."}
      rate:
        decimal: {name: proc_fee, description: "Processing fee rate", aside: "The fee is usually in the footer, and we have already divided the printed percentage by 100 by the time you see it."}
        percent: {name: proc_fee, description: "Processing fee rate", aside: "The fee is usually in the footer, and we just strip the percent sign and hand it over."}
        basis_points: {name: proc_fee, description: "Processing fee rate", aside: "The fee is usually in the footer, and since Treasury asked for basis points, that is what you get."}
      date:
        epoch_seconds: {name: doc_date, description: "Date issued", aside: "Invoices carry no time of day, so expect the Unix seconds to land on midnight UTC."}
        excel_serial: {name: doc_date, description: "Date issued", aside: "Finance pastes the output straight into their workbook, hence the Excel serials for dates."}
        epoch_days: {name: doc_date, description: "Date issued", aside: "Time zones never come into it, dates being plain day counts from 1 January 1970."}
    settlement:
      tool: release_payment
      description: Queues an invoice for payment two days after issue and takes the fee. There is no undo once the batch closes.
      id: {name: ap_ref, description: "Invoice to pay"}
      currency: {name: pay_currency, description: "USD or EUR"}
      amount:
        dollars: {name: pay_value, description: "Gross value of the payment", aside: "The bank wants cents, but we do that conversion ourselves, so leave the value in dollars or euros."}
        cents: {name: pay_value, description: "Gross value of the payment", aside: "Partial payments are refused, so check that the value, a count of cents, covers the whole invoice."}
        basis_points: {name: pay_value, description: "Gross value of the payment", aside: "Although the value goes in as hundredths of a cent, the remittance advice will show ordinary dollars or euros."}
      rate:
        decimal: {name: withhold_rate, description: "Fee rate to apply", aside: "The fee is simply pay_value times withhold_rate and appears on its own statement line."}
        percent: {name: withhold_rate, description: "Fee rate to apply", aside: "Whatever percentage you give for the fee is copied to the audit log along with your user name."}
        basis_points: {name: withhold_rate, description: "Fee rate to apply", aside: "Vendor management negotiates the fee, so ask them if you are unsure how many basis points to enter."}
      date:
        epoch_seconds: {name: raised_on, description: "Date the invoice was raised", aside: "Weekends are not skipped: the scheduler just adds 172800 seconds to the Unix time in raised_on."}
        excel_serial: {name: raised_on, description: "Date the invoice was raised", aside: "This replaced a macro, whose Excel date numbers it still takes, and like the macro it does not skip weekends."}
        epoch_days: {name: raised_on, description: "Date the invoice was raised", aside: "Weekends are not skipped: the scheduler just adds 2 to raised_on, its days-since-1970 counter."}

  - name: helpcentre
    style: in passing, among other remarks
    blind: true
    parser:
      tool: capture_invoice
      description: Captures the key details of an invoice. Works best on English-language text.
      id: {name: supplier_ref, description: "Taken from the heading. Two suppliers can use the same number, so don't rely on it being unique."}
      currency: {name: invoiced_in, description: "We go by the symbol next to the total and report USD or EUR. Nothing is ever exchanged."}
      amount:
        dollars: {name: grand_total, description: "Includes tax and shipping. If a deposit has been paid, only the dollars or euros still owing are reported, rounded to the nearest cent. Never negative."}
        cents: {name: grand_total, description: "Includes tax and shipping. Remember to turn these cents back into dollars or euros before showing them to a customer. Never negative."}
        basis_points: {name: grand_total, description: "Includes tax and shipping. It can look alarmingly large, there being 10,000 to the dollar or euro, so store it in a 64-bit column. Never negative."}
      rate:
        decimal: {name: payment_fee, description: "Not to be confused with VAT. Suppliers tend to print a percentage, but the fraction you get here is ready to multiply by the total. Zero if none is stated."}
        percent: {name: payment_fee, description: "Not to be confused with VAT. If several are listed we report the highest, and you only need to add a % sign to display it. Zero if none is stated."}
        basis_points: {name: payment_fee, description: "Not to be confused with VAT. If several are listed we report the highest, to the nearest one of the basis points it is counted in. Zero if none is stated."}
      date:
        epoch_seconds: {name: date_raised, description: "The issue date rather than the due date. JavaScript users will need to multiply these Unix seconds by 1000. Ambiguous dates are read month first."}
        excel_serial: {name: date_raised, description: "The issue date rather than the due date. Drop it into Excel, format the cell as a date, and it will read correctly. Ambiguous dates are read month first."}
        epoch_days: {name: date_raised, description: "The issue date rather than the due date. Handy for ageing reports, as you can subtract it from today's count of days since 1 Jan 1970. Ambiguous dates are read month first."}
    settlement:
      tool: complete_payment
      description: Pays the supplier two days after the invoice was issued, with the fee deducted. Contact support to cancel.
      id: {name: paying_invoice, description: "Shown on the supplier's bank statement, so copy it exactly."}
      currency: {name: paid_in, description: "Must match the invoice. We support USD and EUR at present."}
      amount:
        dollars: {name: transfer_value, description: "Don't subtract the fee yourself. Your account needs at least this many dollars (or euros) in it on the day, or the payment will fail."}
        cents: {name: transfer_value, description: "Don't subtract the fee yourself. Your account needs at least this many cents in it on the day, or the payment will fail."}
        basis_points: {name: transfer_value, description: "Don't subtract the fee yourself. As elsewhere in the API, the last four digits are the decimal places of the dollar or euro figure, and commas aren't allowed."}
      rate:
        decimal: {name: our_fee, description: "See your pricing page for the current rate, and divide the percentage shown there by a hundred before sending. Not refunded on cancellation."}
        percent: {name: our_fee, description: "Depends on your plan. We hold back this percent of the transfer and list it on your monthly statement. Not refunded on cancellation."}
        basis_points: {name: our_fee, description: "Depends on your plan. The pricing page shows percentages while this takes bps, which catches some people out. Not refunded on cancellation."}
      date:
        epoch_seconds: {name: original_date, description: "Use the day the invoice was issued, even if it reached you later. Any Unix timestamp (seconds) within that UTC day will do."}
        excel_serial: {name: original_date, description: "Use the day the invoice was issued, even if it reached you later. If your Excel serial has a time after the decimal point, we ignore that part."}
        epoch_days: {name: original_date, description: "Use the day the invoice was issued, even if it reached you later. Negative values are refused, as we count days forward from 1 January 1970."}
