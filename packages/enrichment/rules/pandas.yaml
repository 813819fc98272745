lines: final
rules:
  - code: pandas/missing-column
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - 'KeyError: "None of \[(?:\w*Index\(\[)?(?<names>[^\]]+)\].* are in the \[?(?:columns|index)'
      - 'KeyError: "\[(?<names>.+)\] not (?:in index|found in axis)'
      - 'columns expected but not found: \[(?<names>.+)\]|Missing column provided to \S+ (?<names_2>.+)'
    identity: [names]
    title: a table lacks a column
    summary: "A table has no column or row {{clip names 70}}."
    actions:
      - "Compare that with the table's header. The wrong separator (`sep`), a missing header line, stray spaces or an empty file all hide a column."
    examples:
      matches:
        - 'KeyError: "None of [Index([''b'', ''c''], dtype=''str'')] are in the [columns]"'
        - 'KeyError: "[''c''] not in index"'
        - 'KeyError: "None of [''b''] are in the columns"'
        - "ValueError: Usecols do not match columns, columns expected but not found: ['c']"
      misses:
        - "KeyError: 'b'"

  - code: pandas/missing-key
    kind: input
    priority: 35
    retry: after-change
    patterns:
      - "^KeyError: (?<name>.+)"
    requires:
      - 'pandas/core/\S+", line \d+, in (?:get_loc|_get_label_or_level_values|get_grouper)$|in pandas\.(?:_libs\.)?hashtable\.\w+\.get_item'
    identity: [name]
    title: a table lacks a column
    summary: "A table has no column or row {{clip name 150}}."
    actions:
      - "Compare that with the table's header. The wrong separator (`sep`), a missing header line, stray spaces or an empty file all hide a column."
    examples:
      matches:
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\n  File \"/lib/pandas/core/indexes/base.py\", line 3823, in get_loc\n    raise KeyError(key) from err\nKeyError: 'b'"
      misses:
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\nKeyError: 'b'"

  - code: pandas/malformed-table
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - 'ParserError: (?<error>Error tokenizing data.+|Expected \d+ fields.+|Too many columns specified.+)'
      - "EmptyDataError: (?<error>.+)|ValueError: (?<error_2>Length mismatch: Expected axis .+|Excel file format cannot be determined)"
    except:
      - "out of memory|Calling read"
    title: a table cannot be read
    summary: "A table could not be read: {{clip error 220}}"
    actions:
      - "Look at the file, and at the line if one is named. Check `sep`, `comment` and `skiprows`, and that the step that wrote it finished."
    examples:
      matches:
        - "pandas.errors.ParserError: Error tokenizing data. C error: Expected 2 fields in line 3, saw 4"
        - "pandas.errors.EmptyDataError: No columns to parse from file"
      misses:
        - "yaml.parser.ParserError: while parsing a block mapping"

  - code: pandas/unsuitable-keys
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - '(?<error>Merge keys are not unique.+|Index contains duplicate entries.+|cannot reindex (?:on an axis with duplicate labels|from a duplicate axis)|Reindexing only valid with uniquely valued.+|Index has duplicate\w* .+|You are trying to merge on [^.]+)'
    title: a table's keys are unsuitable
    summary: "A table's keys repeat, or differ in type from another's: {{clip error 220}}"
    actions:
      - "List repeated keys with `duplicated()`, and remove or combine those rows. Read keys as text, with `dtype=str`."
    examples:
      matches:
        - "ValueError: Index contains duplicate entries, cannot reshape"
        - "ValueError: You are trying to merge on int64 and str columns for key 'a'. If you wish to proceed you should use pd.concat"
      misses:
        - "pandas.errors.MergeError: No common columns to perform merge on."
