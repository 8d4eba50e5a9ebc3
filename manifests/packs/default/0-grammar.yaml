# The words that shape a statement, whatever its dimension.
#
# A phrase is slots parted by spaces. In a slot, a|b is either word, word~ is also its plural,
# word* is anything that begins so (but not first), and # is any number. [a|b] may be left out, ... skips up to
# four words, and ^ ties a phrase to the start. Case and punctuation are passed over, letters and
# digits are separate words (base 64), and small numbers are digits (zero-based is "0 based").
version: 1

cues:
  # Before a convention, or after it, these deny it.
  negation: [not|never|no|without|non|cannot|avoid|nor|unlike|rejects|refuses, rather than, instead of, as opposed to]
  rejection:
    - "is|are|be|get|gets [always|simply] rejected|refused|invalid|unsupported|disallowed|forbidden|ignored|wrong"
    - "is|are [an|a] error~|mistake~"
    - "not [be] accepted|supported|allowed|permitted|valid|recognised|recognized|expanded|resolved|understood|handled|parsed|decoded|work"
    - fail|fails|raise|raises|throw|throws|unsupported|rejected
    - not required|needed|necessary
    - "[is|are] no longer accepted|supported|allowed|valid|work~"
  example: [eg|example~|ex, such as, like, for instance, as in]
  alternative: [or|also|nor|alternatively]
  # These say that more is accepted than is listed.
  open:
    - natural|plain language|english
    - free form
    - freeform|preferably|preferred|prefer|recommended|ideally|leniently|optionally
    - any|most|many|various|multiple|common|other|several format~|form~|unit~|spelling~
    - auto|automatically detect*
    - detected automatically
    - "locale|regional|configured|account|user [s] [date] format"
    - "append|add|optional [a|an] z|offset"
    - "sent|forwarded|transmitted ... to [the] api|backend|upstream|service"
    - relative time~|date~|expression~|offset~|duration~|value~
    - also accept*|allow*|support*|work*|take*|valid|fine|ok|okay|understood|be
    - accepted|allowed|supported|works|work|valid|fine|ok|okay too
    - as well
  # The closed classes of English. A pattern takes such a word only where it lists it.
  grammar:
    - a|an|the|this|that|these|those|each|every|all|any|some|either|both|its|their|your|our|other|another
    - of|to|for|in|as|at|on|by|from|with|without|into|onto|per|than|like|via|under|over|against|before|after|between|until|since|within|around|about|through
    - and|or|but|nor|so|if|unless|when|whenever|where|whether|while|because|otherwise|except|though|although|else|only|also|then|now|once
    - not|no|never|which|who|what|how|it|they|them|you|we|there
    - is|are|was|were|be|been|being|has|have|had|do|does|did|can|may|might|must|should|will|would|could
    - half|quarter|third|tenth~|hundredth~|thousandth~|tens|hundreds|thousands|millions|billions|dozen~|k|deci|centi|milli|micro|nano|kilo|mega|giga|x|×|/|=|<|>
  # Words that speak of how a value is written. They are no ordinary words to a pattern, and a
  # sentence that has one must be understood, even if it names no convention.
  form:
    - unit~|format~|formatted|notation|scale|scaled|scaling|multiplier|factor|increment~|decimal~|digit~|precision|encoding|encoded|convention
    - multiply|multiplied|divide|divided|implied|convert~|converted|conversion|encode~|decode~|decoded|parse~|parsed|interpreted|treated|assumed
    - display~|displayed|shown|shows|rendered|printed|stored|internally|automatically|depends|depending|despite|misnomer|misnamed|legacy|actually
    - accepts|accepted|understands|understood|lenient|leniently|tolerant|tolerated|tolerates|flexible|forgiving|coerced|normalized|normalised|normalizes|normalises|detected|inferred
    - followed by
    - slash|slashes|backslash|backslashes|prefix|prefixed|stamped
    - exactly as
    - anything|whatever|verbatim|instead|overrides|overridden
    - decimal|fixed point
  # What comes after these is what the server makes of a value, and does not put the field on a dimension.
  outcome:
    - stored|rounded|truncated|normalized|normalised|internally|assumed|formerly|previously
    - shown|displayed|printed|rendered|nearest|accurate
    - converted|converts|conversion|translated|mapped|turned|changed|rewritten|expanded|resolved|becomes|become ... to|into
    - "defaults|default|falls [back] to|is"
    - convert|turn|normalise|normalize ... to|into
    - "to encode|decode|convert|format|parse|hash|translate|turn [it] as|to|into|in"
    - will be
  # What leads to a convention in a pattern, and what may stand between the two.
  leads: [in|as]
  copula: [is|are, "must|should [always] be", needs|need|has|have to be, is|are always]
  fillers:
    - a|an|the|whole|full|valid|standard|plain|raw|integer|int|decimal|positive|negative|nonnegative|exact|strict|native|local|iso|us|fractional|signed|unsigned
    - total|net|gross|elapsed|calendar|degrees|single|complete|float|floating|padded|unpadded|english|ietf
    - non negative
    - comma separated
    - floating point
    - "iso 3166|639|4217 [1]"
  every: [all|every|each|any]
  introduces: [this|how many, in|as|are|is|use|uses|using|of|be|=|all|gives|returns|reports|takes|whole|decimal|integer|fractional]
  equals: [=|means|meaning|for|is|equals|represents|gives|as|becomes|denotes|pass|send]
  # These turn a tool's description to its results, or to its arguments.
  gives: [shown|shows|displayed|printed|returns|returned|return|returning|gives|prints|outputs|output|response|responds|reports|reported|yields|result~|come|comes|appear|appears, to convert to|into, convert~|encode~|format~|parse~|translate~|turn~|transform~|resolve~|compute~ ... to|into|as]
  takes: [takes|accepts|accept|expects|pass|passed|provide|supply|specify|input~|argument~|parameter~|send]
  # A tool with such a name sets the units of the others.
  setter: ["^set|change|switch|configure|select|use ... unit~"]

  # A path on this machine, which a tool's words about a repository do not reach.
  local: [local|disk|host, this machine|computer]
  files: [file~|filename~|filepath~|folder~|dir~|directory|directories|filesystem|script~|executable]
  # Bytes that no encoding of text gives, and values that are kept however they came to be written.
  binary:
    - digest|checksum|hash|sha|md|signature|fingerprint|gzip|gzipped|zlib|deflate|deflated|compressed|encrypted|ciphertext|protobuf|der|png|jpeg|jpg|image|audio|video
    - utf 16|32
    - data uri|url
  opaque: [secret~|key~|token~|password~|credential~|digest|checksum|hash|signature|sha]

  # In names. What follows "per" is not the value's unit.
  per: [per]
  # A name that ends so is on no dimension, unless a longer name says it is.
  never:
    - id~|uuid|guid|key~|token~|cursor|count|name~|title|label~|type|kind|status|sku|ref|reference|number|num|no|qty|slug|version
    - description|note~|message|comment|reason|query|pattern~|glob~|regex|prefix|filter|mode|method|format|sha|etag|unit~|uom|encoding|zip|phone|by|enabled|attempts|retries|tries|replicas
  # So is a field whose description begins so.
  identifier: ["^[the|a|an] [unique|optional] id~|identifier~|uuid~ of|for", "^[the] [unique] id|identifier|uuid"]
  # A name that says nothing itself, so that its object's name speaks for it.
  generic: ["^value~|val|amount|quantity|qty|start|end|from|to|min|max|minimum|maximum|low|high|lower|upper|avg|average|mean|median|current|target|limit|threshold|reading|magnitude|total|net|gross|first|last|begin|result", "^p #"]
  # Keys whose values complete a field beside them.
  unit_key: ["unit~|uom|scale|encoding|denomination", "[content] transfer encoding", unit~ of measure|measurement]
  currency_key: ["currency|ccy [code|iso]"]
  switch_key: [kind|type|mode|format|fmt|pattern|layout|style|base|basis|convention|order|precision|resolution]
  ending_key: ["eol|newline [style|mode]", "line ending~|terminator|separator|break~ [style|mode]", end of line]
  ceiling_key: ["out of", "max|maximum [score|points]", points possible]
  exponent_key: ["^[currency] exponent|decimals", "^decimal|fraction places|digits"]
  zone_key: ["timezone|tz|tzid|zone [id|name]", "time zone [id|name]", utc|gmt offset]
  # Before such a key, these say that it is about something else.
  foreign: [return|display|output|response|result|target|to|viewer|user|settlement|base|home|preferred|account|availability|dns|shipping|delivery]
  # Keys whose values many records share, and so tie a call to none.
  common_key: [status|state|type|kind|object|mode|format|method|direction|sort|limit|language|locale|country|category|priority|severity|level|version, sort order, per page, page size]
  # Keys that each server fills in its own way, so that two different values prove nothing.
  label_key: ["^id|key|name|title|label|subject|summary|body|text|message|comment|description|note~|memo|reason|query|ref|reference|url|number|content"]
  count_key: [quantity|qty|count|units|pieces|items|shares|seats]
  title_key: [^title|summary|subject]
  # Keys that name a hosted repository.
  owner_key: [^owner|org|organization|organisation|namespace|workspace]
  repo_key: ["^repo|repository [name|slug|url]", "^[repo] full name"]
  project_key: ["^project [id|path]"]
  # The one path beside such keys and a revision is a path in that repository, unless the tool moves files to or from a disk.
  revision_key: ["^[target|base] branch|ref|revision|commit|sha [name|id|sha]"]
  transfers: [upload~|download~|save~|export~|import~|clone~|extract~|archive|checkout|worktree|workspace]
  # Keys that give the folder from which relative paths start.
  folder_key: ["root~|toplevel|cwd|workdir|workspace|worktree|checkout|clone|repo|repository|project|base [path|dir|directory|folder]", working dir|directory]

  # Scales.
  through: [to|through|and|thru]
  top: [highest|best|top|urgent|critical|emergency|blocker|excellent|perfect|maximum|strongest|gravest, most urgent|important|severe|critical|pressing|serious]
  high: [high|major]
  low: [low|minor, less urgent|important|severe|critical|pressing|serious]
  bottom: [lowest|worst|trivial|minimum|weakest|mildest|least, least|not|non urgent|important|severe|critical|pressing|serious]
  off_scale: [none|unset|unprioritized|unprioritised|unrated, no priority|rating]
  rising:
    - higher|larger|bigger|greater ... more|better|higher|first|sooner
    - lower|smaller ... less|worse|lower|last|later
  falling:
    - lower|smaller ... more|better|higher|first|sooner
    - higher|larger|bigger|greater ... less|worse|lower|last|later

  # An end that is left out counts as one more, so its base says too little.
  exclusive: [exclusive|excluded, half open, 1 past, not included|inclusive|including, non inclusive, insert after|before|at, insertion, for the new, "excluding|after|below [the] header", "header [row] [is] not counted"]
  end: [end|to|stop|last|until]

  # A difference of temperatures is not converted as a temperature is.
  difference: [change|difference|diff|delta|offset|rise|drop|increase|decrease|adjustment|hysteresis|tolerance|deadband|swing|step, above|below ambient, relative to]

  places: ["# decimal~|dp|fractional|fraction", "# d p", "# digit~ after the decimal|point", "# places"]
  exactly: [exactly]
  at_most: [up to, at most, "max|maximum [of]", no more than, or fewer|less, limited to]
  at_least: [at least, "min|minimum [of]", or more, no fewer|less than, ideally|typically|usually|about]
  any_offset: ["any|an|explicit [utc|numeric|timezone] offset~", "any [time] zone|timezone", with|or offset, utc offset~, z or, or z]
  midnight: [midnight, "start|beginning of [the|that] day"]
  any_case: [case insensitive|insensitively|ignored, any|either|whatever case|casing|capitalisation|capitalization, ignoring|ignores case, case|casing|capitalisation|capitalization ... not matter|important|significant, regardless|irrespective of case|casing, lowercased|uppercased|casefolded, not case sensitive, upper or lower, lower or upper]
  choices: [1 of, "allowed|valid|possible|accepted|supported|permitted values [are]", "options [are]"]
  forward_slashes: [forward slash|slashes, posix separator~|style|path~, "slash|/ [as|for] [the|a] separated|separator~|delimited", "separate|separated|joined ... with|by slash|slashes|/", unix style]
  backslashes: [backslash|backslashes, back slash|slashes]
  slashed: ["start|starts|begin|begins|prefixed with [a] slash|/", leading slash|/]
  unrooted: ["no|without|never|omit [a|the|any] leading slash|/", "not start|begin with [a] slash|/", "not contain|have ... leading"]
  # A time that may lie far back, so that its size says nothing of its unit.
  historic: [birth|born|dob|birthday|birthdate|historical]
  epoch: [epoch|unix|unixtime|posix|timestamp~|ts|1970, date now]
  relative_to: [relative to]

