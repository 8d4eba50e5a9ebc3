# What servers leave out of their schemas. Each fact comes from the server's own source, or from
# the reference of the API to which it passes the value. "other" says that more forms are accepted.
# Other servers copy these tools and add their own, so a fact about a common name lists its tools.
version: 1
profiles:
  # @modelcontextprotocol/server-filesystem: lib.ts and path-utils.ts. A relative path starts at
  # the first allowed directory, and a file URI is taken for a relative name.
  - name: filesystem
    all_tools: [list_allowed_directories, directory_tree, move_file, get_file_info]
    rules:
      - {argument: path|paths|source|destination, dimension: path_convention, convention: absolute|home|relative}
      - {tool: write_file, argument: content, dimension: encoding, convention: plain}
      - {tool: read_file|read_text_file, result: content, dimension: encoding, convention: plain}
      - {tool: get_file_info, result: size, dimension: size_unit, convention: bytes}

  # github/github-mcp-server: pkg/github. It shares its name with the npm server, and toolsets hide tools.
  - name: github-go
    server_name: github-mcp-server
    any_tools: [get_me, issue_read, pull_request_read, delete_file]
    rules:
      - {argument: path|files.path, dimension: path_convention, convention: repo_relative}
      - {tool: create_or_update_file|push_files, argument: content|files.content, dimension: encoding, convention: plain}
      - {tool: list_issues|list_gists|list_commits, argument: since|until, dimension: date_format, convention: rfc3339|iso_date}
      - {tool: list_notifications, argument: since|before, dimension: date_format, convention: rfc3339}
      - {result: path|filename|*.path|*.filename, dimension: path_convention, convention: repo_relative}

  # @modelcontextprotocol/server-github: operations/. It encodes content itself, and returns it
  # decoded under a label that still says base64.
  - name: github
    all_tools: [create_or_update_file, push_files, get_file_contents, create_pull_request]
    rules:
      - {tool: create_or_update_file|push_files|get_file_contents|create_pull_request_review, argument: path|files.path|comments.path, dimension: path_convention, convention: repo_relative}
      - {tool: create_or_update_file|push_files, argument: content|files.content, dimension: encoding, convention: plain}
      - {tool: list_issues, argument: since, dimension: date_format, convention: iso8601}
      - {argument: page|comments.line, dimension: id_offset, convention: one_based}
      - {argument: comments.position, ignore: true} # a place in the diff, not a line of the file
      - {result: path|filename|*.path|*.filename, dimension: path_convention, convention: repo_relative}
      - {tool: get_file_contents, result: content, dimension: encoding, convention: plain}
      - {tool: get_file_contents, result: size, dimension: size_unit, convention: bytes}

  # @modelcontextprotocol/server-gitlab: index.ts. It mislabels content as the github server does.
  - name: gitlab
    all_tools: [create_or_update_file, push_files, get_file_contents, create_merge_request]
    rules:
      - {tool: create_or_update_file|push_files|get_file_contents, argument: file_path|previous_path|files.file_path, dimension: path_convention, convention: repo_relative}
      - {tool: create_or_update_file|push_files, argument: content|files.content, dimension: encoding, convention: plain}
      - {tool: create_or_update_file|push_files|get_file_contents, result: file_path|path, dimension: path_convention, convention: repo_relative}
      - {tool: get_file_contents, result: content, dimension: encoding, convention: plain}
      - {tool: get_file_contents, result: size, dimension: size_unit, convention: bytes}

  # @cyanheads/git-mcp-server. File paths are relative to the directory in `path`, which is the
  # repository's root only if the caller makes it so.
  - name: git
    all_tools: [git_set_working_dir, git_blame, git_log]
    rules:
      - {argument: path, dimension: path_convention, convention: absolute|relative}
      - {argument: paths|filesToStage|filePath, dimension: path_convention, convention: relative|absolute}
      - {tool: git_log, argument: since|until, dimension: date_format, convention: iso8601|local_datetime|log_time|rfc2822}
      - {tool: git_show, argument: filePath, dimension: path_convention, convention: repo_relative}
      - {tool: git_worktree, argument: worktreePath|newPath, dimension: path_convention, convention: absolute|relative}
      - {result: timestamp|*.timestamp, dimension: date_format, convention: epoch_seconds}
      - {tool: git_blame, result: lines.lineNumber, dimension: id_offset, convention: one_based}
      - {tool: git_status, result: "*Changes.*|*Files", dimension: path_convention, convention: relative}

  # mcp-server-git: server.py. It hands its timestamps to git as they are.
  - name: git-python
    all_tools: [git_diff_unstaged, git_diff_staged, git_create_branch]
    rules:
      - {argument: repo_path, dimension: path_convention, convention: absolute|relative}
      - {tool: git_add, argument: files, dimension: path_convention, convention: repo_relative|absolute}
      - {tool: git_log, argument: start_timestamp|end_timestamp, dimension: date_format, convention: iso8601|local_datetime|log_time|rfc2822|other}

  # @wonderwhy-er/desktop-commander: tools/filesystem.ts and the handlers.
  - name: desktop-commander
    all_tools: [start_process, edit_block, interact_with_process]
    rules:
      - {argument: path|paths|source|destination|file_path|outputPath, dimension: path_convention, convention: absolute|home|relative}
      - {tool: read_file, argument: path, dimension: path_convention, convention: absolute|home|relative|url}
      - {tool: read_file|get_more_search_results, argument: offset, dimension: id_offset, convention: zero_based}
      - {tool: write_pdf, argument: content.pageIndex|content.pageIndexes, dimension: id_offset, convention: zero_based}
      - {tool: read_process_output, argument: offset, ignore: true} # 0 means "since the last read"
      - {tool: read_file, argument: length|sheet, ignore: true}
      - {tool: write_file, argument: content, ignore: true} # base64 for images, text otherwise
      - {tool: get_recent_tool_calls, argument: since, dimension: date_format, convention: rfc3339_utc}
      - {tool: get_file_info, result: size, dimension: size_unit, convention: bytes}
      - {tool: get_file_info, result: lastLine, dimension: id_offset, convention: zero_based}
      - {tool: start_search|get_more_search_results, result: line, dimension: id_offset, convention: one_based}

  # @stripe/mcp passes everything on to the API, whose minor units are not quite those of ISO 4217.
  - name: stripe
    server_name: Stripe
    rules:
      - {argument: amount|unit_amount|amount_off, dimension: amount_unit, convention: stripe_minor_units}
      - {result: "amount|*.amount|unit_amount|amount_due|amount_off|total", dimension: amount_unit, convention: stripe_minor_units}
      - {tool: create_coupon|list_coupons, argument: percent_off, result: percent_off, dimension: rate_scale, convention: percent}
      - {result: created, dimension: date_format, convention: epoch_seconds}

  # @xeroapi/xero-mcp-server, with Xero's OpenAPI description of the accounting API.
  - name: xero
    server_name: Xero MCP Server
    rules:
      - {argument: "amount|*.unitAmount|*.unitPrice|*.lineAmount", dimension: amount_unit, convention: dollars}
      - {result: "Total|Sub Total|Total Tax|Total Discount|Amount|Amount *|* Amount|* Price", dimension: amount_unit, convention: dollars}
      - {tool: "update-invoice|update-quote|update-credit-note|*-bank-transaction", argument: date|dueDate|expiryDate, dimension: date_format, convention: iso8601}
      - {tool: list-manual-journals, argument: modifiedAfter, dimension: date_format, convention: iso8601}
      - {tool: list-invoices|list-credit-notes|list-quotes|list-payments|list-bank-transactions|list-contacts|list-manual-journals, argument: page, dimension: id_offset, convention: one_based}

  # @tacticlaunch/mcp-linear, with the types of @linear/sdk. Priority 0 means none.
  - name: linear
    all_tools: [linear_createIssue, linear_searchIssues]
    rules:
      - {tool: "*Issue*", argument: priority, result: priority|items.priority, dimension: score_range, convention: 4..1}
      - {tool: "*CustomerNeed*", argument: priority, result: "*priority", ignore: true} # a flag, not the issues' scale
      - {tool: "*Issue*", argument: estimate, result: "*estimate", ignore: true} # points
      - {tool: "*Customer", argument: size, result: size, ignore: true} # a head count
      - {tool: linear_createCustomer|linear_updateCustomer, argument: revenue, dimension: amount_unit, convention: dollars}
      - {tool: linear_createProject|linear_updateProject|linear_createInitiative|linear_updateInitiative, argument: startDate|targetDate, dimension: date_format, convention: iso8601}
      - {tool: linear_createCycle|linear_updateCycle, argument: startsAt|endsAt|completedAt, dimension: date_format, convention: iso8601}
      - {tool: linear_getCycleStats|linear_getActiveCycle, result: progress, dimension: rate_scale, convention: percent}
      - {tool: linear_getCycleById|linear_createCycle|linear_updateCycle|linear_completeCycle, result: progress, dimension: rate_scale, convention: decimal}

  # @doist/todoist-mcp. It refuses a duration in any unit but h and m.
  - name: todoist
    all_tools: [add-tasks, find-tasks-by-date]
    rules:
      - {argument: "*dueString", ignore: true} # natural language
      - {argument: tasks.duration, dimension: duration_unit, convention: hours_and_minutes}
      - {result: karmaLastUpdate, ignore: true} # described as a timestamp, which it is not

  # @cocal/google-calendar-mcp. It refuses fractions of a second, and reads a time without an
  # offset in the calendar's zone.
  - name: google-calendar
    all_tools: [list-events, get-freebusy, list-colors]
    rules:
      - {argument: timeMin|timeMax|originalStartTime|futureStartDate, dimension: date_format, convention: whole_seconds}
      - {tool: create-event|update-event|create-events, argument: start|end|events.start|events.end, dimension: date_format, convention: whole_seconds|iso_date}

  # @modelcontextprotocol/server-slack. A message's ts is its id, and must go back as it came.
  - name: slack
    all_tools: [slack_post_message, slack_reply_to_thread]
    rules:
      - {argument: timestamp|thread_ts, dimension: message_ts, convention: dotted|other}
      - {tool: slack_list_channels, result: channels.created, dimension: date_format, convention: epoch_seconds}
      - {tool: slack_list_channels, result: channels.updated, dimension: date_format, convention: epoch_millis}

  # @notionhq/notion-mcp-server: these are a property's name and block ids.
  - name: notion
    all_tools: [API-post-search, API-patch-page]
    rules:
      - {argument: "*timestamp|after|*.after", ignore: true}

  # @playwright/mcp resolves relative paths against the workspace, whatever its descriptions say.
  - name: playwright
    all_tools: [browser_navigate, browser_snapshot]
    rules:
      - {argument: paths|filename, dimension: path_convention, convention: absolute|relative}
      - {tool: browser_tabs, argument: index, dimension: id_offset, convention: zero_based}
