rules:
  - code: cromwell/harmless
    role: noise
    patterns:
      - "Unrecognized runtime attribute keys"
      - 'Key/s \[.*\] is/are not supported by backend'
      - "Localization via (?:hard|soft|cached)[ -](?:link|copy) has failed"
      - '\bWARN.*(?:Docker lookup failed|Failed copying cache results|Failed to hash)'
      - "Could not copy a suitable cache hit"
      - "Could not retrieve content: "
      - "Failure copying cache results|Failed copying cache results for job"
      - "Couldn't find a suitable DSN, defaulting to a Noop one"
      - 'Message \[.*(?:was not delivered|dead letters encountered)'
      - "Assigned new job execution tokens|Token Dispenser|Not triggering log of"
      - 'Status change from \S+ to \w+$'
      - "Cromwell will watch for an rc file but will .not. double-check"
      - "Workflow heartbeat configuration|failureShutdownDuration|Shutting down \\w+Actor - Timeout|Aborting all running workflows"
      - '^(?:#011|.{0,120}: #011)at [\w$.]+\('
    except: &backend-job-failed ['Status change from \S+ to (?:Failed|FailedOrError|Error)$']
    examples:
      matches:
        - "[warn] Local [1a2b3c4d]: Key/s [memory, disks] is/are not supported by backend. Unsupported attributes will not be part of job executions."
        - "[warn] Localization via hard link has failed: /exec/inputs/a.bam -> /data/a.bam: Invalid cross-device link"
      misses: ["Could not localize /data/a.bam -> /exec/inputs/a.bam:"]

  - code: cromwell/empty-glob
    # After the command, Cromwell links the matches of each `glob()`, which may have none.
    role: noise
    patterns:
      - '^ln: failed to access \W(?:/\S*cromwell\S*|[^/\s]*)\*\S*: No such file'
    examples:
      matches:
        - "ln: failed to access '/cromwell_root/*.png': No such file or directory"
      misses:
        - "ln: failed to access 'reads.bam': No such file or directory"
        - "ln: failed to access '/data/run1/*.fastq.gz': No such file or directory"

  - code: cromwell/return-code
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - '(?:Job (?<call>[\w.-]+):\w+:\d+ )?exited with return code (?<code>[1-9]\d*) which has not been declared'
      - 'Task (?<call>[\w.-]+):\w+:\d+ failed\. Job exit code (?<code>[1-9]\d*)'
      - '(?:Call|Job) (?<call>[\w.-]+).{0,12}: return code was (?<code>[1-9]\d*)'
    identity: [code, said]
    except:
      - 'code (?:was )?143\b'
    title: the command failed
    summary: "{{#if call}}The command of {{call}}{{else}}{{the 'command'}}{{/if}} exited with return code {{code}}. {{#if said}}Its last error was: {{clip said 170}}{{else if job.details.logsRead}}{{#if lastLine}}Its last line was: {{clip lastLine 170}}{{else}}It printed nothing.{{/if}}{{else}}Nothing here says why.{{/if}}"
    actions:
      - &read-stderr "{{#if said}}Correct what the message names, and try the command on the same input outside the job.{{else if job.details.logsRead}}Start the command with `set -x`, which shows the step that fails; `grep`, `test` and `cmp` fail without a word.{{else if logs}}Pipe its stderr to `causedby explain`: {{logs}}{{else}}Pipe the file `stderr` in the call's execution folder to `causedby explain`.{{/if}}"
      - If the tool returns {{code}} when all is well, add it to `continueOnReturnCode` in the task's runtime block.
    examples:
      matches:
        - input: "Job wf.align:3:1 exited with return code 2 which has not been declared as a valid return code. See 'continueOnReturnCode' runtime attribute for more details."
          says: [wf.align, return code 2]
        - "Job wf.a:NA:1 exited with return code 1 which has not been declared\n Could not retrieve content: java.nio.file.NoSuchFileException: /exec/stderr"
      misses:
        - "Job wf.a:NA:1 exited with return code 143 which has not been declared as a valid return code."

  - code: cromwell/zero-not-accepted
    kind: config
    retry: after-change
    confidence: certain
    patterns: ["exited with return code 0 which has not been declared"]
    title: return code 0 is not accepted
    summary: "{{the 'command'}} returned 0, but the task's list of accepted return codes leaves 0 out."
    actions: ["Add 0 to `continueOnReturnCode` (or `returnCodes`) in the task's runtime block."]
    examples:
      matches: ["Job wf.a:NA:1 exited with return code 0 which has not been declared as a valid return code."]

  - code: cromwell/never-returned
    role: symptom
    patterns: ["exited with return code -1 which has not been declared"]
    title: ended without a return code of its own
    summary: "{{job.name}} has return code -1, which is Cromwell's and not the command's: the job or its container ended before the command's result was written."
    actions:
      - Pipe `stderr.background` (or `stderr.submit`) and `stderr`, from the call's execution folder, to `causedby explain`.
      - Check that the image has /bin/bash and no entrypoint of its own.
    examples:
      matches: ["Job wf.a:NA:1 exited with return code -1 which has not been declared as a valid return code."]

  - code: cromwell/job-vanished
    kind: node-failure
    priority: 20
    confidence: possible
    patterns:
      - "exited with return code 79 which has not been declared"
      - 'Unable to determine that (?<jobId>\S+) is alive, and \S+ does not exist'
      - "Return file not found after .* assuming external kill"
    title: the job was killed from outside
    summary: The scheduler no longer runs {{#if jobId}}job {{jobId}}{{else}}the job{{/if}}, and it left no return code. It was killed from outside, as for a time or memory limit or a lost node.
    actions:
      - "Pipe the scheduler's record to `causedby explain`; on Slurm: `sacct -j {{or jobId job.details.backendJobId 'JOB_ID'}} --json`"
      - "Operator: if the job did finish, raise `exit-code-timeout-seconds`, and check that `check-alive` succeeds for a running job."
    examples:
      matches:
        [
          {
            input: "Unable to determine that 4711 is alive, and /exec/call-a/execution/rc does not exist.",
            says: [sacct -j 4711],
          },
        ]

  - code: cromwell/memory-retry-key
    kind: out-of-memory
    priority: 60
    retry: after-change
    patterns: ['contained one of the .?memory-retry-error-keys(?:: \[(?<keys>[^\]]*)\])?']
    title: ran out of memory
    summary: The stderr of {{job.name}} holds words that this Cromwell takes to mean it ran out of memory{{#if keys}} ({{keys}}){{/if}}{{#if job.request.memoryGb}}; it had {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - '{{raise "memory"}}.'
    examples:
      matches:
        [
          "stderr for job `wf.a:NA:1` contained one of the `memory-retry-error-keys: [OutOfMemory,Killed]` specified in the Cromwell config. Job might have run out of memory.",
        ]

  - code: cromwell/fail-on-stderr
    kind: command
    priority: 20
    confidence: certain
    retry: after-change
    patterns: ['has length (?<bytes>\d+) and .{1,2}failOnStderr.{1,2} runtime attribute was true']
    title: wrote to stderr
    summary: "{{job.name}} wrote {{count bytes 'byte'}} to stderr, which counts as failure because `failOnStderr` is true."
    actions:
      ["If that is only progress or warnings, set `failOnStderr: false` in the task's runtime block.", *read-stderr]
    examples:
      matches: ["stderr for job wf.a:NA:1 has length 21 and 'failOnStderr' runtime attribute was true."]

  - code: cromwell/spot-suspected
    kind: preempted
    priority: 35
    confidence: possible
    retry: yes
    patterns: ["Suspecting spot kill and retrying"]
    title: probably preempted
    summary: The command succeeded but the backend reported the job as failed, which Cromwell puts down to a spot machine being taken back.
    actions: ['Run it again; {{setting "retries"}} makes that automatic.']
    examples:
      matches:
        ["Job wf.a:NA:1 exited with success code '0' but failed status 'Failed'. Suspecting spot kill and retrying."]

  - code: cromwell/bad-rc-file
    role: symptom
    patterns: ['The return code file for job \S+ was empty', "which couldn.{1,2}t be converted to an Integer"]
    title: left no return code
    summary: The rc file of {{job.name}} holds no number, so the job could not write it. A full disk or a kill at the last moment does that.
    actions: [*read-stderr, 'If the disk was full, raise {{setting "disk"}}.']
    examples:
      matches: ["The return code file for job wf.a:NA:2 was empty."]
      misses: ["The return code file for job wf.a:NA:2 was empty.\ncp: error writing 'a': No space left on device"]

  - code: cromwell/rc-file-missing
    role: symptom
    priority: 60
    except: ['\b(?:40[13]|429|50\d) [A-Z]|denied|does not have|timed out|Connection reset']
    patterns:
      - 'Could not read from (?<path>\S+(?:/|-)rc(?:\.txt)?): '
      - 'NoSuchFileException: (?<path>\S+(?:/|-)rc(?:\.txt)?)$'
    title: left no return code
    summary: Cromwell could not read the rc file of {{job.name}}, {{short path}}. Usually the job ended before its command ran, or could not copy its results back.
    actions:
      - "Run `causedby explain --cromwell URL WORKFLOW_ID` with `--tes TES_URL` or `--config FILE`, so that it reads the backend's record of the job."
      - "Or pipe that record and the job's log{{#if job.details.backendJobId}} ({{job.details.backendJobId}}){{/if}} to `causedby explain`."
    examples:
      matches:
        [
          "Could not read from s3://exec/wf/call-a/a-rc.txt: s3://s3.amazonaws.com/exec/wf/call-a/a-rc.txt",
          "java.io.IOException: Could not read from gs://exec/call-a/rc: File not found: gs://exec/call-a/rc",
        ]
      misses:
        - "IOException: Could not read from gs://exec/call-a/rc: Connection reset"

  - code: cromwell/backend-terminated
    role: symptom
    priority: 60
    patterns: ["The compute backend terminated the job"]
    title: killed by the backend
    summary: The job was killed by a signal from outside. Cromwell's message only lists guesses; the backend's record of the job says which it was.
    actions:
      - "Connect causedby to the backend, or pipe its record of the job{{#if job.details.backendJobId}} ({{job.details.backendJobId}}){{/if}} to `causedby explain`; on TES that is the task with `?view=FULL`."
      - *read-stderr
    examples:
      matches:
        - "java.lang.Exception: The compute backend terminated the job. If this termination is unexpected, examine likely causes such as preemption, running out of disk or memory on the compute instance, or exceeding the backend's maximum job duration."

  - code: cromwell/tes-reason-not-asked
    role: symptom
    priority: 40
    patterns:
      - 'Task (?<call>[\w.-]+):\w+:\d+ failed (?:for unknown reason: (?:FailedOrError|Error)|with (?:EXECUTOR|SYSTEM)_ERROR)'
      - "TES reported an error for Job"
    title: failed on TES, for a reason that Cromwell does not have
    summary: "{{or call job.name}} failed on TES, and Cromwell's message does not say why. The cause is in the TES task's full record."
    actions:
      - "Run `causedby explain --cromwell URL WORKFLOW_ID --tes TES_URL`, which reads it."
      - "Or pipe the task to `causedby explain`: `curl 'TES_URL/tasks/{{or job.details.backendJobId 'JOB_ID'}}?view=FULL'`"
    examples:
      matches:
        [
          {
            input: "java.lang.Exception: Task wf.gather:NA:1 failed for unknown reason: FailedOrError",
            says: [wf.gather, TES],
          },
        ]

  - code: cromwell/reason-not-asked
    role: symptom
    priority: 40
    patterns: ['Task (?<call>[\w.-]+):\w+:\d+ failed for unknown reason']
    title: failed on its backend, for a reason that Cromwell does not have
    summary: "{{call}} failed on its backend, and Cromwell did not ask why. The cause is in the backend's record of the job."
    actions:
      - "Pipe that record to `causedby explain`; the call's `jobId`{{#if job.details.backendJobId}} ({{job.details.backendJobId}}){{/if}} is the id of the TES task (read it with `?view=FULL`) or of the batch job."
    examples:
      matches: ["Task wf.gather:NA:1 failed for unknown reason: Failed"]

  - code: cromwell/tes-request-refused
    kind: config
    priority: 25
    retry: after-change
    patterns: ['Failed TES request: Code (?<status>4\d\d)(?:, Body = (?<detail>.*))?']
    identity: [status]
    except:
      - "Code (?:40[138]|429)"
    title: TES refused Cromwell's request
    summary: TES answered Cromwell with {{status}}{{#if detail}} ({{clip detail 220}}){{/if}}.
    actions:
      - '{{#if (eq status "400")}}Correct the runtime attribute or path that the answer names.{{else}}Operator: check `endpoint` (it ends in /tasks) and the credentials in the configuration of the TES backend.{{/if}}'
    examples:
      matches: ["Failed TES request: Code 400, Body = Task.Inputs[1].Path: task input path is relative"]

  - code: cromwell/tes-unavailable
    kind: service
    priority: 35
    retry: yes
    patterns: ['Failed TES request: Code (?<status>5\d\d|408|429)(?:, Body = (?<detail>.*))?']
    title: TES did not serve Cromwell
    summary: TES answered Cromwell with {{status}}{{#if detail}} ({{clip detail 200}}){{/if}}, so the task could not be submitted or followed.
    actions: ["Submit the workflow again.", "Operator: check the TES server and its database around that time."]
    examples:
      matches:
        - "Failed TES request: Code 500, Body = "
        - "Failed TES request: Code 429, Body = "

  - code: cromwell/submit-failed
    kind: config
    priority: 25
    retry: after-change
    patterns:
      [
        'Unable to start job\. Check the stderr file for possible errors: (?<path>\S+)',
        "Unable to start job due to: (?<detail>.+)",
      ]
    title: the backend's submit command failed
    summary: Cromwell's `submit` command for this backend failed, so {{job.name}} never reached the scheduler{{#if detail}} ({{clip detail 170}}){{/if}}.
    actions:
      - "{{#if path}}Pipe what the scheduler said to `causedby explain`: `cat {{path}}`{{/if}}"
      - "Operator: run `script.submit` from the call's execution folder by hand, and correct `submit` in the backend's configuration or the runtime attribute that it uses."
    examples:
      matches:
        [
          {
            input: "java.lang.RuntimeException: Unable to start job. Check the stderr file for possible errors: /exec/call-a/execution/stderr.submit",
            says: [stderr.submit],
          },
        ]

  - code: cromwell/job-id-not-found
    kind: config
    priority: 40
    retry: after-change
    patterns: ["Could not find job ID from stdout file"]
    title: the job's id could not be read
    summary: What the backend's `submit` command printed does not match `job-id-regex`, so Cromwell cannot follow the job.
    actions:
      - Read `stdout.submit` and `stderr.submit` in the call's execution folder; if the scheduler refused the job, pipe them to `causedby explain`.
      - "Operator: otherwise make `job-id-regex` match that output, with the id as its first group."
    examples:
      matches:
        [
          "java.lang.RuntimeException: Could not find job ID from stdout file. Check the stderr file for possible errors: /exec/stderr.submit",
        ]

  - code: cromwell/awaiting-quota
    kind: quota
    priority: 35
    retry: yes
    codes: [AwaitingCloudQuota]
    title: waiting for cloud quota
    summary: Cromwell reports that the call is waiting for quota on its cloud backend. It starts by itself when some is free.
    actions:
      [
        "Operator: look for a quota at its limit (CPUs, disks, addresses, requests) in the project's region, and raise it.",
      ]
    examples:
      matches: [{ input: { calls: { wf.a: [{ executionStatus: Running, backendStatus: AwaitingCloudQuota }] } } }]

  - code: cromwell/docker-hash-lookup
    kind: image
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - 'Docker image (?<image>\S+) not found'
      - '(?:Unauthorized to get docker hash|Failed to get docker hash for|Timeout looking up hash for Docker image) (?<image>\S+)'
      - 'Registry (?<image>\S+) is not supported'
    identity: [image]
    scope: site
    title: its image could not be looked up
    summary: Cromwell could not look up the image {{short image}} in its registry. It may be misspelt or private, or the registry out of reach or of a kind that Cromwell does not know.
    actions:
      - Try `docker manifest inspect {{image}}`, and correct the name or tag in the task's runtime block.
      - "Operator: for a private image give Cromwell credentials; for one that is only local set `docker.hash-lookup.enabled = false`."
    examples:
      matches:
        - input: "java.lang.Exception: Unauthorized to get docker hash example/tool:1.2"
          facts: { "image": "example/tool:1.2" }
        - "java.lang.Exception: Registry example.azurecr.io is not supported"

  - code: cromwell/docker-name-invalid
    kind: image
    priority: 65
    confidence: certain
    retry: after-change
    patterns: ["Docker image (?<image>.*?) ?has an invalid syntax"]
    identity: [image]
    title: its image name is not valid
    summary: '"{{short image}}" is not a valid Docker image name.'
    actions:
      [
        'Set {{setting "image"}} to the form registry/name:tag, in lower case, with no spaces and no docker:// in front.',
      ]
    examples:
      matches: ["Docker image docker://ubuntu:22.04 has an invalid syntax."]

  - code: cromwell/tes-denied
    kind: permission
    priority: 35
    retry: after-change
    patterns: ["Failed TES request: Code (?<status>40[13])"]
    scope: site
    title: TES did not let Cromwell in
    summary: TES answered Cromwell with {{status}}, so Cromwell's credentials are missing, expired or not allowed there.
    actions:
      [
        "Operator: check the token or user that the TES backend's configuration gives, against what the TES server accepts.",
      ]
    examples:
      matches: ["Failed TES request: Code 401, Body = "]

  - code: cromwell/not-started
    role: symptom
    priority: 30
    patterns:
      [
        "Task did not start because a previous job has already failed|This is a benign failure and not the cause of failure",
      ]
    title: never started, because another call failed
    summary: This call never started, because the workflow was already failing when Cromwell restarted. The cause is in another call.
    actions: ["Give `causedby explain` the whole workflow's metadata."]
    examples:
      matches: ["java.lang.Exception: Task did not start because a previous job has already failed."]

  - code: cromwell/request-too-large
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    patterns: ['The task run request has exceeded the maximum \w+ request size']
    title: the call has too many files for one request
    summary: Cromwell's request for this call is larger than Google's API takes, as when a task has thousands of inputs or outputs.
    actions: ["Pass the files as one archive or as a file that lists them, or gather them in several smaller calls."]
    examples:
      matches: ["The task run request has exceeded the maximum Batch request size (1048576 bytes)."]

  - code: cromwell/backend-job-failed
    role: symptom
    priority: 10
    patterns: *backend-job-failed
    title: failed on its backend
    summary: The backend reported a job as failed. This line of Cromwell's log does not say why.
    actions: ["Run `causedby explain --cromwell URL WORKFLOW_ID`, which reads the call's failure."]
    examples:
      matches: ["GcpBatchAsyncBackendJobExecutionActor [UUID(1a2b3c4d)wf.a:NA:1]: Status change from Running to Failed"]
      misses: ["GcpBatchAsyncBackendJobExecutionActor [UUID(1a2b3c4d)wf.a:NA:1]: Status change from Running to Success"]
