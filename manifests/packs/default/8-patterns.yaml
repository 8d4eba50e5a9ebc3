# The ways in which a convention can be declared. A description declares one only if these patterns
# read every clause of every sentence that bears on it. Any other wording is a hint at most, and a
# hint never leads to a rewrite. docs/extending.md says how to add a pattern.
#
# A form is slots parted by spaces. In a slot, a|b is either word, word~ is also its plural, and
# <name> is a term below, a cue, or a class: unit, measure, layout, denied, quantity, number, value, date,
# name, self, word, noun, any. [slot] may be left out, slot+ repeats within a clause and slot++ across
# clauses. A comma demands a break between clauses, which is otherwise passed over.
version: 1

terms:
  determiner: [a|an|the|this|each|every|all|its|their|your|any]
  link: [of|for|per|on|at|from|before|after|between|until|and|to|by|within, in <determiner>]
  thing: ["[<determiner>+] <word>|<name>+", "[<determiner>] <name> or|/ <name>"]
  of_thing: [<link> <thing>, "of|per 1|<determiner> unit"]
  # A noun phrase, and one that ends in a noun: "maximum allowed size of the upload".
  phrase: ["<thing> [<of_thing>+] [to <word>]"]
  lead_in: ["[<phrase>] <link> [<determiner>] [<word>+]", "[<determiner>] [<word>|<name>+]"]
  subject: ["[<lead_in>] <noun>|<name>", "[<determiner>] [<fillers>+] [representing] how long|much|far|often [<link>|<word>+]"]
  itself: ["[<determiner>] [<word>] <self>|<name>+", "[<determiner>] value~|it|this|they"]

  # A convention with the words that may pad it: "a whole number of minutes", "ISO 8601 date format".
  possessive: [currency|account|shop|store s]
  shape: [format|formatted|form|string~|text|number~|value~|code~|encoded|encoding|notation|unit~|style|order|pair|array|tag|scale|timestamp|integer~|identifier|name]
  before: [<possessive>|<forward_slashes>|optional|<fillers>|<shape>|<name>|<self>|project|workspace|vault|lowercase|si|binary|ordinary, "<shape>|count|amount of|in"]
  after:
    - root|top|level|suffix|digits|characters|letters|<unit>|<fillers>|<shape>|<name>|<self>
    - "in|as|with|of|and|or [<before>+] <unit>"
    - as <fillers>|<shape>+
    - <example> <value>|<unit>
    - <standard>
  standard: ["[per|as] rfc|iso <number> [demands|requires]"]
  convention: ["[<before>+] <unit> [<after>+]"]
  amount_of: ["[<before>+] <measure> [<after>+]"]
  # What may follow it and leave it as it is.
  tail:
    - "to|before|after|between|until|from|around|within <phrase>"
    - "of|for|on|in the|this|each <phrase>"
    - "of <phrase>"
    - "to|of <phrase> that|which <free>+"
    - after which <free>+
    - on disk
    - ending|ends in|with z
    - to <value>
    - "<quantity> [each]"
    - per unit|item|night|month|year|annum|hour|day|week|person|share|seat|piece|click|kg|kwh
    - only
    - "[encode] it"
  stated: ["<convention> [<tail>]"]
  expressed: [expressed|given|measured|specified|provided|formatted|written|passed|supplied|sent|represented|stated|quoted|entered|denominated|counted|encoded]

  figure: [<number>|<quantity>, <quantity> or <quantity>]
  item: [<value>|<quantity>|<unit>|<layout>, "<value> [<value>|/+]"]
  next_item: [", [or|and] <item>", or|and <item>]
  items: ["<item>+ [<next_item>++]"]
  grade: ["[the] <top>|<high>|<low>|<bottom>|<off_scale>|normal|medium|default [<name>|<self>]"]
  p_level: [p <number>]
  graded_number: ["[p] <number> [<p_level>] [=|is|for|means|being] [<grade>]"]
  span: ["[from|between|in] <graded_number>|<quantity> [up] [<through>] <graded_number>|<quantity> [<measure>] [inclusive]"]
  bounded: [<span>, <at_most> <figure>, "with <at_most>|<exactly> <places> [place~]", "with <places> [place~]", "with|using <forward_slashes>|<backslashes>", "[with] <unrooted>", "[where|with] <graded_number>"]
  # Any words at all, but for "in" and "as" before something that may be a unit.
  free: [<any>, in|as <determiner>]
  neighbour: [<name> and, "<name> ,"]

