rules:
  - code: snakemake/rule-failed
    role: symptom
    priority: 10
    confidence: possible
    patterns:
      - 'Error (?:in|executing) rule (?<rule>\w+)'
    identity: [rule]
    title: the rule {{rule}} failed
    summary: A job of the Snakemake rule {{rule}} failed. Snakemake's own message does not say why.
    actions:
      - "{{#if logs}}Give `causedby explain` the run's directory, so that it reads the job's log, or read it yourself: {{logs}}{{else}}What a job prints is not in Snakemake's log. Send it to a file (`log:` in the rule, and `2> {log}` in its command), or save the console and pass that to `causedby explain`.{{/if}}"
    examples:
      matches:
        - input: "Error in rule bwa_map:"
          facts: { rule: bwa_map }

  - code: snakemake/command-failed
    kind: command
    priority: 10
    confidence: possible
    patterns:
      - '\((?:one of the commands|command) exited with non-zero exit code'
    requires:
      - 'Error in rule (?<rule>\w+)'
    unless:
      - "cluster_jobid|external_jobid|SLURM-job"
    identity: [rule]
    title: the rule {{rule}} failed
    summary: "A command of the Snakemake rule {{rule}} exited with {{#if job.exitCode}}code {{job.exitCode}}{{else}}an error{{/if}}{{#if said}}: {{clip said 200}}{{else if lastLine}}. Its last line was: {{clip lastLine 150}}{{else}}, and nothing here says why.{{/if}}"
    actions:
      - "{{#if said}}Correct what the message names, and try the command on the same input outside the job.{{else if logs}}Give `causedby explain` the run's directory, so that it reads the rule's log, or read it yourself: {{logs}}{{else if lastLine}}Try the command on the same input outside the job.{{else}}What a job prints is not in Snakemake's log. Send it to a file (`log:` in the rule, and `2> {log}` in its command), or save the console and pass that to `causedby explain`.{{/if}}"
      - "{{#unless said}}Snakemake runs Bash in strict mode, so any failing part of a pipe counts, also a `grep` that finds nothing.{{/unless}}"
    examples:
      matches:
        - |
          Error in rule sort:
          (one of the commands exited with non-zero exit code; note that snakemake uses bash strict mode!)

  - code: snakemake/not-submitted
    # Above the meanings of exit codes: this one is not the job's.
    kind: config
    priority: 45
    confidence: possible
    patterns:
      - '^Error submitting jobscript \(exit code (?<code>\d+)\)'
    title: the job could not be submitted
    summary: The command with which Snakemake submits jobs to the cluster exited with code {{code}}.
    actions:
      - Try the command in `--cluster` or `--cluster-generic-submit-cmd` by hand. Its own error goes to the console, not to Snakemake's log.
    examples:
      matches:
        - input: "Error submitting jobscript (exit code 1):"
          facts: { code: "1" }

  - code: snakemake/missing-input
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - 'Missing input files(?:\(Using .*\))? for rule (?<rule>\w+)'
    captures:
      - '^(?<path>[^\s:]+)$'
    analyser: affectedFiles
    identity: [rule]
    title: inputs of {{rule}} are missing
    summary: "{{#if path}}The Snakemake rule {{rule}} needs {{short path}}{{#if others}} and {{count others 'other file'}}, which do not exist and which{{else}}, which does not exist and which{{/if}} no rule makes.{{else}}Inputs of the Snakemake rule {{rule}} do not exist, and no rule makes them.{{/if}}"
    actions:
      - "{{#if path}}Put {{path}} in place, or correct the path in the rule's `input:` or in the configuration. If a rule should make it, compare it with that rule's `output:`.{{else}}Compare the paths listed under the message with the files on disk and with other rules' `output:` patterns.{{/if}}"
    examples:
      matches:
        - input: |
            MissingInputException in line 4 of Snakefile:
            Missing input files for rule align:
          facts: { rule: align }
        - input: |
            MissingInputException in rule align in file "Snakefile", line 4:
            Missing input files for rule align:
                output: a.bam
                affected files:
                    a_R1.fq
                    a_R2.fq
          facts: { path: a_R1.fq, others: 1 }

  - code: snakemake/missing-output
    kind: output
    confidence: certain
    retry: after-change
    patterns:
      - 'MissingOutputException(?: in rule (?<rule>\w+))?'
      - 'OSError: Missing files after \d+ seconds'
    captures:
      - '^(?<path>[^\s:]+)(?: \((?:missing|in storage).*)?$'
    analyser: missingOutputs
    identity: [rule]
    title: a rule did not make its outputs
    summary: A Snakemake job{{#if rule}} of the rule {{rule}}{{/if}} finished, but {{#if path}}{{short path}}{{else}}its outputs{{/if}} did not appear.{{#if job.details.besideOutput}} Its folder has {{short job.details.besideOutput}}.{{/if}}
    actions:
      - "{{#if job.details.besideOutput}}If {{job.details.besideOutput}} is the result, make the command and the rule's `output:` agree on its name.{{else}}Check that the command writes the paths in `output:`. On a shared file system, raise `--latency-wait`.{{/if}}"
    examples:
      matches:
        - input: "MissingOutputException in rule call in file Snakefile, line 20:"
          facts: { rule: call }
        - input: |
            MissingOutputException in rule call in file Snakefile, line 20:
            Job 4 completed successfully, but some output files are missing. Missing files after 5 seconds. This might be due to filesystem latency. If that is the case, consider to increase the wait time with --latency-wait:
            calls/a.vcf (missing locally, parent dir not present)
          facts: { path: calls/a.vcf }
        - input: |
            MissingOutputException in rule call  in line 20 of Snakefile:
            Job Missing files after 5 seconds. If that is the case, consider to increase the wait time with --latency-wait:
            calls/b.vcf completed successfully, but some output files are missing. 4
          facts: { path: calls/b.vcf }
        - "OSError: Missing files after 5 seconds:\ncalls/a.vcf"

  - code: snakemake/locked
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - "Directory cannot be locked"
    title: the directory is locked
    summary: Snakemake's working directory is locked by another run, or by one that was killed.
    actions:
      - If no other run is active, run `snakemake --unlock`.
    examples:
      matches:
        - "Error: Directory cannot be locked. Please make sure that no other Snakemake process is trying to create the same files"

  - code: snakemake/incomplete-files
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - "IncompleteFilesException"
    title: an earlier run left incomplete files
    summary: Snakemake found outputs that an interrupted run left incomplete.
    actions:
      - Run it again with `--rerun-incomplete`.
    examples:
      matches:
        - "IncompleteFilesException:"

  - code: snakemake/workflow-error
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - "(?<error>AmbiguousRuleException|WildcardError|CyclicGraphException|InputFunctionException|MissingRuleException|ChildIOException)"
    analyser: snakefileError
    identity: [error]
    title: Snakemake could not plan the jobs
    summary: "Snakemake could not work out its jobs from the Snakefile ({{error}}){{#if message}}: {{clip message 190}}{{else}}.{{/if}}"
    actions:
      - "{{#if (eq error 'AmbiguousRuleException')}}Give the two rules outputs that differ, narrow their wildcards with `wildcard_constraints:`, or choose one with `ruleorder:`.{{else if (eq error 'MissingRuleException')}}Correct the target's name, or add a rule whose `output:` matches it; `snakemake --list` shows the rules.{{else if (eq error 'InputFunctionException')}}Correct the input function{{#if place}} at {{place}}{{/if}}, or the table that it looks in. A wildcard that matches too much gives it values that it does not expect.{{else if (eq error 'ChildIOException')}}Move the output out of the `directory()` that another rule makes.{{else if place}}Correct the rule at {{place}}; `snakemake -n --debug-dag` shows how it chose the jobs.{{else}}Correct the rules named under the message; `snakemake -n --debug-dag` shows how it chose them.{{/if}}"
    examples:
      matches:
        - "AmbiguousRuleException:"
        - input: |
            InputFunctionException in rule align in file "/w/Snakefile", line 3:
            Error:
              KeyError: 'S3'
            Wildcards:
              sample=S3
            Traceback:
              File "/w/common.smk", line 14, in reads_of
          facts: { message: "KeyError: 'S3'", place: line 14 of /w/common.smk }

  - code: snakemake/unknown-name
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - "'(?<holder>InputFiles|OutputFiles|Params|Wildcards|Resources|Log)' object has no attribute '(?<name>\\w+)'"
      - "NameError: The name '(?<name>.+?)' is unknown in this context"
    analyser: snakefileError
    identity: [name]
    title: the rule uses a name that it does not define
    summary: "The rule refers to `{{name}}`, which is not {{#if holder}}among its {{#if (eq holder 'InputFiles')}}inputs{{else if (eq holder 'OutputFiles')}}outputs{{else}}{{holder}}{{/if}}{{else}}defined there{{/if}}."
    actions:
      - "{{#if holder}}Use a name that the rule{{#if place}} at {{place}}{{/if}} declares, or declare `{{name}}` in it.{{else}}In the rule{{#if place}} at {{place}}{{/if}}, double the braces that are meant for the shell or awk. A wildcard is written `{wildcards.NAME}` in a command.{{/if}}"
    examples:
      matches:
        - input: "AttributeError: 'InputFiles' object has no attribute 'fastq', when formatting the following:"
          facts: { name: fastq }
        - "NameError: The name 'print $1' is unknown in this context. Please make sure that you defined that variable."
      misses:
        - "AttributeError: 'NoneType' object has no attribute 'fastq'"

  - code: snakemake/snakefile-error
    kind: config
    priority: 35
    retry: after-change
    patterns:
      - '^(?<error>\w*(?:Error|Exception))(?: in rule [\w.-]+)? +in (?:file .+, line \d+|line \d+ of .+):$'
    except:
      - "^(?:CalledProcess|Memory|OS|Permission|FileNotFound)Error"
    analyser: snakefileError
    identity: [error]
    title: the workflow has a mistake
    summary: "Snakemake stopped{{#if place}} at {{short place}}{{/if}} with {{error}}{{#if message}}: {{clip message 170}}{{else}}.{{/if}}"
    actions:
      - "{{#if (eq error 'KeyError')}}Add {{message}} to the configuration (`--configfile`, `--config`) or the table that this line reads, or correct its spelling there.{{else if (eq error 'ModuleNotFoundError')}}Install it in the environment of Snakemake itself: a rule's `conda:` does not serve the Snakefile.{{else}}Correct what the message names, at or just after {{place}}.{{/if}} `snakemake -n` checks the workflow without running it."
    examples:
      matches:
        - input: |
            SyntaxError in file "/w/Snakefile", line 2:
            Unexpected keyword shel in rule definition:
          facts: { place: line 2 of /w/Snakefile }
        - input: |
            KeyError in line 7 of /w/Snakefile:
            'samples'
          facts: { message: "'samples'" }
        - input: |
            SyntaxError in line 4 of /w/rules/trim.smk:
            invalid syntax
              File "/w/Snakefile", line 30, in <module>
          facts: { place: line 4 of /w/rules/trim.smk }
        - input: |
            ModuleNotFoundError in line 1 of /w/Snakefile:
            No module named 'yaml'
          says: ["No module named 'yaml'"]

  - code: snakemake/rule-invalid
    kind: config
    priority: 35
    retry: after-change
    platforms: [snakemake]
    patterns: ["^SyntaxError:$"]
    analyser: snakefileError
    title: the workflow has a mistake
    summary: "Snakemake refused {{#if place}}{{short place}}{{else}}a rule{{/if}}{{#if message}}: {{clip message 190}}{{else}}.{{/if}}"
    actions:
      - "Correct the rule{{#if place}} at {{place}}{{/if}}. `snakemake -n` checks the workflow without running it."
    examples:
      matches:
        - input: |
            SyntaxError:
            Input and output files have to be specified as strings or lists of strings.
              File "/w/Snakefile", line 3, in <module>
          facts: { place: line 3 of /w/Snakefile }

  - code: snakemake/configfile-missing
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - "Workflow defines configfile (?<path>.+?) but it is not present or accessible"
    identity: [path]
    title: the configuration file is missing
    summary: The workflow's `configfile:` is {{short path}}, which is not there or cannot be read.
    actions:
      - Put {{path}} in place, or pass another with `--configfile`. The path counts from the working directory, not from the Snakefile.
    examples:
      matches:
        - "Workflow defines configfile config.yaml but it is not present or accessible (full checked path: /w/config.yaml)."

  - code: snakemake/no-snakefile
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - 'no Snakefile found, tried|Error: Snakefile "(?<path>[^"]+)" not (?:found|present)'
    title: there is no Snakefile
    summary: Snakemake found no {{#if path}}{{short path}}{{else}}Snakefile in its working directory or in `workflow/`{{/if}}.
    actions:
      - Start it in the workflow's directory, or name the file with `--snakefile`.
    examples:
      matches:
        - "Error: no Snakefile found, tried Snakefile, snakefile, workflow/Snakefile, workflow/snakefile."

  - code: snakemake/mamba-too-new
    kind: config
    retry: after-change
    patterns:
      - Non-conda folder exists at prefix
    requires: ['CreateCondaEnvironmentException|\.snakemake/conda']
    scope: site
    title: mamba refused the environment's folder
    summary: Snakemake made the environment's folder before it called mamba, and mamba 2 refuses a folder that is there already.
    actions:
      - Pass `--conda-frontend conda`, or update Snakemake, whose later releases use conda.
    examples:
      matches:
        - "CreateCondaEnvironmentException:\nerror    libmamba Non-conda folder exists at prefix"

  - code: snakemake/harmless
    role: noise
    patterns:
      - ^Your conda installation is not configured to use strict channel priorities
    examples:
      matches:
        - Your conda installation is not configured to use strict channel priorities. This is however important.

  - code: snakemake/refused
    kind: config
    priority: 20
    confidence: possible
    retry: unknown
    patterns:
      - "^(?<error>WorkflowError|CreateCondaEnvironmentException):$"
    unless:
      - "^At least one job did not complete successfully"
    analyser: snakefileError
    identity: [error]
    title: "{{#if (eq error 'WorkflowError')}}Snakemake stopped the run{{else}}a Conda environment could not be made{{/if}}"
    summary: "Snakemake stopped with {{error}}{{#if message}}: {{clip message 220}}{{else}}.{{/if}}"
    actions:
      - "Correct what the message names. {{#if (eq error 'WorkflowError')}}`snakemake -n` checks the workflow{{else}}`--conda-create-envs-only` makes the environments{{/if}} without running any job."
    examples:
      matches:
        - input: |
            WorkflowError:
            Target rules may not contain wildcards. Please specify concrete files or a rule without wildcards.
          says: [Target rules may not contain wildcards]
        - input: |
            CreateCondaEnvironmentException:
            Could not create conda environment from /home/lab/projects/variant-calling/workflow/rules/../envs/align.yaml:
            Command:
            mamba env create --quiet --file "/home/lab/projects/variant-calling/.snakemake/conda/5d41402abc4b2a76_.yaml"
            Output:
            Encountered problems while solving:
              - nothing provides requested bwa 9.9
          says: [nothing provides requested bwa 9.9]

  - code: snakemake/output-type
    kind: output
    confidence: certain
    retry: after-change
    patterns:
      - 'Outputs of incorrect type \(directories when expecting files or vice versa\)'
    analyser: affectedFiles
    title: an output is of the wrong type
    summary: "{{#if path}}{{short path}}{{else}}An output{{/if}} is a folder where the rule declares a file, or the other way round."
    actions:
      - Put `directory(…)` around each output that is a folder, and around no other.
    examples:
      matches:
        - "Outputs of incorrect type (directories when expecting files or vice versa). Output directories must be flagged with directory(). for rule d:"

  - code: snakemake/protected-output
    kind: output
    confidence: certain
    retry: after-change
    patterns:
      - 'Write-protected output files for rule (?<rule>\w+)'
    analyser: affectedFiles
    identity: [rule]
    title: an output is write-protected
    summary: The rule {{rule}} has to run again, but {{#if path}}{{short path}}{{else}}its output{{/if}} is write-protected.
    actions:
      - If it is to be made anew, move it away or make it writable. Otherwise `snakemake -n` gives the reason for the new run.
    examples:
      matches:
        - "Write-protected output files for rule align:"
