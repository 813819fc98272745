rules:
  - code: gcp-batch/preempted
    kind: preempted
    priority: 65
    confidence: certain
    retry: yes
    patterns:
      - "due to Spot (?:VM )?Preemption|Spot VM for the job was preempted|VMPreemption"
      - '(?:exit (?:code|status)|exit_?code|error code)\W{1,4}50001\b'
    title: the Spot VM was preempted
    summary: Compute Engine took back the task's Spot VM (Batch exit code 50001). The task itself did nothing wrong.
    actions:
      - "{{#if (eq job.engine.platform 'cromwell')}}Raise `preemptible` in the task's runtime block for more tries, or set it to 0 for a standard VM.{{else if (eq job.engine.platform 'snakemake')}}Take the rule out of `--preemptible-rules` for a standard VM, or raise `--preemptible-retries` for more tries.{{else}}Retry on exit code 50001: `maxRetryCount` in the job, or `google.batch.maxSpotAttempts` in Nextflow.{{/if}}"
      - "{{#unless (or (eq job.engine.platform 'cromwell') (eq job.engine.platform 'snakemake'))}}For a long task, set `provisioningModel` to STANDARD (`google.batch.spot = false`).{{/unless}}"
    examples:
      matches:
        - Task state is updated from RUNNING to FAILED on zones/us-central1-f/instances/1 due to Spot Preemption with exit code 50001.
        - Process `analyze (1)` terminated with an error exit status (50001)
      misses:
        - read 50001 records; exit code 1

  - code: gcp-batch/vm-silent
    kind: node-failure
    priority: 60
    confidence: certain
    retry: yes
    patterns:
      - "Batch no longer receives VM updates|VMReportingTimeout"
      - '(?:exit (?:code|status)|exit_?code|error code)\W{1,4}50002\b'
    title: the VM stopped reporting
    summary: "The task's VM stopped reporting to Batch (exit code 50002): it crashed, lost its network, or was starved of memory or disk."
    actions:
      - Run it again.
      - If the same task fails like this again, raise {{setting "memory"}} and its disk size.
    examples:
      matches:
        - Task a.b:NA:1 failed. The job was stopped before the command finished. GCP Batch task exited with VMReportingTimeout(50002).

  - code: gcp-batch/vm-rebooted
    kind: node-failure
    priority: 60
    confidence: certain
    retry: yes
    patterns:
      - "VM is rebooted during task execution|VMRebootedDuringExecution"
      - '(?:exit (?:code|status)|exit_?code|error code)\W{1,4}50003\b'
    title: the VM rebooted
    summary: The VM rebooted while the task was running (Batch exit code 50003).
    actions:
      - Run it again, and raise {{setting "retries"}} so that this needs no one.
    examples:
      matches:
        - Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 due to VM is rebooted during task execution with exit code 50003.

  - code: gcp-batch/vm-unresponsive
    kind: node-failure
    priority: 60
    confidence: certain
    retry: yes
    patterns:
      - "due to tasks? cannot be cancell?ed|VMAndTaskAreUnresponsive"
      - '(?:exit (?:code|status)|exit_?code|error code)\W{1,4}50004\b'
    title: the VM hung
    summary: The task and its VM stopped responding, and Batch could not even stop the task (exit code 50004). Nobody cancelled it.
    actions:
      - Run it again. If it repeats, raise {{setting "memory"}}.
    examples:
      matches:
        - Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 due to tasks cannot be canceled with exit code 50004.

  - code: gcp-batch/time-limit
    kind: timeout
    priority: 65
    confidence: certain
    retry: after-change
    patterns:
      - "task runs over the maximum runtime|TaskRunsOverMaximumRuntime"
      - '(?:exit (?:code|status)|exit_?code|error code)\W{1,4}50005\b'
    title: ran past its time limit
    summary: Batch stopped the task for running past its time limit{{#if job.request.timeLimitSeconds}} of {{job.request.timeLimitSeconds}} seconds{{/if}} (exit code 50005).
    actions:
      - '{{#if (in-workflow "time")}}{{raise "time"}}.{{else}}{{#if (eq job.engine.platform "cromwell")}}Operator: raise `batch-timeout` in Cromwell''s backend configuration, which is 7 days by default.{{else}}Raise `maxRunDuration` (the `time` directive in Nextflow), and the runnable''s `timeout` if it has one.{{/if}}{{/if}}'
      - Or give the task more CPUs or less work.
    examples:
      matches:
        - Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 due to task runs over the maximum runtime with exit code 50005.

  - code: gcp-batch/vm-recreated
    kind: node-failure
    priority: 60
    confidence: certain
    retry: yes
    patterns:
      - "VM is recreated during task execution|VMRecreatedDuringExecution"
      - '(?:exit (?:code|status)|exit_?code|error code)\W{1,4}50006\b'
    title: the VM was replaced
    summary: The VM was recreated while the task was running (Batch exit code 50006), as happens after a host fault or a preemption.
    actions:
      - Run it again, and raise {{setting "retries"}} so that this needs no one.
    examples:
      matches:
        - GCP Batch task exited with VMRecreatedDuringExecution(50006).

  - code: gcp-batch/unclassified
    role: symptom
    priority: 40
    confidence: possible
    patterns:
      - '(?:exit (?:code|status)|exit_?code)\W{1,4}50000\b'
    title: Batch gives no reason
    summary: Batch failed the task with exit code 50000, which it uses for any failure that it cannot classify.
    actions:
      - "Read the agent's log at every level{{#if job.details.agentLogs}}: {{job.details.agentLogs}}{{else}}: batch_agent_logs, in Cloud Logging.{{/if}}"
    examples:
      matches:
        - Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 with exit code 50000.

  - code: gcp-batch/container-not-started
    kind: image
    priority: 25
    retry: after-change
    patterns:
      - 'to FAILED .{0,120}with exit code 125\b'
    title: the container could not be started
    summary: Docker could not start the task's container (exit code 125). Most often it could not pull {{or job.request.image "the image"}}.
    actions:
      - 'Make sure that {{or job.request.image "the image"}} exists and that the job may pull it: roles/artifactregistry.reader for its service account, or a login for a private registry.'
      - "{{#if logs}}Docker's own message is in the task's log: {{logs}}{{/if}}"
      - "{{#if job.details.agentLogs}}Or in the agent's: {{job.details.agentLogs}}{{/if}}"
    examples:
      matches:
        - Task state is updated from RUNNING to FAILED on zones/us-central1-b/instances/1 with exit code 125.

  - code: gcp-batch/gpu-drivers-missing
    kind: config
    priority: 75
    confidence: certain
    retry: after-change
    platforms: [gcp-batch]
    patterns:
      - 'could not select device driver .{0,20}with capabilities: \[\[gpu'
    title: the VM has no GPU drivers
    summary: The container asked for a GPU, but the VM has no NVIDIA driver or no GPU.
    actions:
      - "Set `installGpuDrivers: true` beside the instance policy (`google.batch.installGpuDrivers` in Nextflow), and make sure that the job asks for an accelerator."
    examples:
      matches:
        - '{"logName":"projects/p/logs/batch_task_logs","textPayload":"could not select device driver \"\" with capabilities: [[gpu]]."}'

  - code: gcp-batch/gpu-driver-install-failed
    kind: config
    priority: 60
    retry: after-change
    patterns:
      - "(?:Failed|Unable) to install (?:the )?GPU drivers?|GPU drivers? installation failed"
    title: the GPU drivers could not be installed
    summary: The NVIDIA drivers could not be installed on the VM.
    actions:
      - Give the VM a route to the internet (an external address or Cloud NAT), and use a current Batch VM image or one that has the drivers.
    examples:
      matches:
        - "batch_agent_logs: Failed to install GPU drivers: exit status 1"

  - code: gcp-batch/mount-path-read-only
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    platforms: [gcp-batch]
    patterns:
      - '(?:mkdir|director\w+) \W{0,3}(?<path>/mnt/[^\s''"’:]+)\W{0,3}: Read-only file system'
    except:
      - "/mnt/disks/"
    title: the mount path is read-only
    summary: "The VM could not create {{short path}}: on Container-Optimized OS only paths below /mnt/disks can be written."
    actions:
      - Move the volume's `mountPath` from {{path}} to /mnt/disks/{{basename path}}, or upgrade the engine that chose it.
    examples:
      matches:
        - input: '{"logName":"projects/p/logs/batch_task_logs","textPayload":"mkdir: cannot create directory ''/mnt/work'': Read-only file system"}'
          facts: { path: /mnt/work }
      misses:
        - '{"logName":"projects/p/logs/batch_task_logs","textPayload":"cp: cannot create regular file ''/mnt/ref/a.txt'': Read-only file system"}'

  - code: gcp-batch/volume-spec-invalid
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - "CODE_VOLUME_INVALID_ARGUMENT"
    title: a volume is wrongly specified
    summary: One of the job's volumes could not be mounted as it is specified.
    actions:
      - "Correct it in `volumes`: a container's are `HOST_PATH:CONTAINER_PATH`, and a bucket's `remotePath` has no gs://."
    examples:
      matches:
        - "Job gets non-retryable information Batch Error: code - CODE_VOLUME_INVALID_ARGUMENT, description - mount failed."

  - code: gcp-batch/agent-outdated
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - "outdated Batch (?:agent|image) version"
    scope: site
    title: the VM image is too old
    summary: The VM image holds a Batch agent that the service no longer supports.
    actions:
      - Use a current Batch image, or rebuild the custom image from one.
    examples:
      matches:
        - "rpc error: code = FailedPrecondition desc = Invalid resource state for BATCH_AGENT_VERSION: outdated Batch agent version used."

  - code: gcp-batch/engine-saw-no-reason
    role: symptom
    confidence: possible
    patterns:
      - 'GCP Batch task exited with Success\(0\)|Batch error code 0\. Job failed with an unknown reason'
    title: Cromwell dropped Batch's reason
    summary: 'The Batch job failed, and Cromwell did not keep the reason: "Success(0)" only means that it found no VM fault among the job''s events. Scheduling, the image pull or the copying of files may have failed.'
    actions:
      - "Get the reason from the job that the call's `jobId` names: `gcloud batch jobs describe JOB_ID --format=json | causedby explain`."
      - "{{#unless job.details.uid}}Operator: add `gcp-batch` under `platforms`, and causedby fetches it by itself.{{/unless}}"
    examples:
      matches:
        - The job was stopped before the command finished. GCP Batch task exited with Success(0).

  - code: gcp-batch/failed-without-reason
    role: symptom
    confidence: possible
    patterns:
      - '\[GOOGLE BATCH\] .*terminated job=(?<batchJob>[\w-]+);.*state=FAILED'
    title: the Batch job failed
    summary: The Batch job {{batchJob}} failed without leaving an exit status. Nextflow's log does not say why; the job's status events do.
    actions:
      - Run `gcloud batch jobs describe {{batchJob}} --location=REGION --format=json | causedby explain`.
    examples:
      matches:
        - input: DEBUG n.c.g.batch.GoogleBatchTaskHandler - [GOOGLE BATCH] Process `a (1)` - terminated job=nf-ec0a1b2c-1697321925187; state=FAILED
          facts: { batchJob: nf-ec0a1b2c-1697321925187 }

  - code: gcp-batch/task-not-yet-listed
    kind: service
    priority: 40
    retry: yes
    patterns:
      - 'NOT_FOUND: Resource \W{1,2}[^\s''"\\]*/jobs/(?<batchJob>[\w-]+)/taskGroups/\w+/tasks/\d+\W{1,2} was not found'
    title: Batch did not know the task yet
    summary: Batch answered NOT_FOUND for the task of job {{batchJob}}. A new job's tasks can take minutes to appear, and a job that is never scheduled has none.
    actions:
      - Run it again with a client that falls back on the job's state, as newer Nextflow releases do.
      - "See whether the job could be scheduled: `gcloud batch jobs describe {{batchJob}} --location=REGION`."
    examples:
      matches:
        - 'io.grpc.StatusRuntimeException: NOT_FOUND: Resource "projects/1/locations/us-central1/jobs/nf-1/taskGroups/group0/tasks/0" was not found'

  - code: gcp-batch/unmount-notice
    role: noise
    patterns:
      - 'umount: /mnt/disks\S*: not mounted'
    examples:
      matches:
        - "umount: /mnt/disks/work: not mounted."

  - code: gcp-batch/failed-after-command
    kind: output
    priority: 30
    confidence: possible
    patterns:
      - 'Job exited without an error, exit code 0\..*GCP Batch task exited with Success\(0\)'
    unless:
      - &output-missing "Required (?:file|directory) output '(?:/(?:mnt/disks/)?cromwell_root/)?(?<path>.+)' does not exist"
    title: failed after its command succeeded
    summary: The command exited with 0 and the Batch job failed all the same. What follows the command is the copying of outputs, so a declared output is probably missing or could not be uploaded.
    actions:
      - Compare the task's `output` block with the files that the command writes.
      - "{{#unless job.details.uid}}Operator: add `gcp-batch` under `platforms`, and causedby reads the job's log for the exact error.{{/unless}}"
    examples:
      matches:
        - Task wf.t:NA:1 failed. Job exited without an error, exit code 0. GCP Batch task exited with Success(0).

  # Cromwell copies outputs after a failed command too, so any error of the command's own ranks higher.
  - code: gcp-batch/output-missing
    kind: output
    priority: 10
    retry: after-change
    patterns:
      - *output-missing
    unless:
      - &command-failed "Job exit code [1-9]|exited with return code [1-9]"
    title: the output {{basename path}} is missing
    summary: "{{the 'command'}} did not write {{short path}}, which the task declares as an output."
    actions:
      - Make the command write {{path}}, or correct the task's `output` block. Declare it as `File?` if it may be absent.
      - Start the command with `set -euo pipefail`, so that a step that fails is not passed over.
    examples:
      matches:
        - input: Required file output '/mnt/disks/cromwell_root/out/a b.vcf' does not exist.
          facts: { path: out/a b.vcf }
        - |-
          Task wf.t:NA:1 failed. Job exited without an error, exit code 0. GCP Batch task exited with Success(0).
          Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 with exit code 1.
          Required directory output '/cromwell_root/plots' does not exist.
      misses:
        - |-
          Task wf.t:NA:1 failed. Job exit code 137. Check gs://b/stderr for more information.
          Required file output '/mnt/disks/cromwell_root/a.vcf' does not exist.
        - |-
          ValueError: no reads
          Required file output '/mnt/disks/cromwell_root/a.vcf' does not exist.

  - code: gcp-batch/error-before-output
    kind: command
    priority: 20
    retry: after-change
    patterns:
      - *output-missing
    requires:
      - &last-error '^(?:\[[^\]]{1,40}\] ?|[\w./-]{1,60}: )?(?:fatal(?: error)?|error)\]?: (?<said>.*\w.*)'
    unless:
      - *command-failed
    identity: [said]
    title: the command reported an error
    summary: "{{the 'command'}} did not write {{basename path}}. Its last error was: {{clip said 180}}"
    actions:
      - Fix that error; the output is probably missing because of it.
    examples:
      matches:
        - input: |-
            Error: sample 7 failed QC
            Required file output '/mnt/disks/cromwell_root/a.vcf' does not exist.
          says: [sample 7 failed QC, a.vcf]

  - code: gcp-batch/staging-failed
    role: symptom
    priority: 60
    confidence: possible
    patterns:
      - "^The task ended in one of Cromwell's own steps"
    captures:
      - *last-error
    title: a step around the command failed
    summary: "One of the steps that Cromwell runs around the command failed, such as the copying of inputs or outputs. Batch's exit code is that step's, not the command's.{{#if said}} The last error was: {{clip said 110}}{{/if}}"
    actions:
      - "{{#if logs}}See which step it was, at the end of the task's log: {{logs}}{{else}}See which step it was, at the end of the task's log.{{/if}}"
    examples:
      matches:
        - |-
          Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 with exit code 1.
          The task ended in one of Cromwell's own steps

  - code: gcp-batch/fusion-failed
    kind: service
    priority: 25
    confidence: possible
    retry: yes
    patterns:
      - 'to FAILED .{0,120}with exit code (?<exitCode>17[45])\b'
    requires:
      - '\bnf-[0-9a-f]{8}-'
    title: Nextflow's Fusion file system failed
    summary: The Nextflow task ended with exit code {{exitCode}}, which Fusion uses when it cannot read from or write back to the bucket.
    actions:
      - Run it again with `-resume`. If it repeats, raise the process's `disk`, and read .fusion.log in its work directory.
    examples:
      matches:
        - input: Job state is set from RUNNING to FAILED for job projects/1/locations/us-east1/jobs/nf-0a1b2c3d-17. Task state is updated from RUNNING to FAILED on zones/us-east1-b/instances/1 with exit code 175.
          facts: { exitCode: "175" }

  - code: gcp-batch/cancelled
    kind: cancelled
    priority: 25
    retry: yes
    states: [unknown]
    patterns:
      - "Job state is set from (?:QUEUED|SCHEDULED|RUNNING|CANCELLATION_IN_PROGRESS) to (?:CANCEL|DELETION_IN_PROGRESS)"
    unless:
      - "to FAILED|exit (?:code|status) [(]?[1-9]"
    title: cancelled
    summary: The Batch job was cancelled or deleted before it finished, by a person or by the workflow engine.
    actions:
      - 'Submit it again if that was not meant. To see who asked: `gcloud logging read ''protoPayload.methodName:("CancelJob" OR "DeleteJob")''`.'
    examples:
      matches:
        - Job state is set from RUNNING to DELETION_IN_PROGRESS for job projects/1/locations/us-east1/jobs/j.
      misses:
        - Job state is set from FAILED to DELETION_IN_PROGRESS for job projects/1/locations/us-east1/jobs/j.
