version: 1
dimensions:
  - name: rate_scale
    types: [string, number]
    kin: [score_range]
    names:
      - rate~|apr|apy|yield|interest|coupon|spread
      - ratio|share|proportion|fraction|portion|probability|likelihood|chance|percentage|percent|pct
      - margin|markup|discount
      - utilization|utilisation|usage|occupancy|load|coverage|progress|completion|opacity|humidity|rollout|churn|ctr
    weak_names: [tax|vat|fee|threshold|weight|split|commission|level]
    general: [rate~|ratio~|percentage~|value~]
    lookalikes:
      - per second|minute|hour|day|night|unit|km|mile|sec
      - exchange|fx|hourly|daily|nightly|frame|bit|baud|heart|refresh|flow|aspect|request rate~|ratio
      - rate limit~
      - hz|fps|bpm|rps|qps|pixels|px
      - percent encoded|encoding|escaped
    customary: ["15", "25", "75", "95", "0.05", "0.25", "0.75", "0.95"]
    conventions:
      - name: decimal
        range: ["0", "1"]
        says: ["[decimal] fraction", as fractions, decimal rate|share|proportion]
        implies: [proportion|ratio]
        units: ["as [a] decimal~", decimal form, frac]
      - name: percent
        scale: 1/100
        range: ["0", "100"]
        says: ["%|pct", in|as|whole percent, "as [a] [whole] [number] percentage~", percentage point~, per cent, out of 100]
        implies: [percent|percentage~]
        symbols: ["%"]
      - name: permille
        scale: 1/1000
        range: ["0", "1000"]
        says: [permille|permil|promille|‰, per mille|mil|thousand, parts per thousand, tenths of a percent]
        symbols: [‰]
      - name: basis_points
        scale: 1/10000
        range: ["0", "10000"]
        says: [basis point~, bps|bp|bips, "percent|percentage|% times|x|×|multiplied [by] 100", "hundredths of [a|1] percent|percentage [point]"]
        symbols: [bp, bps]
      - {name: ppm, scale: 1/1000000, says: [ppm, parts per million]}
      - {name: suffixed, form: suffixed, symbols: ["%"], sample: 5%, units: ["percent|% sign"]}

  - name: amount_unit
    signals: ["-1"]
    types: [string, number]
    names:
      - amount~|amt|total~|subtotal|sum|balance|charge~|payment|payout|refund|owed|owing|outstanding|principal|gross|net|paid|payable
      - "amount|total|balance|sum due|paid|owed|off|refunded|captured|received|remaining|charged"
      - price~|cost~|fare|rent|premium|msrp|bid|spend|spent
      - fee~|surcharge|commission|tip|gratuity|shipping|postage|deductible
      - tax|vat|duty
      - credit|spend|spending limit|cap
      - budget|allowance|deposit|credit|debit|donation|pledge
      - salary|wage~|pay|bonus|compensation|stipend
      - revenue|income|profit|mrr|arr|earnings|proceeds|sales
    weak_names: [value|discount]
    words: [money|monetary]
    general: [amount~|value~|total~|money|monetary|figures|sum~|currency, unit amount, amount off]
    lookalikes: [charge|price|payment|refund id, "^[the] fee|tax|vat|commission rate", number of, count, how many, quantity, results|items|rows|records|points|matches|hits|pages|tokens, total ... found|available, "^[the] [total] nights|days|hours|seats|guests"]
    customary: ["25", "150", "1200", "1500", "2500"]
    conventions:
      - name: dollars
        scale: "1e-0"
        spoken: true
        says:
          - dollar~|euro~|francs|rupees|yen|pesos|kronor|kroner|reais|dinars|naira|baht|ringgit|rupiah|yuan|zloty|forints|dirhams|shekels|riyals|koruna|lira|$|€|£|₹|¥
          - pounds sterling
          - major|main|whole|standard|full|decimal currency unit~
          - "[currency] [s] major|main [currency] unit~"
          - "whole|full units of [the] currency"
          - dollars|euros|pounds and cents|pence
          - "cents|pence as|after|in ... decimal~|point|fraction"
        implies: [usd|eur|gbp|jpy|chf|cad|aud|nzd|inr|cny|krw|sek|nok|dkk|pln|czk|huf|brl|mxn|sgd|hkd|zar|ngn|aed|kwd|bhd, decimal amount|money]
        units: [major|pounds, whole units, currency units]
      - name: cents
        minor: true
        scale: 1/100
        whole: true
        says:
          - "[us|euro|usd] cent~|pence|pennies|eurocent~|paise|centavos|kobo|öre|øre|centimes|rappen"
          - "hundredths of [a|an|the|1] [us] dollar|euro|pound|franc|unit|currency"
          - "dollars|euros|pounds times|x|× 100"
          - dollars|euros|pounds multiplied by 100
        refines: [minor_units, hundredths]
      - name: minor_units
        minor: true
        whole: true
        says:
          - "minor|smallest|lowest [currency] [sub] unit~|subunit~|denomination"
          - "smallest|lowest common|monetary denomination|unit~"
          - "currency [s] subunit~"
          - "currency [s] sub unit~"
        units: [minor|subunit~|fils]
      - {name: hundredths, scale: "1e-2", units: [hundredths, times|x|× 100, multiplied by 100, 2 implied decimal~]}
      - name: millis
        scale: "1e-3"
        says: [milliunit~|mills, milli units|dollars, "thousandths of [a|an|the|1] [major|us] dollar|euro|pound|unit|currency", tenths of a cent]
        units: [millis|thousandths, 3 implied decimal~]
      - name: basis_points
        scale: "1e-4"
        says: ["basis point~ of [a|an|the|1] [major|us] dollar|euro|unit|currency", hundredths of a cent, "^[the] amount|total|price in basis point~|bps", amount bps, "10 thousandths of [a|an|the|1] [major|us] dollar|euro|unit|currency [s] [main|major] [unit]"]
        units: [basis point~, bps, 10 thousandths, "1 / 10000 [units]", 4 implied decimal~]
        refines: [dollars]
      - name: micros
        scale: "1e-6"
        says: [micros|microunit~|microdollar~, micro units|dollars, "millionths of [a|an|the|1] [major|us] dollar|euro|pound|unit|currency"]
        units: [micro|millionths, 6 implied decimal~]
      - name: thousands
        scale: "1000"
        says: ["thousands of [us] dollars|euros|pounds|usd|eur|gbp", $|€|£|usd|eur|gbp k, k $|€|£|usd|eur|gbp]
        units: [thousands]
        refines: [dollars]
      - name: millions
        scale: "1000000"
        says: ["millions of [us] dollars|euros|pounds|usd|eur|gbp", $|€|£ m|mm]
        units: [millions]
        refines: [dollars]
      - {name: bitcoin, measure: bitcoin, says: [btc|bitcoin~]}
      - {name: satoshis, measure: bitcoin, scale: 1/100000000, says: [sats|satoshi~], refines: [minor_units]}
      - {name: millisatoshis, measure: bitcoin, scale: 1/100000000000, says: [msat~|millisatoshi~]}
      - {name: ether, measure: ether, says: [eth|ether]}
      - {name: gwei, measure: ether, scale: 1/1000000000, says: [gwei]}
      - {name: wei, measure: ether, scale: 1/1000000000000000000, says: [wei], refines: [minor_units]}
      - name: stripe_minor_units
        minor: true
        whole: true
        scale: 1/100
        digits: {ISK: 2, UGX: 2, MGA: 0}

  - name: currency_code
    signals: [GBp, ZAc] # pence and cents, which a change of case would make a hundred times as much
    types: [string, integer]
    names: ["currency|currencies|ccy [code~|iso|numeric|alpha|number]"]
    keywords: [currency code~]
    lookalikes: [crypto|cryptocurrency|ticker|pair|symbol|exponent]
    general: [currency|currencies|code~]
    conventions:
      - {name: alpha, form: currency_alpha, sample: uSd, usual: true, yields: true, implies: [iso 4217], units: [either|any case, case insensitive, 3 letter~, alphabetic|alpha]}
      - {name: upper, form: currency_upper, sample: USD, units: [uppercase|capitals|caps|uppercased, upper case|cased, capital letters], refines: [alpha]}
      - {name: lower, form: currency_lower, sample: usd, units: [lowercase|lowercased, lower case|cased], refines: [alpha]}
      - {name: numeric, form: currency_numeric, sample: "840", units: [numeric|number, 3 digit~]}
      - {name: symbol, form: currency_symbol}

  # Any "worst..best" is a convention too.
  - name: score_range
    coins: ranges
    types: [number, string]
    kin: [rate_scale]
    names: [score~|confidence|probability|relevance|similarity|sentiment|polarity|quality|risk|health|satisfaction|csat, rating~|stars|grade]
    measures:
      priority: ["priority|prio|urgency|importance [level]", "severity|sev [level]"]
    weak_names: [mark]
    lookalikes: [scale|scaling factor, multiplier|zoom]
    words: [scale]
    general: [score~|scale|value~]
    conventions:
      - {name: 0..1, units: [fraction, unit interval]}
      - {name: 0..100, units: [percent|percentage|pct|%, out of 100]}
      - {name: -1..1}
      - {name: 1..5}
      - {name: 5..1}
      - {name: 0..10, units: [out of 10]}
      - {name: unbounded, form: unscaled, units: [unbounded|unnormalized|unnormalised, "no [fixed] upper|maximum [bound|limit]", bm 25]}

  # Any number of places, such as 3dp, is a convention too.
  - name: precision
    coins: places
    facet: true
    conventions:
      - {name: full}
      - {name: integer, form: places}
      - {name: 2dp}
      - {name: 4dp}
