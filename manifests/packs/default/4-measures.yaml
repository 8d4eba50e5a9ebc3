version: 1
dimensions:
  - name: id_offset
    unsigned: true
    types: [number]
    names: [index|indexes|indices|idx|offset~|position~|pos|ordinal|rank|slot]
    measures:
      line: ["line~|lineno|row~|ln [number~|num|no|index|indexes|indices|idx|start|end]"]
      column: ["column~|col~|character|char [number~|num|no|index|indexes|indices|idx|offset|start|end]"]
      page: ["page~|slide~|sheet|frame [number~|num|no|index|indexes|indices|idx|start|end]"]
      month: ["month [number|index]"]
      weekday: ["weekday~ [number|index]", "day~ of [the] week"]
    keywords: ["number|index|position ... starting|beginning|counting|starts|begins at|from|with 0|1"]
    general: [index|indexes|indices|position~|number~|numbering|offset~|location~|range~|coordinates]
    lookalikes:
      - number of lines|rows|pages|columns|characters|items|results
      - how many
      - sunday is|= 0|1 # which turns the week, and does not shift it
      - "0|1 [is|=|for] sunday"
      - per page
      - page size
      - "total|max|maximum|context|num lines|rows|pages|columns"
      - "first|last n"
      - utc|timezone|time|zone|minute|pixel|x|y offset
      - pixels|px|minutes|seconds|secs|milliseconds|millis|msec~|ms|microseconds|nanoseconds
    conventions:
      - name: zero_based
        says: ["0 based|indexed|idx|origin|relative", "base|origin 0"]
        implies:
          - "first|opening|top|topmost|leftmost|header ... is|=|being|has|as [line|page|row|column|index|number|position] 0"
          - "counted|counting|numbered|indexed from 0"
          - "0 is|=|being [the] first"
          - numbered 0 1 2
          - "line|row 0 [and] column|col|character 0"
        units:
          - "start|starts|starting|begin|begins|beginning|count|counts|counted|counting|numbered|indexed ... at|from|with 0"
          - "0 is|=|for|means|denotes|being|selects [the] first|opening|cover|top|leftmost|header|january|jan|monday|mon"
          - january|jan|monday|mon is|= 0
          - 0 is|= the
          - "a = 0"
          - from 0
          - "0 [to|through] n|len|length|count 1"
      - name: one_based
        offset: "-1"
        range: ["1"]
        says: ["1 based|indexed|idx|origin|relative", "base|origin 1"]
        implies:
          - "first|opening|top|topmost|leftmost|header ... is|=|being|has|as [line|page|row|column|index|number|position] 1"
          - "counted|counting|numbered|indexed from 1"
          - "1 is|=|being [the] first"
          - numbered 1 2 3
          - "line|row 1 [and] column|col|character 1"
        units:
          - "start|starts|starting|begin|begins|beginning|count|counts|counted|counting|numbered|indexed ... at|from|with 1"
          - "1 is|=|for|means|denotes|being|selects [the] first|opening|cover|top|leftmost|header|january|jan|monday|mon"
          - january|jan|monday|mon is|= 1
          - 1 is|= the
          - "a = 1"
          - from 1
          - "1 [to|through] n"
      - {name: thousand_based, offset: "-1000", says: [1000 based], units: ["start|starts|starting at|from 1000"]}
      - {name: million_based, offset: "-1000000", says: [1000000 based], units: ["start|starts|starting at|from 1000000"]}

  # KB, MB and GB are used for both powers of 1000 and of 1024, so alone they state both.
  - name: size_unit
    unsigned: true
    types: [string, number]
    names: [size~|filesize|capacity|storage|disk|space|quota|volume, memory|mem|ram|heap, content|file|byte length]
    weak_names: [used|free]
    general: [size~]
    lookalikes: [page|batch|chunk|font|type|text|sample|pool|team|group|party|household|family|class|step|window|shoe|image|screen|cluster size, number of, per page, pixels|px|pt|points|results|hits|items|seats|people]
    customary: ["16", "32", "64", "128", "256", "512", "1024", "2048", "4096", "8192"]
    conventions:
      - {name: bytes, says: [bytes|octets, byte count|length|size, content length], symbols: [B, byte]}
      - {name: bits, scale: 1/8, units: [bits]}
      - {name: bits_per_second, measure: bit rate, says: [bits per second, "bit~ / s|sec|second", "bit|data|transfer|baud rate [in] bps", "bitrate|bandwidth|throughput [in] bps"]}
      # Words are read without their case, and MBps is eight times Mbps.
      - {name: kilobits_per_second, unsure: true, measure: bit rate, scale: "1e3", says: [kbps|kbit, "kbit~|kilobit~ /|per s|sec|second"], symbols: [kbps, kbit/s]}
      - {name: megabits_per_second, unsure: true, measure: bit rate, scale: "1e6", says: [mbps|mbit, "mbit~|megabit~ /|per s|sec|second"], symbols: [Mbps, Mbit/s]}
      - {name: gigabits_per_second, unsure: true, measure: bit rate, scale: "1e9", says: [gbps|gbit, "gbit~|gigabit~ /|per s|sec|second"], symbols: [Gbps, Gbit/s]}
      - {name: kilobytes, scale: "1e3", says: [kb|kilobyte~, k b], hints: &decimal ["decimal|si|1000|1000000|1000000000", base|of 10, 10 3|6|9], symbols: [kB, k]}
      - {name: megabytes, scale: "1e6", says: [mb|megabyte~], hints: *decimal, symbols: [MB, M]}
      - {name: gigabytes, scale: "1e9", says: [gb|gigabyte~], hints: *decimal, symbols: [GB, G]}
      - {name: terabytes, scale: "1e12", says: [tb|terabyte~], hints: *decimal, symbols: [TB]}
      - {name: kibibytes, scale: "1024", says: [kib|kibibyte~|kb|kilobyte~, ki|k b], hints: &binary ["binary|1024|1048576|1073741824", base|of 2, 2 10|20|30], symbols: [KiB, Ki, KB, k]}
      - {name: mebibytes, scale: "1048576", says: [mib~|mebibyte~|mb|megabyte~, mi b], hints: *binary, symbols: [MiB, Mi, MB, M]}
      - {name: gibibytes, scale: "1073741824", says: [gib~|gibibyte~|gb|gigabyte~, gi b], hints: *binary, symbols: [GiB, Gi, GB, G]}
      - {name: tebibytes, scale: "1099511627776", says: [tib|tebibyte~|tb|terabyte~, ti b], hints: *binary, symbols: [TiB, Ti, TB]}
      - {name: suffixed, form: suffixed, sample: 512Mi, units: [with ... suffix|unit, quantity string]}

  - name: physical_unit
    types: [string, number]
    names: [dose|dosage]
    measures:
      mass: [weight~|mass|tare]
      length: [length~, width~, height~, depth, distance~|radius|mileage|odometer, altitude|elevation, diameter|thickness, dimension~, rainfall|precipitation]
      volume: [volume~|capacity]
      temperature: [temperature~|temp|setpoint, set point]
      speed: [speed~|velocity|wind]
      pressure: [pressure~]
      energy: [energy|consumption]
      power: [power]
      area: [area~]
    general: [measurement~|value~|unit~|dimension~|lengths]
    lookalikes: [history|list|array|queue|string|text length, viewport|screen|window|page|image|canvas width|height, pixels|px|sampling|randomness|creativity|characters|recursion|levels|tokens|audio|playback|torque, "max|maximum|tree|search depth", number of]
    conventions:
      - {name: kilograms, measure: mass, says: [kg~|kilogram~|kilo~|kilogramme~], symbols: [kg], refines: [metric]}
      - {name: grams, measure: mass, scale: "0.001", says: [gram~|gramme~], symbols: [g], refines: [metric]}
      - {name: milligrams, measure: mass, scale: "1e-6", says: [mg|milligram~], symbols: [mg]}
      - {name: micrograms, measure: mass, scale: "1e-9", says: [mcg|µg|microgram~], symbols: [mcg, ug]}
      - {name: tonnes, measure: mass, scale: "1000", says: [tonne~, metric ton~|tonne~], symbols: [t]}
      - {name: pounds, measure: mass, scale: "0.45359237", says: [lb~], units: [pound~], symbols: [lb, lbs], refines: [imperial]}
      - {name: ounces, measure: mass, scale: "0.028349523125", says: [oz|ounce~], symbols: [oz], refines: [imperial]}
      - {name: troy_ounces, measure: mass, scale: "0.0311034768", says: [troy oz|ounce~]}
      - {name: meters, measure: length, says: [meters|metres], symbols: [m, meter, metre, metres], refines: [metric]}
      - {name: kilometers, measure: length, scale: "1000", says: [km|kilometer~|kilometre~], symbols: [km], refines: [metric]}
      - {name: centimeters, measure: length, scale: "0.01", says: [cm|centimeter~|centimetre~], symbols: [cm], refines: [metric]}
      - {name: millimeters, measure: length, scale: "0.001", says: [millimeter~|millimetre~], units: [mm], symbols: [mm], refines: [metric]}
      - {name: micrometers, measure: length, scale: "1e-6", says: [micrometer~|micrometre~|micron~|µm], symbols: [um, µm]}
      - {name: inches, measure: length, scale: "0.0254", says: [inch|inches], symbols: [in, inch], refines: [imperial]}
      - {name: emu, measure: length, scale: 1/36000000, says: [emu~, english metric unit~]}
      - {name: feet, measure: length, scale: "0.3048", says: [feet|ft], symbols: [ft, foot], refines: [imperial]}
      - {name: yards, measure: length, scale: "0.9144", says: [yards|yd], symbols: [yd], refines: [imperial]}
      - {name: miles, measure: length, scale: "1609.344", says: [miles], symbols: [mi, mile], refines: [imperial]}
      - {name: nautical_miles, measure: length, scale: "1852", says: [nautical mile~, nmi]}
      - {name: liters, measure: volume, says: [liter~|litre~], symbols: [l, L], refines: [metric]}
      - {name: milliliters, measure: volume, scale: "0.001", says: [milliliter~|millilitre~, cubic centimeter~|centimetre~|cm], units: [ml|cc, cm 3], symbols: [ml]}
      - {name: microliters, measure: volume, scale: "1e-6", says: [microliter~|microlitre~|µl], symbols: [ul, µl]}
      - {name: cubic_meters, measure: volume, scale: "1000", says: [cubic meter~|metre~], units: [m 3]}
      - {name: cubic_feet, measure: volume, scale: "28.316846592", says: [cubic feet|foot|ft], units: [ft 3]}
      - {name: cubic_inches, measure: volume, scale: "0.016387064", says: [cubic inch|inches]}
      - {name: us_gallons, measure: volume, scale: "3.785411784", says: [us gallon~|gal, gallon~], hints: [us], symbols: [gal]}
      - {name: imperial_gallons, measure: volume, scale: "4.54609", says: [imperial|uk gallon~, gallon~], symbols: [gal]}
      - {name: us_fluid_ounces, measure: volume, scale: "0.0295735295625", says: ["[us] fluid|fl oz|ounce~"]}
      - {name: celsius, measure: temperature, offset: "273.15", says: [celsius|centigrade|degc, °|deg|degrees c], symbols: [°C, C], refines: [metric]}
      - {name: fahrenheit, measure: temperature, scale: 5/9, offset: 2298.35/9, says: [fahrenheit|degf, °|deg|degrees f], symbols: [°F, F], refines: [imperial]}
      - {name: kelvin, measure: temperature, says: [kelvin~], symbols: [K]}
      - {name: meters_per_second, measure: speed, says: [m / s, meters|metres per second], units: [mps], refines: [metric]}
      - {name: kilometers_per_hour, measure: speed, scale: 5/18, says: [kph|kmh|kmph, km / h|hr, km|kilometers|kilometres per hour], symbols: [km/h], refines: [metric]}
      - {name: miles_per_hour, measure: speed, scale: "0.44704", says: [mph, miles per hour], symbols: [mph], refines: [imperial]}
      - {name: knots, measure: speed, scale: 463/900, says: [knots|kts], symbols: [kn, kt]}
      - {name: pascals, measure: pressure, says: [pascal~], symbols: [Pa]}
      - {name: hectopascals, measure: pressure, scale: "100", says: [hpa|hectopascal~|millibar~|mbar, h pa], symbols: [hPa]}
      - {name: kilopascals, measure: pressure, scale: "1000", says: [kpa|kilopascal~, k pa], symbols: [kPa]}
      - {name: bars, measure: pressure, scale: "100000", units: [bar~], symbols: [bar]}
      - {name: psi, measure: pressure, scale: 44482216152605/6451600000, says: [psi]}
      - {name: watt_hours, measure: energy, says: [wh, watt hour~], symbols: [Wh]}
      - {name: kilowatt_hours, measure: energy, scale: "1000", says: [kwh, k wh, kilowatt hour~], symbols: [kWh]}
      - {name: megawatt_hours, measure: energy, scale: "1e6", says: [megawatt hour~], units: [mwh]}
      - {name: joules, measure: energy, scale: 1/3600, says: [joules], symbols: [J]}
      - {name: kilojoules, measure: energy, scale: 5/18, says: [kj|kilojoule~, k j], symbols: [kJ]}
      - {name: kilocalories, measure: energy, scale: 523/450, says: [kcal|kilocalorie~], symbols: [kcal]}
      - {name: watts, measure: power, says: [watts], symbols: [W]}
      - {name: kilowatts, measure: power, scale: "1000", says: [kw|kilowatts, k w], symbols: [kW]}
      - {name: megawatts, measure: power, scale: "1e6", says: [megawatts], symbols: [MW]}
      - {name: hertz, measure: frequency, says: [hz|hertz]}
      - {name: kilohertz, measure: frequency, scale: "1e3", says: [khz|kilohertz, k hz]}
      - {name: megahertz, measure: frequency, scale: "1e6", says: [mhz|megahertz]}
      - {name: square_meters, measure: area, says: [square|sq m|meter~|metre~, sqm], units: [m 2]}
      - {name: square_feet, measure: area, scale: "0.09290304", says: [square|sq ft|feet|foot, sqft]}
      - {name: square_centimeters, measure: area, scale: "1e-4", says: [square|sq cm|centimeter~|centimetre~], units: [cm 2]}
      - {name: square_kilometers, measure: area, scale: "1e6", says: [square|sq km|kilometer~|kilometre~], units: [km 2]}
      - {name: square_inches, measure: area, scale: "0.00064516", says: [square|sq inch|inches]}
      - {name: square_miles, measure: area, scale: "2589988.110336", says: [square|sq miles]}
      - {name: hectares, measure: area, scale: "10000", says: [hectare~], symbols: [ha]}
      - {name: acres, measure: area, scale: "4046.8564224", says: [acre~]}
      - {name: metric, form: unscaled, implies: [metric units], units: [metric]}
      - {name: imperial, form: unscaled, implies: [imperial units], units: [imperial]}
      - {name: suffixed, form: suffixed}

  - name: geo_order
    types: [array, string, number]
    names: [coordinate~|coord~|geolocation|latlng|latlon|lnglat|lonlat|latlong, lat lng|lon|long, lng|lon|long lat]
    measures:
      latitude: [lat|latitude]
      longitude: [lon|lng|longitude]
    weak_names: [point~|position|location|center|centre|origin|destination|waypoint~|loc|geo|long]
    general: [coordinate~|point~|position~|location~|pair~]
    lookalikes: [pixel~|px|screen|viewport|bbox|easting|northing|projected, bounding box]
    conventions:
      - {name: lat_lon, form: lat_lon, says: ["lat|latitude [/|then|x] lon|lng|long|longitude", "lat|latitude [comes|goes|is] first", lat|latitude before|followed ... lon|lng|longitude, latlng|latlon|latlong]}
      - {name: lon_lat, form: lon_lat, says: ["lon|lng|long|longitude [/|then|y] lat|latitude", "lon|lng|longitude [comes|goes|is] first", lon|lng|longitude before|followed ... lat|latitude, lnglat|lonlat], implies: [geojson, geo json]}
