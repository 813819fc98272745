lines: final
rules:
  - code: shell/command-not-found
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - '(?<command>[^\s:''"]+): command not found'
      - '(?:sh|script|\.run): (?:line )?\d+: (?:exec: )?(?<command>[^\s:]+): not found'
      - '\benv: (?:can''t execute )?[\\"''‘’`]*(?<command>[^\s\\"''‘’`:,]+)[\\"''‘’`]*: No such file or'
      - 'line \d+: (?<command>\S*/s?bin/[^\s:]+|\S+\.(?:sh|py|pl)): No such file or directory'
      - '\b(?:ba)?sh: (?<command>\S*/s?bin/[^\s:]+|\S+\.sh): No such file or directory'
      - '[\\"''‘’`]*(?<command>[^\s\\"''‘’`:,]+)[\\"''‘’`]* is not recognized as (?:an internal or external command|the name of a cmdlet)'
      - 'Cannot run program [\\"''‘’`]*(?<command>[^\s\\"''‘’`:,]+).*error=2,'
      - '(?:^|\s)(?<command>\S*/s?bin/[^\s:]+): not found$'
      - '(?:failed to run command|time: cannot run|^xargs:|^g?make(?:\[\d+\])?:|Can.t exec|fork/exec) [\\"\x27‘’`]*(?<command>[^\s\\"\x27‘’`:,]+)[\\"\x27‘’`]*: No such file or directory'
      - '\bspawn(?:Sync)? (?<command>\S+) ENOENT|^(?:\w+: )?exec: "(?<command_2>[^"]+)": executable file not found in'
    except:
      - '\.bashrc|\.bash_profile|/etc/profile'
      - '^g?make\S* (?:\S*Makefile|\S+\.mk): '
      - '\bspawn(?:Sync)? terraform '
    identity: [command]
    title: "{{basename command}} was not found"
    summary: The script calls `{{short command}}`, which is not installed{{#if job.request.image}} in {{short job.request.image}}{{else}} where the job runs{{/if}}, or not on its `PATH`.
    actions:
      - Install {{basename command}} there, or set {{setting "image"}} to one that has it.
      - "If it is installed, call it by its full path: a batch job does not read your login profile, load modules or activate conda."
    examples:
      matches:
        - input: "/cromwell_root/script: line 25: samtools: command not found"
          facts: { command: samtools }
        - input: "/bin/sh: 1: bwa: not found"
          facts: { command: bwa }
        - input: "/usr/bin/env: ‘python’: No such file or directory"
          facts: { command: python }
        - input: "/opt/env/bin/Rscript: not found"
          says: ["Rscript"]
        - "timeout: failed to run command ‘bwa’: No such file or directory"
        - "make: gcc: No such file or directory"
        - "Error: spawn samtools ENOENT"
      misses:
        - "/home/lab/.bashrc: line 4: module: command not found"

  # Bash has the same words for a file after `<` or `>`, and then exits with 1.
  - code: shell/program-path-missing
    kind: command
    priority: 45
    retry: after-change
    patterns:
      - ': line \d+: (?<command>[^\s:]+): No such file or directory$'
    requires: ['^exit code 127$|exit status \(127\)']
    identity: [command]
    title: "{{basename command}} was not found"
    summary: The script runs {{short command}}, which does not exist{{#if job.request.image}} in {{short job.request.image}}{{else}} where the job runs{{/if}}.
    actions:
      - Correct that path, or set {{setting "image"}} to one that has the program there.
    examples:
      matches:
        - input: "run.sh: line 2: /gatk/gatk: No such file or directory\nexit code 127"
          facts: { command: /gatk/gatk }
      misses:
        - "run.sh: line 2: out/a.txt: No such file or directory\nexit code 1"

  - code: shell/not-bash
    kind: command
    priority: 55
    retry: after-change
    patterns:
      - '(?:sh|script): \d+: (?<error>(?:source|\[\[|function|declare|shopt|pushd|let): not found)'
    title: the script was not run by Bash
    summary: "The script is written for Bash, and `sh` ran it: {{error}}"
    actions:
      - Begin it with `#!/bin/bash`, and start it with `bash`, not `sh`. `sbatch --wrap` uses `sh` too.
    examples:
      matches:
        - "run.sh: 3: source: not found"
      misses:
        - "run.sh: 3: samtools: not found"

  - code: shell/not-a-shell-script
    kind: command
    priority: 55
    retry: after-change
    patterns:
      - '(?<script>\S+\.p[yl]|\S*\.command\.sh): line \d+: (?:import|from|use): command not found'
      - '(?<script>\S+): line \d+: `(?:library|suppressMessages|suppressPackageStartupMessages)\('
    title: the shell ran a script in another language
    summary: The shell tried to run {{short script}} itself, although it is written in another language.
    actions:
      - Make a line such as `#!/usr/bin/env python3` its very first, with nothing above or before it, or start it through its interpreter.
    examples:
      matches:
        - "./count.py: line 1: import: command not found\n./count.py: line 4: syntax error near unexpected token `('"
        - "./plot.R: line 1: syntax error near unexpected token `DESeq2'\n./plot.R: line 1: `library(DESeq2)'"
      misses:
        - "run.sh: line 3: use: command not found"

  - code: shell/null-as-command
    kind: command
    priority: 55
    retry: after-change
    patterns: [': line \d+: (?<value>null|None): command not found']
    title: an unset value stands where a command should
    summary: The script has `{{value}}` where a command belongs, which is how an engine writes a value that was never set.
    actions:
      - Find that line in the task's script, and set the parameter or variable that fills it.
    examples:
      matches:
        - ".command.sh: line 2: null: command not found"

  - code: shell/windows-line-endings
    kind: command
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - '\\r[\\"''‘’`]*: command not found|\benv: \S+\\r\S*: No such file|: set: \w+\\r: invalid option|\^M: (?:bad interpreter|No such file)|unexpected token .{0,12}\\r'''
    title: the script has Windows line endings
    summary: The script has Windows line endings (CRLF), so the shell reads a carriage return as part of each line.
    actions:
      - Convert it with `sed -i 's/\r$//' FILE`, and save it with LF endings from now on.
    examples:
      matches:
        - 'run.sh: line 2: $''\r'': command not found'
        - '/usr/bin/env: ‘python3\r’: No such file or directory'
        - "run.sh: line 2: set: pipefail\\r: invalid option name"

  - code: shell/bad-interpreter
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - '(?<interpreter>[^\s:]+): bad interpreter'
    identity: [interpreter]
    title: the script's interpreter is missing
    summary: The script's first line names {{interpreter}}, which cannot be run where the job runs.
    actions:
      - Change the `#!` line to `#!/usr/bin/env {{basename interpreter}}`, or install {{interpreter}}.
    examples:
      matches:
        - input: "bash: ./run.py: /usr/bin/python: bad interpreter: No such file or directory"
          facts: { interpreter: /usr/bin/python }

  - code: shell/no-interpreter
    kind: command
    retry: after-change
    patterns:
      - '(?<script>[^\s:]+): cannot execute: required file not found'
    identity: [script]
    title: "{{basename script}} could not be started"
    summary: "{{short script}} is there, but what runs it is not: the interpreter that its first line names, or a binary's loader."
    actions:
      - Look at `head -1 {{script}} | cat -A`. If it ends in `^M$`, the script has Windows line endings (CRLF); otherwise install that interpreter or correct the line.
      - A binary that was built for another system, such as for glibc in an Alpine image, needs a build for this one.
    examples:
      matches:
        - input: "run.sh: line 8: ./mask.sh: cannot execute: required file not found"
          facts: { script: ./mask.sh }

  - code: shell/option-as-command
    kind: command
    priority: 55
    retry: after-change
    patterns:
      - '(?:line \d+|sh: \d+): (?<option>--?[A-Za-z][\w=.-]*): (?:command )?not found'
    title: an option was run as a command
    summary: The shell took the option `{{option}}` for a command, so the line above it does not continue into this one.
    actions:
      - End the line above with `\`, with no space or comment after it. An empty variable in the place of the program does the same.
    examples:
      matches:
        - input: "filter.sh: line 2: -o: command not found"
          facts: { option: -o }
      misses:
        - "filter.sh: line 2: bwa-mem2: command not found"

  - code: shell/not-executable
    kind: command
    retry: after-change
    patterns:
      - '(?:line \d+|sh: \d+|bash): (?<command>\S+\.(?:sh|bash|py|pl|R|rb|tcl|awk|jl)|\S*/s?bin/[^\s:]+): Permission denied'
    except:
      - '\.command\.'
    title: "{{basename command}} is not executable"
    summary: The shell may not execute {{short command}}. Files copied from a bucket lose their execute permission.
    actions:
      - Run `chmod +x {{command}}` first, or start it through its interpreter.
    examples:
      matches:
        - input: "script: line 9: ./align.sh: Permission denied"
          facts: { command: "./align.sh" }

  - code: shell/syntax-error
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - 'line (?<line>\d+): (?<error>syntax error.*|unexpected EOF while looking for.*|.*: bad substitution|.*: ambiguous redirect)'
      - 'sh: (?<line>\d+): (?<error>Syntax error.*|Bad substitution|set: Illegal option.*)'
    title: the script has a syntax error
    summary: "The shell could not read line {{line}} of the script: {{clip error 200}}"
    actions:
      - Check the script with `bash -n` or ShellCheck. An empty variable or an unquoted value is often behind this.
      - If the script uses Bash's features, run it with `bash`, not `sh`.
    examples:
      matches:
        - input: "run.sh: line 4: syntax error near unexpected token `fi'"
          facts: { line: "4" }
        - "/bin/sh: 1: set: Illegal option -o pipefail"

  - code: shell/unbound-variable
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - '(?<variable>[^\s:]+): (?:unbound variable|parameter not set)'
    identity: [variable]
    title: the script uses an unset variable
    summary: The script uses the variable {{variable}}, which is not set, and `set -u` stopped it.
    actions:
      - Set {{variable}} in the job's environment, or give it a default in the script (`${NAME:-default}`).
    examples:
      matches:
        - input: "run.sh: line 2: SAMPLE: unbound variable"
          facts: { variable: SAMPLE }

  # Above the tools' own errors: when one end of a pipe is killed, the other complains of a truncated input.
  - code: shell/killed
    kind: out-of-memory
    retry: after-change
    patterns:
      - '(?:^|line \d+: +|sh: +)\d+ Killed(?:\s+(?<program>[\w./-]+)|\s*$|\s\s)'
      - '^(?:[\w./-]+: )?Killed$'
      - '(?:\.\.\.|: [-\\|/] |[\d%])(?-i:Killed)$'
    unless:
      - "CANCELLED AT|DUE TO TIME LIMIT"
    identity: [program]
    except:
      - "^(?:state|status|result|reason): "
    title: killed, probably for lack of memory
    summary: "{{#if program}}`{{basename program}}`{{else}}The program{{/if}} was killed by SIGKILL, which is how Linux ends a process that uses more memory than it has{{#if job.request.memoryGb}} ({{job.request.memoryGb}} GB here){{/if}}."
    actions:
      - '{{raise "memory"}}.'
      - Or make the program use less, with fewer threads or a smaller heap.
    examples:
      matches:
        - input: ".command.sh: line 20:   118 Killed                  diann --fasta ref.fasta"
          facts: { program: diann }
        - Killed
        - "stderr: Killed"
        - "Solving environment: - Killed"
      misses:
        - |
          "memory_retry_error_keys": ["OutOfMemoryError", "Killed"]
          job failed
        - "Summary: 12 killed mutants, 0 survived, error in none"
        - "State: Killed"

  - code: shell/complaint
    kind: command
    priority: 20
    confidence: possible
    retry: after-change
    patterns:
      - '(?:^|\s)(?<script>[^\s:]+): line (?<line>\d+): (?<error>(?:\[\[?|test|cd|read|export|local|declare|printf|source|let|\(\(|kill|wait|ulimit|set|shift|exit|eval|trap|unset): .+|.*(?:division by 0|bad array subscript|readonly variable|value too great for base|parameter null or not set|Bad file descriptor).*)'
    except:
      - '\.bashrc|\.bash_profile|/etc/profile|\.command\.run'
    title: a line of the script failed
    summary: "Line {{line}} of {{basename script}} failed: {{clip error 220}}"
    actions:
      - Correct that line. An empty or unquoted variable is the usual reason; `set -u` makes the shell name it.
    examples:
      matches:
        - input: "run.sh: line 15: [: ==: unary operator expected"
          says: ["unary operator"]
        - 'script: line 3: 10/0: division by 0 (error token is "0")'

  - code: shell/broken-pipe
    kind: command
    priority: 20
    retry: after-change
    patterns:
      - 'line \d+: +\d+ Broken pipe +(?<program>[\w./-]+)'
    title: a pipe was closed early
    summary: "`{{basename program}}` was stopped by SIGPIPE: the command that read its output ended first."
    actions:
      - Look at the next command of that pipe, which failed or, like `head`, needed no more. `set -o pipefail` makes this fail the script.
    examples:
      matches:
        - input: "script: line 60:    24 Broken pipe             samtools mpileup in.bam"
          says: ["samtools"]

  - code: shell/awk-failed
    kind: command
    priority: 10
    retry: after-change
    patterns:
      - "^[gmn]?awk: (?<error>.*(?:fatal: .*|syntax error.*|runaway string.*))"
    title: awk failed
    summary: "awk stopped: {{clip error 260}}"
    actions:
      - Correct the awk program. Inside a WDL or Nextflow script, check that `$` and backslashes reach it.
    examples:
      matches:
        - "awk: cmd. line:1: (FILENAME=- FNR=1) fatal: division by zero attempted"