# Of two patterns that read equally far, the first counts.
patterns:
  # A sentence of a tool's description that has the field as its subject.
  - name: own-sentence
    in: prose
    forms:
      - "[<determiner>+] [<neighbour>++] <self>+ [number~|<name>] [and] [<name>|<word>] [<copula>|use|uses] [<expressed>] [<leads>] <stated>"
      - "give|pass|provide|specify|send|enter [<determiner>] <self>+ <leads> <stated>"
      - "[<determiner>+] <self>+ runs|ranges|goes|<copula> <span>"
    examples: ["line: Lines and columns are 0-based.", "amount: Amounts are in the smallest unit of the currency."]
    counter_examples: ["amount: Amounts were once in cents.", "amount: Fees are in cents."]

  - name: consequence
    in: prose
    is: remark
    forms: ["<phrase> depends on [<determiner>] <self>+"]
    examples: ["amount: The approval route depends on the amount."]
    counter_examples: ["amount: The unit depends on the amount."]

  # Statements, anywhere in a description.
  - name: terse
    forms: ["[always|so|where|ie|do] [<expressed>] [<leads>|with|using] <stated> [<bounded>]", "so|where|with <unit> <word>", "[<number>] [lowercase] <unit> [digits|characters] [<after>+]", "<number> letters|characters [each]", "[<fillers>+] number|count of <amount_of> [<tail>]"]
    examples: ["fee: fee (%)", "issued: issued (unix s)", "size: RAM, MiB", "timeout: Seconds to wait for the lock", "delay: How long to wait if it is busy, in ms"]
    counter_examples: ["amount: Amount (used to be in dollars)", "amount: Amount, in dollars with the decimal point removed", "delay: Delay, in half-seconds"]
  - name: demand
    forms:
      - "[<itself>] <copula> [<expressed>] [<leads>] <stated>"
      - "[the] format|unit|encoding is <convention>"
      - "<itself> [<expressed>] <leads> <stated>"
      - "<fillers>+ [number] <leads> <stated>"
      - "[must|always] use|pass|provide|send|specify|give|enter|supply|expects|takes [<itself>] [<leads>] <stated>"
      - "[every|each] line~|record~ [ending~] [<copula>|must] [end~|use|terminated|separated] [with|in|by] <convention> [terminated]"
    examples: ["path: The file. Must be absolute.", "amount: What to charge. The amount is given in cents.", "content: The file. Send it as base64.", "amount: What to pay. A positive integer in cents."]
    counter_examples: ["amount: Amount. Older versions took it in dollars.", "amount: Amount. Passing it in dollars undercharges the customer.", "path: May be absolute"]
  - name: scale
    forms:
      - "[<subject>] [on] [a] [scale] [of] <span> [<name>|scale]"
      - "<fillers>+ [number] <span>"
      - "[where|with] <number> [=|is|for|means|being] <grade> [and] [<number>] [=|is|for|means|being] [<grade>]"
      - "[where|with] <rising>|<falling> [<grade>|<word>]"
    examples: ["score: Lead score on a scale of 0 to 100", "priority: 1 is the lowest priority and 5 the highest", "priority: 0-4, lower is more urgent"]
    counter_examples: ["score: Weight, times 0 to 100 votes"]

  # The opening of a description says what the field holds, so it may have any noun.
  - name: plain
    in: opening
    forms:
      - "<subject> [<copula>] [<expressed>] in <amount_of> [<tail>] [<bounded>]"
      - "[<lead_in>] <name>|<self> [<of_thing>+] [<copula>] [<expressed>] <leads>|with <stated> [<bounded>]"
      - "<subject> where <figure> <equals>+ <figure>"
      - "<phrase> [<copula>] <expressed> <leads> <stated>"
    examples: ["amount: Amount to charge in cents", "due: Due date in YYYY-MM-DD format", "distance: Search radius in metres around the point"]
    counter_examples: ["amount: Amount the receipt lists in dollars", "amount: Price displayed in dollars", "duration: Duration in quarter hours", "amount: Amount in cents for cards"]
  - name: unit-first
    in: opening
    forms: ["<convention> [<word>+] <name>|<self> [<tail>] [<bounded>]", "<convention> <bounded>", "[the] [<word>] number of <amount_of> [<free>+]", "<amount_of> to|above|below|before|after|until|between|the <free>+", "<amount_of> <word> [<tail>]", "how many <measure> [<free>+]", "[<determiner>] <unit> encoded <phrase>"]
    examples: ["line: Zero-based source line", "ttl: Number of seconds that the record stays cached"]
    counter_examples: ["content: Base64 attachments go in files"]
  - name: unit-last
    in: opening
    forms: ["[<lead_in>] <name>|<self> <unit> [<after>+] [<tail>] [<bounded>]", "<phrase> <layout> [<after>+] [<tail>] [<bounded>]", "<phrase> as <number> [lowercase] <unit> digits|characters"]
    examples: ["path: Path of the file relative to the repository root", "temp: Target temperature °F"]
    counter_examples: ["content: Text to scan for base64 strings"]
  - name: this-many
    in: opening
    forms: ["<free>+ this many <measure> [<tail>]", "<free>+ every|after|last n <measure>", "<free>+ after|before|since|until|than|at|on this <convention>"]
    examples: ["ttl: Key expires after this many seconds", "start: Only return events after this Unix timestamp"]
    counter_examples: ["ttl: Each poll lasts several seconds"]

  # Remarks leave a convention as it is.
  - name: type
    is: remark
    forms: ["[<copula>] <fillers>|<shape>|optional|required+", inclusive, <standard>, "[sent] as <fillers>|<shape>+", "no|without|with decimals|padding|separators", decimals|fractions allowed|ok]
    examples: ["amount: Amount in cents (positive integer)", "since: Format: YYYY-MM-DD", "timeout: Optional. Timeout in ms"]
    counter_examples: ["amount: Amount in dollars (scaled integer)"]
  - name: example
    is: remark
    forms: ["[for] <example> [<items>]", "[or] <value>|<quantity>+"]
    examples: ["amount: Amount in dollars, e.g. 12.50", "since: RFC 3339, such as '2026-01-31T20:45:30Z'"]
    counter_examples: ["amount: Amount in dollars, like the old API but larger"]
  - name: default
    is: remark
    forms: ["[the] default~ [value] [is|to|of|=] [<items>|now|today] [if] [not] [set|omitted|specified|provided|given]", "if omitted|unset , <figure>|<free>+"]
    examples: ["timeout: Timeout in seconds (default: 30)", "timeout: In ms. Defaults to 5000 if not set."]
    counter_examples: ["timeout: In seconds by default"]
  - name: bound
    is: remark
    forms: ["[<copula>] [0] [and|or] <at_most>|<at_least> [is|=] <figure>", "[<copula>] greater|less|more than <figure>", "[<copula>] [in] [the] [valid] [range] <span>", "[and] [with] <at_most>|<exactly> <places> [place~]", "[with|to] <places> [place~]"]
    examples: ["timeout: Timeout in seconds (max 300)", "rate: Percent, between 0 and 100", "amount: Euros, exactly two decimal places"]
    counter_examples: ["amount: Amount in dollars, times 100 at most"]
  - name: signal
    is: remark
    forms: ["[use|pass|set] [to] 0|-1 <free>+", "[or] [use|pass|set] [to] null to <free>+"]
    examples: ["timeout: Timeout in seconds; 0 disables it", "timeout: In ms (-1 for no limit)"]
    counter_examples: ["amount: In dollars; 100 for each of them"]
  - name: worked-example
    is: remark
    forms: ["[<example>|so|where|ie|thus] [send|pass|use|enter|write] <figure> [<word>] <equals>+ [<expressed>] [<equals>] [a|an] <figure> [<noun>|<name>+]", "[<example>|so|where|ie] <number> <equals>+ <date>", "[<example>|so|where|ie] [for] <date> [,] <equals>+ <number>", "[<example>] <quantity> to <word> <quantity>", "[<example>] for|to [<word>] <quantity> [,] [just] pass|send|use|enter <number>", "[where|each] [being] <quantity> [each]"]
    examples: ["amount: Amount to charge (1250 for 12.50)", "rate: Tax rate, so 0.2 means 20%", "amount: What to charge; $19.99 is sent as 1999", "date: Issue date, e.g. 45292 for 2024-01-01"]
    counter_examples: ["amount: Amount, 100 of which make a token worth $1"]
  - name: denial
    is: remark
    forms:
      - "[and|but] [do] <negation> [use|pass|send|provide] [<leads>] [<before>+] <denied>+ [<shape>|<name>|<self>|<denied>|or+]"
      - "[<before>+] <denied>+ [<shape>|<name>|<self>|<denied>|or+] [is|are|will] <rejection>"
      - "other <word>|<shape> [is|are] <rejection>"
    examples: ["amount: In dollars, not cents", "path: Absolute; relative paths are rejected"]
    counter_examples: ["amount: In dollars, not always"]
  - name: tax
    is: remark
    forms: ["including|excluding|incl|excl|before|after|with|without|inclusive|exclusive|net|gross [of] tax|taxes|vat|fee~|shipping|discount~"]
    examples: ["amount: Total in cents, including tax"]
    counter_examples: ["amount: Total in dollars, excluding the point"]
  - name: separators
    is: remark
    forms: ["[with|using|use|and] <forward_slashes>|<backslashes> [only]", "[with|and|must] <unrooted>|<slashed> [<unit>]", "written as given|is", "[<negation>] [a] <backslashes> [do|are] [<rejection>]"]
    examples: ["path: Relative to the repository root, no leading slash"]
    counter_examples: ["path: Absolute path, with drive"]

  # What is left of an opening says what the field holds, and nothing of how.
  - name: subject
    in: opening
    is: subject
    forms: ["<phrase>|<subject> [<free>+]", "how|when|what|where|only <free>+"]
    examples: ["timeout: How long to wait if the lock is held (seconds)"]
    counter_examples: ["amount: If it is a refund, in dollars"]

  - name: unit-in-name
    in: name
    forms: ["[<word>|<name>|<link>|<shape>|<number>+] <word>|<name>|at|after|before|since|until|from|to|for|every [in|as] <unit>+ [<name>|<shape>]", "<unit>+ [<word>|<name>|<link>|<shape>+]"]
    examples: ["retry_after_ms:", "amountInCents:", "hours_worked:"]
    counter_examples: ["slot_half_hours:", "price_tenths_cents:"]
