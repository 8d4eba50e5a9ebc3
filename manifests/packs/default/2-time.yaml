version: 1
dimensions:
  - name: date_format
    coins: layouts
    types: [string, number]
    names:
      - date~|datetime~|timestamp~|ts|at|when|dt|instant|moment|birthday|birthdate|dob|mtime|ctime|atime
      - date time
      - time stamp
      - "since|until|after|before [date|time]"
      - created|updated|modified|accessed|published|issued|posted|sent|received|started|finished|ended|closed|opened|completed|signed|scheduled|recorded|observed|seen|paid|placed|shipped|delivered|booked|hired|joined|expired|occurred|resolved|fired|committed|captured|taken on|time|date
      - "^[last|first|date|time] created|updated|modified|accessed|published|issued|started|finished|closed|completed|signed|scheduled|seen"
      - due|ship|deliver|pay|reply|respond|complete|needed|use by
      - starts|begins|ends|finishes|opens|closes|departs|arrives|departure|arrival|eta
      - due|deadline|expires|expiry|expiration|maturity
      - "due|starts|ends|expires|effective|valid|renews on|from|to|through|by"
      - start|end|begin|stop|event|departure|arrival|pickup|delivery|local|trigger|from|to|creation|expiry|expiration time
      - first|last|start|end|due|business|trading day
      - as of
      - utc|gmt
      - local start|end|begin
      - start|end|begin local
      - check in|out
      - time min|max
    weak_names: [time~|epoch|day|start|end|from|to|begin|on|stamp|t|oldest|latest]
    keywords: ["utc|zulu time|timestamp|datetime", "time|timestamp|datetime in utc"]
    words: [when|epoch|unix]
    general: [date~|time~|timestamp~|datetime~|instant~|moment~]
    lookalikes:
      - cursor|opaque|pagination|duration|elapsed|lookback|ago|playback|uuid|sha
      - page|continuation token
      - gps|ntp|cocoa|apple|windows|webkit|discord|twitter|custom epoch
      - monotonic|hijri|jalali|persian|buddhist|lunar
      - "relative to [the] start|beginning"
      - look back
      - "last|past n|x seconds|minutes|hours|days"
      - from now
      - how long
      - "message|block|item|record|commit|object|last id"
      - id of
      - "position|offset|time|seconds|milliseconds|ms ... into|from|within|in|of [the] [start|beginning] [of] [the] video|clip|track|audio|recording|media|stream|episode"
      - "seconds|minutes|hours|days|ms|milliseconds|microseconds|nanoseconds before|after|until|from|since"
    formats: {date: iso_date, date-time: rfc3339, unix-time: epoch_seconds}
    conventions:
      - name: rfc3339
        layouts: ["2006-01-02T15:04:05.999999999Z07:00"]
        sample: "2026-01-31T20:45:30+02:00"
        usual: true
        says: ["rfc 3339"]
        units:
          - "with|including|include|includes|carry|carries|carrying|have [a|an|the|its] [explicit|numeric] [utc|timezone|time] [zone] offset"
          - "with|including|include|includes [a|an|the] [explicit] timezone|zone|z"
          - "with|including|include|includes [a|an|the] [explicit] time zone"
          - "offset|timezone|zone [designator] [is] required|mandatory"
          - timezone|offset|tz|zone aware
        refines: [iso8601]
      - name: rfc3339_utc
        layouts: ["2006-01-02T15:04:05.999999999Z"]
        sample: "2026-01-31T20:45:30Z"
        units: ["end|ends|ending [in|with] [a] z", trailing z, z suffix|suffixed, zulu]
        refines: [rfc3339, iso8601]
      - name: iso_date
        layouts: ["2006-01-02"]
        sample: "2026-01-31"
        usual: true
        says: [full date, yyyy-mm-dd]
        units: [date only]
        refines: [rfc3339]
      - name: local_datetime
        layouts: ["2006-01-02T15:04:05.999999999", "2006-01-02 15:04:05", "2006-01-02T15:04", "2006-01-02 15:04"]
        sample: "2026-01-31T20:45:30"
        yields: true
        implies: ["wall clock [time]", "local time|datetime"]
        units: ["no|without [a|an|any] [utc|timezone|time] [zone] offset|zone|timezone|z", "no|without [a|an|any] z|offset|zone|timezone [suffix] or|nor|/ [utc] z|offset|zone|timezone", naive]
        refines: [iso8601]
      - name: iso8601
        layouts:
          - "2006-01-02T15:04:05.999999999Z07:00"
          - "2006-01-02T15:04:05.999999999"
          - "2006-01-02"
          - "2006-01-02T15:04Z07:00"
          - "2006-01-02T15:04"
          - "2006-01-02T15:04:05Z0700"
          - "20060102T150405Z0700"
        usual: true
        yields: true
        implies: ["iso 8601", full iso, "iso date|datetime|timestamp|time|format|formatted|string"]
      - name: whole_seconds
        layouts: ["2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05"]
        exact: true
      - name: us_date
        layouts: ["01/02/2006", "1/2/2006"]
        sample: 01/31/2026
        says: [mm/dd/yyyy, mm / dd / yyyy]
        yields: true
        implies: ["us|american [style] date~|format", month first, month then|before day, month|m / day|d / year|y]
      - name: eu_date
        layouts: ["02/01/2006", "2/1/2006"]
        sample: 31/01/2026
        says: [dd/mm/yyyy, dd / mm / yyyy]
        yields: true
        implies: ["eu|european|uk|british [style] date~|format", day first, day then|before month, day|d / month|m / year|y]
      - {name: compact_date, layouts: ["20060102"], sample: "20260131", says: [yyyymmdd|ccyymmdd]}
      - {name: DD.MM.YYYY, sample: 31.01.2026}
      - {name: YYYY/MM/DD, sample: 2026/01/31}
      - {name: DD-MM-YYYY, sample: 31-01-2026}
      - {name: MM-DD-YYYY, sample: 01-31-2026}
      - {name: DD-MMM-YYYY, sample: 31-Jan-2026}
      - {name: DDMMMYYYY, sample: 31Jan2026}
      - name: rfc2822
        layouts: ["Mon, 02 Jan 2006 15:04:05 -0700", "Mon, 2 Jan 2006 15:04:05 -0700", "2 Jan 2006 15:04:05 -0700", "Mon, 2 Jan 2006 15:04:05 GMT"]
        says: [rfc 2822|822|5322]
      - name: http_date
        layouts: ["Mon, 02 Jan 2006 15:04:05 GMT"]
        says: [http date, rfc 1123|7231, imf fixdate]
      - name: js_date
        layouts: ["Mon Jan 02 2006 15:04:05 GMT-0700"]
      - name: log_time
        layouts: ["2006-01-02 15:04:05 -0700", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 UTC", "2006-01-02 15:04 UTC", "Mon Jan 2 15:04:05 2006 -0700", "Jan 2 15:04:05 2006 GMT", "02/Jan/2006:15:04:05 -0700"]
      - name: written_date
        layouts: ["January 2, 2006", "Jan 2, 2006", "2 January 2006", "2 Jan 2006"]
      - {name: MM/DD/YYYY HH:MM, sample: "01/31/2026 20:45"}
      - {name: DD/MM/YYYY HH:MM, sample: "31/01/2026 20:45"}
      - {name: DD.MM.YYYY HH:MM, sample: "31.01.2026 20:45"}
      - {name: MM/DD/YYYY HH:MM:SS, sample: "01/31/2026 20:45:30"}
      - {name: DD/MM/YYYY HH:MM:SS, sample: "31/01/2026 20:45:30"}
      - {name: written_time, layouts: ["January 2, 2006 3:04 PM", "January 2, 2006 at 3:04 PM", "Jan 2, 2006 3:04 PM", "Jan 2, 2006, 3:04 PM", "2006-01-02 03:04:05 PM", "2006-01-02 3:04 PM", "2 January 2006 15:04", "2 Jan 2006 15:04"]}
      - {name: dotnet_date, form: dotnet}
      - name: epoch_seconds
        form: epoch
        window: ["1e9", "42e8"]
        says: ["unix|posix|epoch [epoch] [date] [time|timestamp~|datetime] [stamp] [in] [whole] second~|sec~", "unix|posix|epoch s", "second~|sec~ ... since|after|from [the] [unix|start|beginning|midnight] [of|utc] [on] [1] [january|jan] [1] epoch|1970*"]
        implies: ["unix|posix [epoch] time~|timestamp~|epoch|ts", unixtime, "at|date|time|timestamp|ts|since|until|after|before|start|end|created|updated|expires unix", time t, python time time]
        units: [seconds|secs, 10 digit~, s / ms]
        symbols: [s, sec]
      - name: epoch_millis
        form: epoch
        scale: 1/1000
        window: ["1e12", "42e11"]
        says: ["unix|posix|epoch [epoch] [date] [time|timestamp~|datetime] [stamp] [in] millisecond~|milli~|ms|msec~", "millisecond~|millis|ms ... since|after|from [the] [unix|start|beginning|midnight] [of|utc] [on] [1] [january|jan] [1] epoch|1970*", date now, gettime|currenttimemillis, "javascript|js [style] timestamp|epoch", "unix|epoch [time|timestamp] [in] [seconds] [times|x|×|multiplied] [by] 1000"]
        units: [millisecond~|millis|ms|msec~, 13 digit~, s / ms]
      - name: epoch_micros
        form: epoch
        scale: 1/1000000
        window: ["1e15", "42e14"]
        says: ["unix|posix|epoch [epoch] [date] [time|timestamp~|datetime] [stamp] [in] microsecond~|micro~|usec~", "microsecond~|micros ... since|after|from [the] [unix] epoch|1970*"]
        units: [microsecond~|micros|usec~|µs]
        symbols: [us]
      - name: epoch_nanos
        form: epoch
        scale: 1/1000000000
        window: ["1e18", "42e17"]
        says: ["unix|posix|epoch [epoch] [date] [time|timestamp~|datetime] [stamp] [in] nanosecond~|nano~|ns", "nanosecond~|nanos|ns ... since|after|from [the] [unix] epoch|1970*"]
        units: [nanosecond~|nanos|ns]
      - name: epoch_days
        form: epoch
        scale: "86400"
        days: true
        says: ["unix|epoch day~", "day~ ... since|after|from [the] [unix] [1] [january|jan] [1] epoch|1970*"]
      - name: excel_serial
        form: epoch
        scale: "86400"
        offset: "-2209161600"
        least: "61" # earlier serials count a 29 February 1900 that never was
        days: true
        says: ["excel|xl|spreadsheet|sheets|lotus [style] [date|day] serial~", "excel [s] date|day number~", oa date, "serial date~|day~", "date serial~", "day~ ... since|after|from 1899*", "1900 date system", ole automation]
      - name: excel_1904
        form: epoch
        scale: "86400"
        offset: "-2082844800"
        days: true
        units: ["1904"]
        refines: [excel_serial]
      - name: julian_day
        form: epoch
        scale: "86400"
        offset: "-210866760000"
        least: "1000000" # a smaller "Julian date" is a day of the year
        says: [julian day~|date~, jd]
      - name: julian_day_number
        form: epoch
        scale: "86400"
        offset: "-210866803200"
        days: true
        says: [julian day number~, jdn]
      - name: modified_julian_day
        form: epoch
        scale: "86400"
        offset: "-3506716800"
        days: true
        says: [modified julian day~|date~, mjd]

  # Any IANA name is a convention too. These are the zones of times, and how a zone is itself written.
  - name: timezone
    coins: zones
    facet: true
    types: [string]
    names: ["timezone|tz|tzid [id|name]", "time zone [id|name]"]
    general: [time~|timestamp~|date~|datetime~|clock~]
    conventions:
      - {name: offset, form: zone_name, units: [utc|gmt offset~, "offset~ from utc|gmt"]}
      - {name: iana, form: zone_name, units: ["iana|olson [time] [zone|timezone] [database]", tz database]}
      - {name: UTC, says: [utc|gmt|zulu, coordinated universal time]}
      - {name: America/New_York, says: [new york time, "us eastern [time]"]}
      - {name: America/Chicago, says: [chicago time, "us central [time]"]}
      - {name: America/Los_Angeles, says: ["los angeles time", "us pacific [time]", pacific time]}
      - {name: Europe/London, says: ["london|uk [local] time"]}
      - {name: Europe/Berlin, says: ["berlin|german [local] time"]}
      - {name: Europe/Paris, says: ["paris [local] time"]}
      - {name: Asia/Tokyo, says: ["tokyo|japan [local|standard] time", jst]}
      - {name: Asia/Kolkata, says: ["india|indian [standard] time"]}
      - {name: Asia/Singapore, says: ["singapore [local] time"]}
      - {name: Australia/Sydney, says: ["sydney [local] time"]}

  # A chat message's id. It is shaped like a time, and a link to the message drops its dot.
  - name: message_ts
    conventions:
      - {name: dotted, places: 6, window: ["1e9", "42e8"]}
      - {name: undotted, scale: "1e-6", window: ["1e15", "42e14"]}

  - name: time_of_day
    types: [string]
    general: [time~]
    conventions:
      - {name: 24_hour, layouts: ["15:04", "15:04:05"], says: ["hh:mm", "24 hour|h clock|format|time"]}
      - {name: 12_hour, layouts: ["3:04 PM", "3:04PM", "3:04 pm", "3:04pm"], says: ["12 hour|h clock|format|time", "hh:mm am / pm", am / pm], refines: [24_hour]}

  - name: duration_unit
    unsigned: true
    types: [string, number]
    names:
      - duration~|elapsed|runtime|took|spent|effort|estimate|worked|uptime|downtime
      - timeout~|deadline|wait
      - time out|limit
      - ttl~|retention|lifetime~|lifespan|expiry|expiration|validity|age|lease
      - expires|expire|valid in|after|for
      - time to live
      - interval~|period~|frequency|every|cadence|window
      - delay~|backoff|sleep|pause|cooldown|snooze|debounce|grace
      - retry after
      - latency|latencies|rtt|lag
      - hold|rest|dwell|idle|cycle|setup|watch|play|talk|handle|running|total|turnaround time
      - response|load|processing|execution|run|travel|cook|prep|lead|wait|build|drive|transit time
    weak_names: [time|span|length]
    words: [how long]
    general: [duration~|time~|timing~]
    lookalikes: [minutes|seconds of arc|angle|latitude, arc minutes|seconds, arcminute~|arcsecond~, "include|includes|including|without [fractional] milliseconds|microseconds|seconds", per|a|each|every second|minute|hour|day|week|month|year, story point~, "day~|hour|minute|month of [the] week|month|day|year|hour"]
    formats: {duration: iso8601, time-delta: iso8601}
    customary: ["15", "24", "25", "30", "45", "60", "90", "120", "180", "300", "360", "365", "600", "720", "900", "1200", "1440", "1500", "1800", "2500", "3600", "7200", "15000", "86400", "120000", "604800"]
    conventions:
      - {name: seconds, says: [seconds|secs], symbols: [s, sec, secs, second]}
      - {name: milliseconds, scale: 1/1000, says: [millisecond~|millis|ms|msec~, thousandths of a second], symbols: [ms, millisecond]}
      - {name: microseconds, scale: 1/1000000, says: [microsecond~|usec~|µs|μs, millionths of a second], units: [micros], symbols: [us, µs]}
      - {name: nanoseconds, scale: 1/1000000000, says: [nanosecond~|nanos|nsec~], symbols: [ns]}
      - {name: centiseconds, scale: 1/100, says: [centisecond~, hundredths of a second]}
      - {name: deciseconds, scale: 1/10, says: [decisecond~, tenths of a second]}
      - {name: minutes, scale: "60", says: [minutes|mins], symbols: [m, min, mins, minute]}
      - {name: hours, scale: "3600", says: [hours|hrs], symbols: [h, hr, hrs, hour]}
      - {name: days, scale: "86400", says: [days], symbols: [d, day]}
      - {name: weeks, scale: "604800", says: [weeks], symbols: [w, week]}
      - {name: working_days, measure: working time, says: [business|working|work|trading|banking days, workdays]}
      - {name: months, measure: calendar months, says: [months], symbols: [mo, month]}
      - {name: years, measure: calendar months, scale: "12", says: [years], symbols: [y, year]}
      - {name: iso8601, form: iso_duration, sample: PT1H30M, says: ["iso [8601] duration~|period~", "duration~ ... iso 8601"], units: [iso 8601]}
      - {name: suffixed, form: suffixed, symbols: [h, m, s], sample: 90s, says: ["go [style] duration~", duration string~], units: [with ... suffix|unit]}
      - {name: hours_and_minutes, form: suffixed, symbols: [h, m], exact: true}
      - {name: clock, form: clock, sample: "01:30:00", units: ["hh:mm:ss|h:mm:ss"]}
