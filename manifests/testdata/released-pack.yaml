# A pack as the first release took it: it has every key of that release, and cues that have since been renamed.
version: 1
alone: false
skip: [results]

cues:
  negation: [nicht]
  aside: [gespeichert]
  automatic: [automatisch]
  besides: [ebenfalls]
  condition: [falls]
  depends: [abhängig]
  divided: [geteilt durch]
  fetches: [holt]
  fixed_point: [festkomma]
  makes: [wandelt]
  makes_into: [nach]
  permits: [darf]
  scaled: [mal]
  shown: [angezeigt]
  sometimes: [manchmal]
  anything: [alles]
  demanded: [verlangt]
  follows: [seit]
  nothing: [leer]
  tells: [bezeichnet]
  time_noun: [zeitpunkt]
  turns: [auf]
  verb: [muss]
  digest: [prüfsumme]
  format_key: [darstellung]
  project_root: [projektwurzel]
  never: [kennung]

currencies:
  ISK: [krónur]

synonyms:
  - [offen, open]

dimensions:
  - name: angle
    types: [number, integer]
    unsigned: true
    facet: false
    labelled: false
    kin: [rate_scale]
    names: [angle|heading|bearing]
    measures: {tilt: [pitch|roll]}
    weak_names: [course]
    keywords: [azimuth]
    words: [compass]
    general: [direction]
    lookalikes: [markdown]
    formats: {compass-degrees: arc_degrees}
    members: [arc_degrees, revolutions]
    signals: ["999"]
    customary: ["90", "180"]
    conventions:
      - {name: arc_degrees, says: [arc degree~], symbols: [arcdeg], hints: [nautical], range: ["0", "360"], usual: true, sample: "45"}
      - {name: revolutions, scale: 360, says: [revolution~], implies: [full circle~], units: [rev], refines: [arc_degrees], yields: false, apart: false}
  - name: amount_unit
    conventions:
      - {name: cents, says: [groschen]}

profiles:
  - name: helm
    server_name: helm
    all_tools: [t]
    any_tools: [t, steer]
    rules:
      - {tool: t, argument: rudder, dimension: angle, convention: revolutions}
      - {argument: trim_angle, ignore: true}
