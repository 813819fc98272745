lines: final
rules:
  - code: tools/damaged-archive
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - '\b(?:gzip|zcat|gunzip|xz|xzcat|unxz): (?:\(?stdin\)?|(?<path>[^:]+)): (?:(?<cut>unexpected end of (?:file|input))|(?<format>not in gzip format|File format not recognized)|(?<error>invalid compressed data.*|Compressed data is corrupt))'
      - "pigz: (?:skipping|abort): (?:<stdin>|(?<path>[^:]+)): corrupted -- (?:(?<cut>incomplete deflate data)|(?<error>.+))"
      - "(?<cut>Unexpected EOF in archive|Compressed file ended before the end-of-stream marker|Unexpected end of ZLIB input stream|Compressed file ends unexpectedly)"
      - "(?<format>does not look like a tar archive|Not a gzipped file|Not in GZIP format|is not a bzip2 file)"
      - "(?<error>End-of-central-directory signature not found|File is not a zip file)"
      - '(?:: |\] )(?<error>invalid (?:block type|stored block lengths|code lengths set|bit length repeat|code -- missing end-of-block|literal/lengths? (?:set|code)|distances set|distance (?:code|too far back))|too many length or distance symbols|incorrect (?:data|length) check|header crc mismatch)$'
    title: a compressed file is damaged
    summary: "{{#if path}}{{short path}}{{else}}A compressed input{{/if}} is {{#if cut}}truncated: it ends too early{{else if format}}not in the format that it was read as{{else}}damaged or incomplete{{/if}} ({{#if cut}}{{cut}}{{else}}{{or format error}}{{/if}})."
    actions:
      - "{{#if format}}{{#if path}}See what it is with `file {{path}}`{{else}}Run `file` on each compressed input to see what it is{{/if}}. It may be plain text under a compressed file's name, or the error page of a failed download.{{else}}Fetch or make it again, and compare its size and checksum with the source's (`gzip -t` tests a gzip file).{{/if}}"
    examples:
      matches:
        - input: "gzip: reads.fq.gz: unexpected end of file"
          facts: { path: reads.fq.gz }
          says: [truncated]
        - input: "gzip: reads.fq.gz: not in gzip format"
          says: [file reads.fq.gz]
        - input: "gzip: stdin: not in gzip format"
          says: [on each compressed input]
        - input: "gzip: stdin: invalid compressed data--crc error"
          says: [A compressed input is damaged]
        - "[gzread] <fd:4>: invalid distance too far back"
      misses:
        - "gzip: reads.fq.gz: No such file or directory"

  - code: tools/bad-option
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - '^(?:Error|Fatal|(?<program>[\w./-]+)): (?<error>(?:unrecognized|invalid|illegal|unknown) option.*|missing (?:\w+ )?operand.*)'
    identity: [program]
    title: "{{#if program}}{{basename program}}{{else}}the program{{/if}} refused its arguments"
    summary: "{{#if program}}{{basename program}}{{else}}The program{{/if}} refused its command line: {{clip error 200}}"
    actions:
      - Compare the command with {{#if program}}`{{program}} --help`{{else}}the program's `--help`{{/if}} where the job runs; its version may differ from yours. An empty variable can make an argument vanish.
    examples:
      matches:
        - input: "sort: unrecognized option '--fast'"
          facts: { program: sort }

  - code: tools/text-tool-failed
    kind: command
    priority: 10
    confidence: possible
    retry: after-change
    patterns:
      - '^(?<program>sed): (?<error>-e expression #\d+.*)'
      - "^(?<program>jq): (?<error>(?:error|parse error).+)"
      - "^(?<program>sort|grep|head|tail|find|xargs|split|join|expr|date): (?<error>(?:invalid|unmatched|syntax error|non-integer|paths must precede|multi-character).*)"
      - '^(?<program>make)(?:\[\d+\])?: \*\*\* (?<error>[^\[].+)'
    title: a command of the script failed
    summary: "`{{program}}` failed: {{clip error 250}}"
    actions:
      - Correct its arguments. An empty variable, or one with a `/` or a space in it, is the usual reason.
    examples:
      matches:
        - "sed: -e expression #1, char 5: unknown option to `s'"
        - "jq: error (at <stdin>:1): boolean (true) cannot be negated"

  - code: tools/cloud-command-refused
    kind: config
    priority: 35
    retry: after-change
    patterns:
      - 'ERROR: \((?<program>gcloud[\w.-]*)\) (?<error>(?:argument |unrecognized arguments|Invalid (?:choice|value)|Exactly one of|At most one of|Missing required|The required property|Command name argument).*)'
      - '^(?<program>az|aws)(?: [\w -]{1,60})?: error: (?<error>.+)'
      - "^(?:ERROR: )?(?<error>the following arguments are required: .+|unrecognized arguments: .+|Unknown options: .+)"
    title: the command line was refused
    summary: '{{or program "The command"}} refused its arguments: {{clip error 240}}'
    actions:
      - Correct the argument that it names. An empty variable makes the next option pass for a value.
    examples:
      matches:
        - input: "ERROR: (gcloud.batch.jobs.submit) argument --config: expected one argument"
          says: ["--config"]
