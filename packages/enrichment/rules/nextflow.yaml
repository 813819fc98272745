rules:
  - code: nextflow/process-failed
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - 'Process `(?<process>[^\s`]+)[^`]*` terminated with an error exit status \((?<code>[1-9]\d?|1[01]\d|12[0-3]|25[0-5])\)'
    identity: [process, code, said]
    title: "{{#if program}}{{program}} stopped with an error{{else}}{{#unless job.call}}{{process}} {{/unless}}exited with code {{code}}{{/if}}"
    summary: "The script of the Nextflow process {{short process}} exited with code {{code}}.{{#if said}} Its last error was: {{clip said 150}}{{else if job.details.redirected}} It sends its errors to {{short job.details.redirected}}.{{else if lastLine}} No error ends its log; its last line was: {{clip lastLine 120}}{{/if}}"
    actions:
      - &read-stderr "{{#if said}}Correct what the message names, and try the command on the same input outside the job.{{else if logs}}Pipe its log to `causedby explain`: {{logs}}{{else if job.details.workDir}}Add `set -x` to the script to see which command fails: `grep`, `test` and `cmp` fail without a word. `bash .command.run` in {{job.details.workDir}} runs the task again.{{else}}Pass `.command.err` and `.command.log` from the task's work directory to `causedby explain`.{{/if}}"
      - "{{#unless job.details.resume}}Once it is fixed, run the pipeline again with `-resume`.{{/unless}}"
    examples:
      matches:
        - input: Process `ALIGN (s1)` terminated with an error exit status (1)
          facts: { process: ALIGN }
        - input: "Process `ALIGN (1)` terminated with an error exit status (2)\nERROR: sample 7 failed QC"
          says: ["sample 7 failed QC"]
        - "Process `ALIGN (1)` terminated with an error exit status (1)\nCommand executed:\n  align || echo 'out of memory?'\nCommand exit status:\n  1"
      misses:
        - Process `ALIGN (s1)` terminated with an error exit status (137)
        - "Process `ALIGN (1)` terminated with an error exit status (1)\nCommand executed:\n  align\nCommand exit status:\n  1\nCommand error:\n  align: out of memory"

  - code: nextflow/no-exit-status
    role: symptom
    priority: 30
    confidence: possible
    patterns:
      - 'Process `(?<process>[^\s`]+)[^`]*` terminated (?:for an unknown reason|with an error exit status \(null\))'
      - 'Cannot read exit ?status for task: `(?<process>[^\s`]+)'
    identity: [process]
    title: "{{#unless job.call}}{{process}} {{/unless}}ended without an exit status"
    summary: "The Nextflow process {{short process}} left no exit status: its job was stopped from outside, never started, or could not write to the work directory."
    actions:
      - "{{#if job.details.slurmJobName}}Run `causedby explain` on the cluster, where it asks `sacct` about job {{job.details.jobId}}.{{else}}Pass the platform's own record of the job to `causedby explain`; {{#if job.details.jobId}}its id is {{job.details.jobId}}{{else}}`.nextflow.log` has its id{{/if}}.{{/if}}"
    examples:
      matches:
        - Process `SORT (2)` terminated for an unknown reason -- Likely it has been terminated by the external system

  - code: nextflow/wrapper
    role: symptom
    priority: 10
    confidence: possible
    patterns:
      - 'Error executing process > [\\"''‘’`]*(?<process>[^\s''\\]+)'
    captures:
      - '^(?:[\w.]+\.)\w+Exception: (?<reason>.+)'
    identity: [process]
    title: "{{process}} failed"
    summary: "The Nextflow process {{short process}} failed, for a reason that is not recognised{{#if reason}}: {{clip reason 150}}{{else}}.{{/if}}"
    actions:
      - *read-stderr
    examples:
      matches:
        - ERROR ~ Error executing process > 'FASTQC (1)'

  - code: nextflow/missing-output
    kind: output
    confidence: certain
    retry: after-change
    patterns:
      - 'Missing output file\(s\) `(?<path>[^`]+)` expected by process `(?<process>[^\s`]+)'
    identity: [process]
    title: "{{#unless job.call}}{{process}} {{/unless}}did not make an output"
    summary: "The Nextflow process {{short process}} finished without making {{short path}}.{{#if job.details.written}} It wrote {{clip job.details.written 150}}.{{/if}}"
    actions:
      - "{{#if job.details.written}}Make the script and the process's `output:` agree on the name{{else}}Compare the `output:` pattern with the files in the task's work directory{{/if}}; mark it `optional: true` if it may be absent."
    examples:
      matches:
        - input: Missing output file(s) `*.bam` expected by process `ALIGN (1)`
          facts: { path: "*.bam" }

  - code: nextflow/too-large
    kind: unsatisfiable
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - 'Process requirements? exceeds? available (?<resource>\w+) -- req: (?<requested>[^;]+); avail: (?<available>[\d.]+(?: \w?B)?)'
    identity: [resource]
    title: asks for more {{resource}} than the machine has
    summary: A process asks for {{requested}} ({{resource}}), and the machine has {{available}}.
    actions:
      - >-
        Lower {{#if job.call}}{{#if (eq resource "memory")}}{{setting "memory"}}{{else}}{{setting "cpu"}}{{/if}}{{else}}the process's request{{/if}}, or cap all requests with `process.resourceLimits`. To keep it, use a larger machine or another executor.
    examples:
      matches:
        - input: "Process requirement exceeds available memory -- req: 72 GB; avail: 15.6 GB"
          facts: { available: "15.6 GB" }

  - code: nextflow/time-limit
    kind: timeout
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - 'exceeded running time limit \((?<limit>[^)]+)\)'
    title: reached its time limit
    summary: "Nextflow stopped {{#if job.call}}{{short job.name}}{{#if job.sample}} ({{clip job.sample 60}}){{/if}}{{else}}a process{{/if}} at its time limit of {{limit}}."
    actions:
      - '{{#if job.call}}{{raise "time"}}{{else}}Raise the process''s `time` directive{{/if}}.'
    examples:
      matches:
        - input: Process exceeded running time limit (4h)
          facts: { limit: "4h" }

  - code: nextflow/script-error
    kind: config
    retry: after-change
    patterns:
      - '(?<error>Script compilation error|No such variable: (?:Exception evaluating property .*|\S+)|Unknown configuration profile: \S+|Process `[^`]+` declares \d+ inputs?.*|input file name collision.*|Validation of (?:pipeline parameters|file) failed|The following invalid input values have been detected|Nextflow version \S+ does not match (?:workflow )?required version.*)'
      - '(?<error>Unknown executor name: .*|Not a valid path value.*|Argument of .file.{1,3} function cannot be .*|Process .{1,200} has been already used.*|Missing process or function .*|Unknown process directive.*|Invalid (?:include source|method invocation).*|Missing workflow definition.*|Cannot find a component with name.*|Unknown config attribute.*|Missing (?:required )?.{1,30} parameter --.*|Plugin with id \S+ not found.*)'
      - "ERROR ~ (?<error>(?:Cannot (?:invoke method|get property|cast object)|No signature of method|No such property|Unknown method invocation).*)"
      - '^groovy\.lang\.Missing(?:Property|Method)Exception: (?<error>No such property: \S+|No signature of method: \S+)'
      - '(?<error>(?:Script|Module) compilation (?:failed|error)|Config parsing failed|No entry workflow specified|Unknown variable \S+ -- Make sure.*|Process `[^`]+` (?:script is empty|can.t find template file).*|Path value cannot (?:be null|be empty|contain a new-line).*|Not a valid \S+ value in process definition.*)'
      - '(?<error>Access to \S+\.out. is undefined since.*|Workflow `[^`]+` declares \d+ input.*|Multi-channel output cannot be applied.*|Channel `[^`]+` has been used (?:twice|as an input by more).*|Missing value declared as output parameter.*|Incorrect number of input files for process.*)'
      # Each task of the process says it, under its own name.
      - "(?<detail>Process `[^`]+` (?<error>script contains error).*)"
      - '^(?<error>No signature of method: \S+)'
      - "^(?<error>Cannot (?:invoke method|get property|cast object) .*) -- Check script "
      - '^groovy\.lang\.GroovyRuntimeException: (?<error>Cannot read write-only property: \S+)'
      - '(?<error>Can.t find a matching module file for include: \S+|Missing workflow output parameter: \S+|Process clause `\w+` should not be provided.*|A process input channel evaluates to null.*)'
      - '(?<error>Nextflow version \S+ does not match version required.*|Plugin \S+ requires Nextflow version.*|Nextflow DSL1 is no longer supported.*|Cannot enable more than one container engine.*)'
      - '(?<error>Missing file pattern argument|Missing `from\w+` parameter|Preview nextflow mode .* is not supported anymore.*|The access of `\w+` object is deprecated|Conda environment file does not exist: .*)'
      - '^(?<error>java\.(?:lang|util)\.\w+Exception(?:: .*)?) -- Check script \x27'
      - '^Error \S+\.(?:nf|config):\d+:\d+: (?<error>.+)'
    identity: [error]
    captures:
      - '^-> (?<detail>Entry \d+: .+)'
      # The warning of unexpected parameters has the same form, but gives only their values.
      - '^\* (?<detail>(?:--\S+ \S+ \S|Missing required parameter).*)'
      - '^(?:- cause:|Error \S+:\d+:\d+:) (?<detail>.+)'
    title: Nextflow refused the pipeline
    summary: "Nextflow refused the pipeline or its settings: {{#if detail}}{{clip detail 240}}{{else}}{{clip error 240}}{{/if}}"
    actions:
      - >-
        Correct {{#if job.details.place}}{{job.details.place}}{{else}}what the message names{{/if}}. Check too that the pipeline supports this version of Nextflow (`NXF_VER` chooses one).
    examples:
      matches:
        - "ERROR ~ No such variable: reads_ch"
        - "ERROR ~ Unknown executor name: tes"
        - "Cannot invoke method toMega() on null object -- Check script './modules/sort.nf' at line: 12"
        - input: "No such variable: Exception evaluating property 'lane' for java.util.ArrayList"
          says: ["property 'lane'"]
        - "No signature of method: nextflow.script.ScriptBinding.cut() is applicable for argument types: () values: []"
        - "java.nio.file.NoSuchFileException: Can't find a matching module file for include: ./modules/trim"
        - ERROR ~ Cannot invoke method split() on null object
        - input: "ERROR ~ Validation of pipeline parameters failed!\n* --outdir: 'x' is not a directory"
          says: ["--outdir"]
        - input: "Error main.nf:4:9: `reads` is not defined\nERROR ~ Script compilation failed"
          says: ["`reads` is not defined"]
        - "groovy.lang.MissingPropertyException: No such property: reads for class: nextflow.script.WorkflowBinding"
        - "Access to 'ALIGN.out' is undefined since the process 'ALIGN' has not been invoked before accessing the output attribute"
        - "Nextflow version 23.04.1 does not match version required by pipeline: >=24.04.2"
        - "Conda environment file does not exist: /w/envs/qc.yml"
        - "java.lang.NullPointerException -- Check script './modules/sort.nf' at line: 12"
        - "Error nextflow.config:4:1: Unexpected input: '('"
        - input: "* --input (samples.csv): Validation of file failed:\n\t-> Entry 2: Missing required field(s): fastq_1"
          says: ["Entry 2", "fastq_1"]
        - input: "WARN: Found unexpected parameters:\n* --lanes: 4\nERROR ~ No such variable: reads_ch"
          says: ["reads_ch"]
      misses:
        - "java.net.SocketTimeoutException: Read timed out -- Check script 'main.nf' at line: 3"

  - code: nextflow/no-workflow
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - "contain any 'workflow' definition"
    title: the script has no workflow
    summary: The script has no `workflow` block, so Nextflow had nothing to run. Scripts in DSL1 have none.
    actions:
      - Call the processes from a `workflow` block, or run a DSL1 script with `NXF_VER=22.10.8` and `-dsl1`.
    examples:
      matches:
        - "= contain any 'workflow' definition so there's nothing for Nextflow to run. ="

  - code: nextflow/run-stopped
    kind: config
    priority: 25
    confidence: possible
    retry: after-change
    platforms: [nextflow]
    patterns:
      - '(?:^ERROR ~|\] ERROR n[\w.]+ -|Session aborted -- Cause:|^nextflow\.exception\.AbortOperationException:) (?<error>\S.*)'
    except: ["Cause: SIG[A-Z]+$"]
    identity: [error]
    title: the pipeline stopped the run
    summary: "The run stopped outside any task: {{clip error 240}}"
    actions:
      - "Correct what the message names{{#if job.details.place}}; it comes from {{job.details.place}}{{/if}}."
    examples:
      matches:
        - input: "Launching `main.nf` [sad_curie] DSL2\nN E X T F L O W\nERROR ~ The sample sheet needs a strand column"
          says: ["strand column"]

  # Releases before 23.04 give such a message no level.
  - code: nextflow/script-stopped
    kind: config
    priority: 20
    confidence: possible
    retry: after-change
    patterns:
      - '^-- Check script ''(?<script>.+)'' at line: (?<line>\d+)'
    unless: ["Error executing process > "]
    identity: [script, line]
    title: the pipeline's script stopped the run
    summary: "The run stopped at line {{line}} of {{short script}}{{#if said}}: {{clip said 200}}{{else}}.{{/if}}"
    actions:
      - Look at the parameter or the sample sheet's field that this line reads. Check too that the pipeline supports this version of Nextflow (`NXF_VER` chooses one).
    examples:
      matches:
        - input: "Choose an aligner first\n -- Check script '/w/main.nf' at line: 37 or see '.nextflow.log' file for more details"
          facts: { script: /w/main.nf, line: "37" }

  - code: nextflow/run-interrupted
    kind: cancelled
    priority: 60
    confidence: certain
    retry: yes
    patterns:
      - "Session aborted -- Cause: (?<signal>SIG[A-Z]+)$"
    title: Nextflow was interrupted
    summary: "Nextflow itself received {{signal}}, and ended its tasks."
    actions:
      - "Run it again with `-resume`.{{#if (eq signal 'SIGHUP')}} `-bg` or `tmux` keeps it alive when the terminal closes.{{else if (eq signal 'SIGTERM')}} If it ran as a batch job, see whether that job reached its time limit.{{/if}}"
    examples:
      matches:
        - "Jan-02 10:38:29.140 [SIGHUP handler] DEBUG nextflow.Session - Session aborted -- Cause: SIGHUP"

  - code: nextflow/out-of-heap
    kind: out-of-memory
    priority: 80
    confidence: certain
    retry: after-change
    patterns:
      - '(?:^ERROR ~|Session aborted -- Cause:) (?:java\.lang\.OutOfMemoryError: )?(?:Java heap space|GC overhead limit exceeded)'
    title: Nextflow itself ran out of memory
    summary: The JVM that runs Nextflow ran out of heap. No task is at fault, so a process's `memory` does not help.
    actions:
      - Give it more with `NXF_OPTS=-Xmx8g`, and as much to the job that it runs in.
    examples:
      matches:
        - "ERROR ~ java.lang.OutOfMemoryError: Java heap space"
      misses:
        - 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'

  - code: nextflow/missing-input
    kind: input
    priority: 60
    confidence: certain
    retry: after-change
    platforms: [nextflow]
    patterns:
      - "(?:^ERROR ~ |Session aborted -- Cause: |^)No such file(?: or directory)?: (?<path>(?:/|\\w+://).*?)(?: -- Check script.*)?$"
      - '^java\.nio\.file\.NoSuchFileException: (?<path>/.*)'
    unless: ["terminated with an error exit status"]
    title: an input does not exist
    summary: The pipeline asked for {{short path}}, which does not exist.
    actions:
      - "Correct the path in the parameters or the sample sheet{{#if job.details.place}}; it is read at {{job.details.place}}{{/if}}."
    examples:
      matches:
        - input: "N E X T F L O W\nLaunching `main.nf` [sad_curie] DSL2\nERROR ~ No such file or directory: /data/ref.fa"
          facts: { path: /data/ref.fa }
        - "N E X T F L O W\nLaunching `main.nf` [sad_curie] DSL2\nNo such file: s3://lab/samples.csv"

  - code: nextflow/staging-failed
    kind: input
    priority: 40
    patterns:
      - 'Can''t stage file (?<path>[^\s\\"''‘’`,()]*[\w/*])'
    except:
      - 'response code: (?:40[13]|429|50[0234])\b|Connection reset|Read timed out'
    title: an input could not be staged
    summary: Nextflow could not copy the input {{short path}} to the work directory.
    actions:
      - Check that {{basename path}} exists and that Nextflow's own credentials can read it.
    examples:
      matches:
        - Can't stage file https://example.org/ref.fa -- file does not exist
      misses:
        - "Can't stage file https://example.org/ref.fa -- reason: Server returned HTTP response code: 503 for URL: https://example.org/ref.fa"

  - code: nextflow/session-locked
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - "Unable to acquire lock on session with ID"
      - "Can.t open cache DB: "
    title: the session is locked
    summary: "Nextflow could not lock the session: another run uses it, or the file system has no locks."
    actions:
      - Stop the other run (`lsof .nextflow/cache/*/db/LOCK` finds it), or launch from another directory.
    examples:
      matches:
        - ERROR ~ Unable to acquire lock on session with ID 3f1c
        - "Can't open cache DB: /data/.nextflow/cache/3f1c/db"

  - code: nextflow/executor-setup
    kind: config
    retry: after-change
    patterns:
      - '(?<error>When using .{1,30} executor.* (?:bucket|container).* must be .*|Missing Google (?:project|Cloud) .*|No container image specified for process \S+|failed because the container image was not specified)'
      - '(?<error>Cannot (?:a )?find a file system provider for scheme: \w+|FileSystemNotFoundException: Provider \S+ not installed|Missing plugin .* required to read file.*|file\.ProviderMismatchException)'
      - '(?<error>Local executor requires the use of POSIX.*|Fusion (?:file system|feature) requires .*|You have requested to run with \w+ but no image \w+ specified)'
    title: the executor is not set up
    summary: "Nextflow lacks a setting or plugin for this executor: {{clip error 230}}"
    actions:
      - Set it in `nextflow.config`. A cloud executor needs a work directory in its own storage (`-work-dir`), its plugin, and a `container` for every process.
    examples:
      matches:
        - When using `google-batch` executor a Google Storage bucket must be provided as a working directory
        - "Cannot find a file system provider for scheme: s3"
        - "Fusion feature requires enabling Wave service"

  - code: nextflow/no-ps
    kind: image
    priority: 60
    retry: after-change
    patterns:
      - Command .ps. required by nextflow
    title: the image has no ps
    summary: The image has no `ps`, which Nextflow needs for traces and reports.
    actions:
      - Install `procps` in the image, or turn off `trace`, `report` and `timeline`.
    examples:
      matches:
        - Command 'ps' required by nextflow to collect task metrics cannot be found

  - code: nextflow/no-input-files
    kind: input
    retry: after-change
    patterns:
      - 'No files match pattern [\\"''‘’`]*(?<pattern>[^\s`]+)[\\"''‘’`]*(?: at path: (?<path>\S+))?'
    title: no input matched
    summary: No file{{#if path}} in {{short path}}{{/if}} matches {{pattern}}.
    actions:
      - Correct the pattern, and quote it on the command line so that the shell does not expand it.
    examples:
      matches:
        - "ERROR ~ No files match pattern `*.fq` at path: gs://reads/"

  - code: nextflow/publish-failed
    kind: output
    priority: 35
    retry: after-change
    patterns:
      - 'Failed to publish file: \S+; to: (?<path>\S+)'
    title: a result was not published
    summary: Nextflow could not publish {{short path}}.
    actions:
      - "Check that the run may write there, and use `mode: 'copy'` for a bucket. `.nextflow.log` has the exception."
    examples:
      matches:
        - "Failed to publish file: s3://a/b; to: s3://c/d [copy] -- See log file for details"

  - code: nextflow/no-task-files
    role: symptom
    priority: 20
    patterns:
      - 'Unable to dump (?:output|error|log) of process .*NoSuchFileException: (?<directory>\S+)/\.command\.\w+'
    title: a task wrote nothing
    summary: "A Nextflow task failed and left no output in {{short directory}}: its job never started, or could not write there."
    actions:
      - Give `causedby explain` the record of its job on the platform. `.nextflow.log` has the id, on the line with `submitted > job=`.
    examples:
      matches:
        - "DEBUG nextflow.processor.TaskRun - Unable to dump output of process 'null' -- Cause: java.nio.file.NoSuchFileException: gs://b/25/38/.command.out"

  - code: nextflow/work-directory-not-mounted
    kind: config
    priority: 60
    retry: after-change
    lines: final
    patterns:
      - 'line \d+: (?:cd: )?(?<directory>/\S+)/[0-9a-f]{2}/[0-9a-f]{30}(?:/\.command\.(?:sh|run))?: No such file or directory'
      - 'bash: (?<directory>/\S+)/[0-9a-f]{2}/[0-9a-f]{30}/\.command\.(?:sh|run): No such file or directory'
      - 'bash: \.command\.(?:sh|run): No such file or directory'
    scope: site
    title: the work directory is not mounted
    summary: Nextflow's work directory{{#if directory}} {{short directory}}{{/if}} is not visible where the task ran, in its container or on its node.
    actions:
      - Put `-work-dir` on a file system that every node mounts. With Apptainer or Singularity, set `autoMounts = true` or bind it in `runOptions`.
    examples:
      matches:
        - input: "/bin/bash: line 0: cd: /scratch/work/0a/0123456789abcdef0123456789abcd: No such file or directory"
          facts: { directory: /scratch/work }
        - "/bin/bash: /scratch/work/0a/0123456789abcdef0123456789abcd/.command.sh: No such file or directory"
        - "/bin/bash: .command.sh: No such file or directory"
      misses:
        - "run.sh: line 3: cd: /scratch/work/0a/0123456789abcdef0123456789abcd/qc: No such file or directory"

  - code: nextflow/task-directory-unread
    kind: output
    priority: 60
    confidence: possible
    retry: unknown
    patterns:
      - 'Cannot access directory: \W(?<directory>/\S+/[0-9a-f]{2}/[0-9a-f]{30})'
    title: a task's directory could not be read
    summary: Nextflow could not list {{short directory}} to collect the task's outputs.
    actions:
      - Check that the directory is there and that Nextflow's user may read it. If so, the shared file system failed for a moment, and `-resume` runs the task again.
    examples:
      matches:
        - "Caused by:\n  Cannot access directory: '/scratch/work/0a/0123456789abcdef0123456789abcd'\nexit code 1"
      misses:
        - "Cannot access directory: '/data/reads'"

  - code: nextflow/work-directory
    # Or it is taken for the object that a storage error is about.
    role: noise
    patterns:
      - '^(?:az://|s3://|gs://)\S+/[0-9a-f]{2}/[0-9a-f]{30}$'
    examples:
      matches:
        - "az://work/scratch/9f/c7b067d8cd7aa5f91971f47ed8b914"
      misses:
        - "error: az://work/scratch/9f/c7b067d8cd7aa5f91971f47ed8b914"

  - code: nextflow/bad-launch
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - "(?<error>The specified configuration file does not exist: \\S+|Specified params file does not exist: \\S+|Cannot parse params file: .*|Cannot find script file: \\S+|Missing project main script: \\S+)"
      - "(?<error>Parameter `[^`]+` (?:is required but was not specified|was specified on the command line or params file but is not declared|with type .* cannot be assigned).*)"
      - "(?<error>Run name `[^`]+` has been already used|Not a valid (?:run|project) name: \\S+|No project name was specified|Can.t find a run with the specified id: \\S+)"
    identity: [error]
    title: Nextflow refused its command line
    summary: "Nextflow did not start the run: {{clip error 240}}"
    actions:
      - Correct that argument of `nextflow run`, or the file that it names. `nextflow log` lists earlier runs' names and ids.
    examples:
      matches:
        - "Specified params file does not exist: /data/params.yml"
        - Parameter `input` is required but was not specified on the command line, params file, or config
        - "Not a valid project name: qc.nf"
        - Run name `trial` has been already used -- Specify a different one

  - code: nextflow/pipeline-not-found
    kind: config
    retry: after-change
    patterns:
      - "Cannot find (?<what>(?:revision )?`[^`]+`) -- Make sure (?:that it )?exists"
      - 'Remote resource not found: (?<what>https?://\S+)'
    identity: [what]
    title: the pipeline was not found
    summary: Nextflow could not find {{what}} in the pipeline's Git host.
    actions:
      - Check the name and `-r`; `nextflow pull` fetches new revisions. A private repository needs a token in `~/.nextflow/scm`.
    examples:
      matches:
        - input: Cannot find revision `3.99` -- Make sure that it exists in the remote repository `https://example.org/lab/rna`
          says: ["3.99"]

  - code: nextflow/local-copy-unusable
    kind: config
    retry: after-change
    patterns:
      - '(?<error>\S+ contains uncommitted changes) -- cannot (?:pull|switch)'
      - '(?<error>Project `[^`]+` (?:is currently|currently is) (?:stuck|sticki?ed) on revision: \S+)'
      - "(?<error>Unknown error accessing project `[^`]+`) -- Repository may be corrupted"
    title: the downloaded pipeline cannot be used
    summary: "Nextflow cannot use its downloaded copy of the pipeline: {{clip error 220}}"
    actions:
      - Name a revision with `-r`. If the copy is edited or damaged, save your edits, remove it from `~/.nextflow/assets` and run again.
    examples:
      matches:
        - "Project `lab/rna` is currently stuck on revision: 3.1 -- you need to explicitly specify a revision with the option `-r`"

  - code: nextflow/git-host-refused
    kind: permission
    retry: after-change
    patterns:
      - 'Not authorized -- Check that the (?<host>\w+) user name and password'
    title: the Git host refused Nextflow
    summary: "{{host}} did not accept the credentials with which Nextflow asked for the pipeline."
    actions:
      - Put a current user name and access token in `~/.nextflow/scm`.
    examples:
      matches:
        - Not authorized -- Check that the GitHub user name and password provided are correct

  - code: nextflow/git-host-throttled
    kind: service
    retry: yes
    patterns:
      - "API rate limit exceeded -- (?:Provide your|Check)"
    title: the Git host throttled Nextflow
    summary: The pipeline's Git host refused Nextflow for making too many requests.
    actions:
      - Put an access token in `~/.nextflow/scm`, which raises the limit, or run it again in an hour.
    examples:
      matches:
        - API rate limit exceeded -- Provide your GitHub user name and password to get a higher rate limit

  # Nextflow goes on to say that the pipeline does not exist.
  - code: nextflow/git-host-unreachable
    kind: network
    priority: 55
    patterns:
      - "Cannot find (?<what>`[^`]+`) -- Make sure (?:that it )?exists"
    requires:
      - "Cannot read project manifest -- Cause: +(?<reason>.*(?:unreachable|timed out|Connection re(?:fused|set)|No route to host|name resolution|not known|PKIX).*)"
    title: the Git host could not be reached
    summary: "Nextflow could not reach the Git host to fetch {{what}}: {{clip reason 150}}"
    actions:
      - Run `nextflow pull` where there is a network, or set `HTTPS_PROXY`. `NXF_OFFLINE=true` then uses the copy.
    examples:
      matches:
        - "WARN: Cannot read project manifest -- Cause: Connection timed out\nCannot find `lab/rna` -- Make sure exists a GitHub repository at this address"

  - code: nextflow/plugin-not-fetched
    kind: config
    priority: 45
    patterns:
      - 'Cannot find latest version of (?<plugin>\S+) plugin'
    identity: [plugin]
    title: a plugin could not be fetched
    summary: Nextflow found no release of the plugin {{plugin}}. Its name is wrong, or the index of plugins could not be reached.
    actions:
      - Give the plugin a version (`id '{{plugin}}@VERSION'`), and run `nextflow plugin install` for it where there is a network.
    examples:
      matches:
        - input: "ERROR ~ Cannot find latest version of nf-schema plugin."
          facts: { plugin: nf-schema }

  - code: nextflow/work-directory-not-made
    kind: permission
    priority: 35
    retry: after-change
    patterns:
      - 'Cannot create work-dir \W(?<path>\S.*?)\W -- Make sure'
      - 'Cannot create work-dir: (?<path>\S.*?) -- Make sure'
    title: the work directory could not be made
    summary: Nextflow could not create its work directory {{short path}}.
    actions:
      - Choose a directory that you may write to, with `-work-dir`.
    examples:
      matches:
        - input: "Cannot create work-dir: /scratch/work -- Make sure you have write permissions"
          facts: { path: /scratch/work }
        - Cannot create work-dir '/scratch/work' -- Make sure you have write permissions

  - code: nextflow/output-mismatch
    kind: output
    retry: after-change
    patterns:
      - "(?<error>Incorrect number of output files for process .*|File `[^`]+` is outside the scope of the process work directory|Missing .stdout. file: .*)"
    title: a process's outputs are not as declared
    summary: "What a Nextflow process made does not fit its `output:` block: {{clip error 220}}"
    actions:
      - Compare that block with the task's work directory. Outputs must lie inside it.
    examples:
      matches:
        - Incorrect number of output files for process `ALIGN (1)` -- expected 1, found 2

  - code: nextflow/join-mismatch
    kind: config
    retry: after-change
    patterns:
      - "(?<error>Join mismatch for the following entries.*|Detected join operation duplicate emission.*)"
    title: two channels could not be joined
    summary: "A `join` met a key that is repeated, or on one side only: {{clip error 220}}"
    actions:
      - Look for a repeated sample id in the inputs, or an earlier task for that key that failed and was ignored.
    examples:
      matches:
        - "Join mismatch for the following entries: key=s1 values=[a.bam]"

  - code: nextflow/waited-too-long
    kind: capacity
    priority: 40
    retry: yes
    patterns:
      - 'could not be submitted within specified .max\w*Await. time: (?<limit>[\w ]*\w)'
    title: no machine took it in time
    summary: A Nextflow task waited in its queue for longer than its limit of {{limit}}.
    actions:
      - Raise the process's `maxSubmitAwait`, or send it to a queue that has room.
    examples:
      matches:
        - "Task 'ALIGN (1)' could not be submitted within specified 'maxAwait' time: 10m"

  - code: nextflow/warned-of-limit
    kind: timeout
    priority: 20
    confidence: possible
    retry: after-change
    patterns:
      - 'Process `(?<process>[^\s`]+)[^`]*` terminated with an error exit status \(140\)'
    except: ["Execution is retried|Error is ignored"]
    identity: [process]
    title: "{{#unless job.call}}{{process}} {{/unless}}probably reached its time limit"
    summary: The Nextflow process {{short process}} ended with 140 (SIGUSR2), which a scheduler sends just before the time limit; Grid Engine also sends it for memory.
    actions:
      - >-
        {{#if job.call}}{{raise "time"}}{{else}}Raise the process's `time` directive{{/if}}, or `memory` if it ended well before that time, and run again with `-resume`.
    examples:
      matches:
        - Process `ALIGN (1)` terminated with an error exit status (140)

  - code: nextflow/conda-timed-out
    kind: timeout
    priority: 40
    retry: after-change
    patterns: ["Failed to create Conda environment"]
    requires: &stopped-by-nextflow ['^\s*status ?: 143$']
    title: the Conda environment took too long
    summary: Nextflow stopped Conda, which had not made the environment within the time allowed.
    actions:
      - Raise `conda.createTimeout`, or set `conda.useMamba = true`.
    examples:
      matches:
        - "Failed to create Conda environment\n  status : 143"
      misses:
        - "Failed to create Conda environment\n  status : 1"

  - code: nextflow/pull-timed-out
    kind: image
    priority: 70
    retry: after-change
    patterns: ["Failed to pull (?:singularity|apptainer) image"]
    requires: *stopped-by-nextflow
    scope: site
    title: the image took too long to pull
    summary: Nextflow stopped the pull of an image, which had not ended within the time allowed.
    actions:
      - Raise `singularity.pullTimeout` (or `apptainer.pullTimeout`), or pull the image into the cache directory beforehand.
    examples:
      matches:
        - "Failed to pull singularity image\n  status : 143"

  - code: nextflow/launcher-lacks-program
    kind: config
    priority: 70
    confidence: certain
    retry: after-change
    patterns:
      - '\b(?<tool>singularity|apptainer|conda|mamba|micromamba): (?:command )?not found'
    requires:
      - "Failed to (?:pull (?:singularity|apptainer) image|create Conda environment)"
    identity: [tool]
    title: Nextflow did not find {{tool}}
    summary: "Nextflow needs `{{tool}}` to prepare a task's software, and it is not on the `PATH` where Nextflow itself runs."
    actions:
      - "Install {{tool}} or load its module before `nextflow run`. A process's `module` or `beforeScript` comes too late."
    examples:
      matches:
        - input: "Failed to pull apptainer image\n  status : 127\n  message:\n    bash: line 1: apptainer: command not found"
          facts: { tool: apptainer }
      misses:
        - ".command.sh: line 2: conda: command not found"

  - code: nextflow/no-container-engine
    kind: config
    priority: 55
    confidence: certain
    retry: after-change
    lines: final
    patterns:
      - '\.command\.run: line \d+: (?<tool>docker|podman|singularity|apptainer): command not found'
      - '^env: \W?(?<tool>singularity|apptainer)\W?: No such file'
    requires: ['\.command\.run|Process `']
    identity: [tool]
    scope: site
    title: "{{tool}} is not on the task's machine"
    summary: The run is set to start its tasks with `{{tool}}`, which is not installed on the machine that ran this one, or not on its `PATH`.
    actions:
      - Choose the container engine that the machine has, with `-profile` (one dash), or load {{tool}} with the process's `module` or `beforeScript`.
    examples:
      matches:
        - input: ".command.run: line 63: docker: command not found"
          facts: { tool: docker }
      misses:
        - ".command.sh: line 2: docker: command not found"

  - code: nextflow/wave-image
    kind: image
    priority: 60
    retry: after-change
    patterns:
      - 'Wave invalid response: .*Container image \W{1,2}(?<image>[\w./:@-]+)\W{1,2} does not exist or access is not authorized'
    identity: [image]
    title: Wave could not read the image
    summary: Wave could not read {{short image}}, which does not exist or is private.
    actions:
      - Check its name and tag. For a private registry, store its credentials in Seqera Platform and set `tower.accessToken`.
    examples:
      matches:
        - 'Wave invalid response: [400] {"message":"Container image ''lab/tool:1'' does not exist or access is not authorized"}'

  - code: nextflow/config-not-parsed
    # Below the network's rules: a config file can include one from a URL.
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - 'Unable to parse config file:? ?[\\"''‘’`]*(?<path>[^\s\\"''‘’`]*)'
    captures:
      - '^/groovy/script/\S+: \d+: (?<mistake>.+)'
    identity: [path]
    title: a config file could not be read
    summary: 'Nextflow could not read {{short (or path "its configuration")}}, or a file that it includes{{#if mistake}}: {{clip mistake 120}}{{else}}.{{/if}}'
    actions:
      - Correct the line that the message names. Check too that the pipeline supports this version of Nextflow (`NXF_VER` chooses one).
    examples:
      matches:
        - input: "Unable to parse config file: '/data/nextflow.config'"
          facts: { path: /data/nextflow.config }
        - input: "Unable to parse config file: '/data/nextflow.config'\n/groovy/script/Script1A/_nf_config_2b: 7: Unexpected input: '}' @ line 7, column 1."
          says: ["Unexpected input: '}' @ line 7"]
      misses:
        - "Unable to parse config file: '/data/nextflow.config'\njava.net.UnknownHostException: example.org"

  # Its wrapper downloads inputs in the background, and starts the script whether or not they all came.
  - code: nextflow/input-not-staged
    kind: input
    priority: 25
    confidence: possible
    retry: yes
    patterns:
      - '^download failed: (?<path>s3://\S+) to '
    requires: ["^nxf-scratch-dir "]
    title: an input was not staged
    summary: "{{short path}} could not be downloaded before the task's script started."
    actions:
      - Run the pipeline again with `-resume`. If it recurs, raise `aws.batch.maxTransferAttempts` and lower `aws.batch.maxParallelTransfers`.
    examples:
      matches:
        - "nxf-scratch-dir host:/tmp/nxf.a\ndownload failed: s3://lab/a.bam to ./a.bam\nLoading a.bam"
