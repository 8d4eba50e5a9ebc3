version: 1
dimensions:
  - name: path_convention
    types: [string]
    names:
      - path~|filepath~|pathname~|file~|filename~|dir~|directory|directories|folder~|cwd|workdir
      - file|path name~
      - project|repo|repository|workspace root
    weak_names: [root~|uri~|source~|src|destination|dest|target~|location|document|workspace]
    keywords: [full|complete path~, "path|folders|directories ... forward slashes|slash", "^path within|inside", "^relative to ... folder|directory|dir|root", backslash|slash separated]
    words: [local|disk|filesystem]
    general: [path~|file~]
    lookalikes:
      - "url|http|request|route|api|endpoint|page|json|object|key|field|property|dot|dotted|xml|import|package|module|class|cookie|svg|menu|category|secret|namespace|mount|resource path~"
      - "json pointer|path"
      - group|organization|breadcrumb path~
      - "path of [the|a] group|namespace|organization"
      - ^namespace
      - "^[a|the] pattern~"
      - jsonpath|xpath|jmespath|glob~
      - "path|part|portion ... of [the|a] url|request|route"
      - "relative to [the] site|domain|host|origin|bucket|api|base"
      - file|folder|directory id~|content~
      - object|bucket|s key
      - absolute url~
    formats: {path: "", file-path: "", directory-path: "", uri: ""}
    conventions:
      - name: absolute
        form: absolute
        sample: /srv/app/main.go
        says:
          - "absolute|abs [local|native|posix|unix|linux|host|os] [file|filesystem|system|directory|folder|disk] [system] path~|filepath~|pathname~|filename~|directory|folder"
          - fully qualified ... path~
          - abspath|realpath
        # A "full path" alone may be one in a vault, a wiki or a tree of documents.
        implies: ["full|complete [on] disk|local|file|filesystem|directory|folder path~", "full|complete path~ ... file~|folder~|directory|disk|script|executable", fullpath, &native "plain|native|ordinary|os|local [os|posix|local|file|filesystem] path~"]
        units: [absolute|abs, "filesystem|system root", "start|starts|starting|begin|begins|beginning with|at|from [a] /|slash"]
      - name: repo_relative
        form: relative
        says:
          - "repo|repository|git [root] relative"
          - "path~|file~ ... from [the] top|root [level] of [the|a|its|this|that] [git] repo|repository|clone|checkout"
        units:
          - "relative to|from [the|its|that] [root|top] [level] [directory|folder] [of] [the] [git] repo|repository|clone|checkout|worktree"
          - "relative to|from [the] git|working root|tree|toplevel"
          - "from|at [the] top|root [level] of [the|a|its|this|that] [git] repo|repository|clone|checkout"
          - "from|at [the] [git] repo|repository|clone|checkout [s] root|top"
          - "as git [ls] [files] prints|lists|shows|reports|tracks|knows"
          - as ... in the diff
          - git ls files
        implies: ["path~|location|filename|directory|folder ... in|within|inside [the|a|this|that] [git|hosted|remote] repo|repository", "file [s] name in|within|inside [the] repo|repository", "in repo|repository|tree path~"]
        refines: [relative]
      - name: relative
        form: relative
        sample: notes/today.md
        says: ["relative|rel [file] path~", relpath, "^[the] [file] path relative"]
        implies: [*native]
        units: [relative, "from [the] project|workspace|vault|site root"]
      - name: file_uri
        form: file_uri
        says: [file uri~, "document uri~"]
        units: ["file scheme", "uri ... file scheme"]
        refines: [absolute, url]
      - name: windows
        form: windows
        sample: 'C:\app\main.go'
        says: ["windows [style|native] [absolute] [file] path~", unc path~]
        units: [drive letter~]
        refines: [absolute]
      - name: wsl
        form: wsl
        units: [wsl]
        refines: [absolute]
      - name: home
        form: home
        units: [tilde]
      - name: url
        form: url
        apart: true
        units: [url~|uri~|http|https]
      - name: uri_path
        form: uri_path