currencies:
  USD: [usd, us|american dollar~|cent~, u s dollar~|cent~]
  EUR: [eur|euro~|eurocent~|€]
  GBP: [gbp|sterling|pence|£]
  JPY: [jpy|yen]
  CHF: [chf, swiss franc~]
  CAD: [cad, canadian dollar~]
  AUD: [aud, australian dollar~]
  NZD: [nzd]
  INR: [inr|paise|₹, indian rupee~]
  CNY: [cny|yuan|renminbi]
  KRW: [krw]
  SEK: [sek]
  NOK: [nok]
  DKK: [dkk]
  PLN: [pln]
  CZK: [czk]
  HUF: [huf]
  BRL: [brl]
  MXN: [mxn]
  SGD: [sgd]
  HKD: [hkd]
  ZAR: [zar]
  NGN: [ngn|naira|kobo]
  AED: [aed]
  KWD: [kwd]
  BHD: [bhd]

synonyms:
  - [asc, ascending]
  - [desc, descending]
  - [open, opened]
  - [canceled, cancelled]
  - [jpg, jpeg]
  - [tif, tiff]
  - [yml, yaml]
  - [md, markdown]
  - [gray, grey]
  - [warn, warning]
  - [err, error]
  - [crit, critical]
  - [info, information, informational]
  - [authorized, authorised]
  - [mo, mon, monday]
  - [tu, tue, tues, tuesday]
  - [we, wed, wednesday]
  - [th, thu, thurs, thursday]
  - [fr, fri, friday]
  - [sa, sat, saturday]
  - [su, sun, sunday]
