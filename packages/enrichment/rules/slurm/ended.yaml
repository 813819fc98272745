# How a job or step ended: its state, and what slurmstepd and srun print.
rules:
  - code: slurm/time-limit
    kind: timeout
    priority: 60
    confidence: certain
    retry: after-change
    analyser: slurmTimeLimit
    patterns:
      - 'State[=:] ?TIMEOUT\b(?: ExitCode| Reason| \(exit code)'
      - "^JobState=TIMEOUT"
      - "CANCELLED AT .{0,40}DUE TO TIME LIMIT"
      - "Time limit exhausted for JobId"
      - 'Job \d+ has exceeded its time limit and its allocation has been revoked'
      - "Job killed due hitting max wall clock limit"
      - "Slurm Job_id=.{0,200} TIMEOUT"
      - '(?:SLURM status is|\(state): \W?TIMEOUT'
      - "UncompletedJobError: .{0,80}timed-out"
    captures: ["CANCELLED AT .{0,40}DUE TO TIME LIMIT"]
    states: [failed, unknown, cancelled]
    title: reached its time limit
    summary: Slurm stopped the job when it reached its time limit{{#if limit}} of {{limit}}{{/if}}{{#if job.details.partition}} in partition {{job.details.partition}}{{/if}}.
    actions:
      - '{{#if (in-workflow "time")}}{{raise "time"}}.{{else}}Raise `--time`{{#if longer}} from {{limit}} to, say, {{longer}}{{/if}}{{#if (eq job.engine.platform "cromwell")}}, through the runtime attribute that the backend''s `submit` command passes to it{{/if}}.{{/if}} `sinfo -o "%P %l"` shows the most that each partition allows.'
      - If the work cannot fit any partition, split it, or save checkpoints on `--signal=B:USR1@300` and resubmit.
    examples:
      matches:
        - "slurmstepd-n3: error: *** JOB 81 ON n3 CANCELLED AT 2024-02-01T10:00:00 DUE TO TIME LIMIT ***"
        - input: "JobID|State|Timelimit|ExitCode\n81|TIMEOUT|16:00:00|0:0\n81.batch|CANCELLED||0:15"
          says: [from 16:00:00, 1-08:00:00]
        - "SLURM-job '81' failed, SLURM status is: 'TIMEOUT'."
      misses:
        - "JobID|JobName|State|ExitCode\n81|TIMEOUT|FAILED|1:0"

  - code: slurm/deadline
    kind: timeout
    priority: 60
    confidence: certain
    retry: after-change
    patterns: ["JobState=DEADLINE"]
    title: missed its deadline
    summary: Slurm removed the job because it could no longer finish before its `--deadline`.
    actions:
      - Move or drop `--deadline`, or lower `--time` (or set `--time-min`) so that the job fits before it.
    examples:
      matches: ["JobID|State|ExitCode\n81|DEADLINE|1:0"]

  - code: slurm/inactive-limit
    kind: timeout
    priority: 65
    retry: yes
    patterns: ["Reason=InactiveLimit", "inactivity time limit reached for JobId"]
    title: lost its srun or salloc
    summary: Slurm ended the allocation because the `srun` or `salloc` that held it stopped answering (InactiveLimit).
    actions:
      - Submit the work with `sbatch`, or keep the session alive in `tmux` on the login node.
    examples:
      matches: ["JobId=81 JobName=a\n   JobState=TIMEOUT Reason=InactiveLimit Dependency=(null)"]

  - code: slurm/out-of-memory
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - "State[=:] ?OUT_OF_ME"
      - 'Detected \d+ oom[-_]kill events?'
      - 'tasks? [\d,-]+: Out Of Memory'
      - 'exceeded (?:virtual |real )?memory limit \(\d+ > \d+\)'
      - "Exceeded job memory limit(?:$|[^ ]| [^a])"
      - "Slurm Job_id=.{0,200} OUT_OF_MEMORY"
      - '(?:SLURM status is|\(state): \W?OUT_OF_MEMORY'
      - '_job_complete: JobId=\S+ OOM failure'
    captures: ['Detected \d+ oom[-_]kill events?']
    states: [failed, unknown, cancelled]
    title: ran out of memory
    summary: The job used more memory than {{#if job.request.memoryGb}}the {{job.request.memoryGb}} GB that {{/if}}it asked Slurm for, and was killed.
    actions:
      - '{{raise "memory"}}.'
      - '`seff {{or job.details.jobId "JOBID"}}` shows the peak that was sampled, which misses short spikes; fewer threads or smaller batches lower it.'
    examples:
      matches:
        - "slurmstepd: error: Detected 1 oom_kill event in StepId=81.batch. Some of the step tasks have been OOM Killed."
        - "slurmstepd: error: Detected 2 oom-kill event(s) in step 81.0 cgroup. Some of your processes may have been killed by the cgroup out-of-memory handler."
        - "slurmstepd: error: Job 81 exceeded memory limit (2100000 > 2048000), being killed\nslurmstepd: error: *** JOB 81 ON n1 CANCELLED AT 2018-01-01T00:00:00 ***"
        - input: "JobID|State|ReqMem|ExitCode\n81|FAILED|8G|1:0\n81.0|OUT_OF_MEMORY||0:125"
          says: [from 8 GB to 16 GB]
      misses:
        - "slurmstepd: error: Exceeded job memory limit at some point."

  - code: slurm/memory-limit-touched
    kind: out-of-memory
    priority: 40
    confidence: possible
    retry: after-change
    patterns:
      ['hit memory(?:\+swap)? limit at least once during execution', "Exceeded (?:step|job) memory limit at some point"]
    title: reached its memory limit
    summary: The job reached its memory limit at some point. Slurm also says so when only the file cache filled it, so this is the cause only if the program died.
    actions:
      - 'If the output is incomplete: {{raise "memory"}}.'
      - '`sacct -j {{or job.details.jobId "JOBID"}} -o JobID,State,ExitCode,MaxRSS,ReqMem` shows whether the job completed.'
    examples:
      matches:
        [
          "slurmstepd: error: Step 81.0 hit memory+swap limit at least once during execution. This may or may not result in some failure.",
          "slurmstepd: error: Exceeded step memory limit at some point.",
        ]
      misses: ["slurmstepd: error: Exceeded step memory limit at some point.\nJobID|State|ExitCode\n81|COMPLETED|0:0"]

  - code: slurm/task-killed
    kind: out-of-memory
    priority: 20
    confidence: possible
    retry: after-change
    patterns: ['srun: error: (?<node>\S+): tasks? [\d,-]+: Killed']
    unless:
      [
        '\*\*\* JOB \S+ .{0,80}CANCELLED AT',
        "srun: (?:Job step aborted|forcing job termination|interrupt)|MPI_ABORT was invoked|application called MPI_Abort",
      ]
    title: a task was killed, probably for memory
    summary: A task on {{node}} died of SIGKILL, and Slurm had not cancelled the job. That is most often the kernel, when memory runs out.
    actions:
      - '{{raise "memory"}}, or run fewer tasks on each node.'
      - '`sacct -j {{or job.details.jobId "JOBID"}} -o JobID,State,MaxRSS,ReqMem` shows how close it came.'
    examples:
      matches:
        ["srun: error: n1: task 3: Killed\nslurmstepd: error: *** STEP 81.0 ON n1 CANCELLED AT 2024-02-01T10:00:00 ***"]
      misses:
        ["slurmstepd: error: *** JOB 81 ON n1 CANCELLED AT 2024-02-01T10:00:00 ***\nsrun: error: n1: task 3: Killed"]

  - code: slurm/preempted
    kind: preempted
    priority: 60
    confidence: certain
    retry: yes
    patterns:
      - "JobState=PREEMPTED"
      - "CANCELLED AT .{0,40}DUE TO PREEMPTION"
      - 'preempted JobId=\d+.{0,20} has been (?:killed|requeued)'
      - '(?:SLURM status is|\(state): \W?PREEMPTED'
    states: [failed, unknown, cancelled]
    title: was preempted
    summary: Slurm stopped the job to give its nodes to one of higher priority{{#if job.details.partition}}; partition {{job.details.partition}} allows that{{/if}}.
    actions:
      - Submit it again, with `--requeue` so that Slurm restarts it by itself next time.
      - To run undisturbed, use a partition or QOS that is not preempted; `scontrol show partition` gives each one's PreemptMode.
    examples:
      matches:
        - "slurmstepd: error: *** STEP 81.0 ON n1 CANCELLED AT 2024-02-01T10:00:00 DUE TO PREEMPTION ***"
      misses:
        - "JobID|State|ExitCode\n81|PREEMPTED|0:0\n81|COMPLETED|0:0"

  - code: slurm/node-failed
    kind: node-failure
    priority: 40
    confidence: certain
    retry: yes
    patterns:
      - "JobState=NODE_FAIL"
      - '(?:ON (?<node>\S+) )?CANCELLED AT .{0,40}DUE TO NODE FAILURE'
      - 'error: Node failure on (?<node>[\w.,\[\]-]+)'
      - '(?:requeue job|Killing) .{0,60}(?:due to failure of|on failed) node (?<node>[\w.-]+)'
      - "Job killed due node failure"
      - '(?:SLURM status is|\(state): \W?NODE_FAIL'
    captures: ['NodeName=(?<node>\S+) State=\S+ Reason=(?<reason>.+)']
    states: [failed, unknown, cancelled]
    title: its node failed
    summary: Slurm lost {{#if (or node job.details.failedNode job.details.nodes)}}node {{or node job.details.failedNode job.details.nodes}}{{else}}a node{{/if}} while the job was on it{{#if reason}} ({{clip reason 120}}){{/if}}. On a cloud cluster a reclaimed Spot machine looks the same.
    actions:
      - Submit the job again, with `--requeue` so that Slurm does so by itself next time.
      - "Operator: `scontrol show node {{or node job.details.failedNode job.details.nodes}}` gives the reason that Slurm recorded; the node's slurmd log has the rest."
    examples:
      matches:
        - input: "slurmstepd: error: *** JOB 81 ON n7 CANCELLED AT 2024-02-01T10:00:00 DUE TO NODE FAILURE, SEE SLURMCTLD LOG FOR DETAILS ***"
          facts: { node: n7 }
        - input: "JobID|State|NodeList|ExitCode\n81|NODE_FAIL|n7|1:0"
          says: [node n7]

  - code: slurm/boot-failed
    kind: node-failure
    priority: 40
    retry: yes
    patterns:
      [
        "JobState=BOOT_FAIL",
        "Something is wrong with the boot of the nodes",
        'error: Nodes (?<node>\S+) are still not ready',
      ]
    title: its nodes did not come up
    summary: The {{#if node}}nodes {{node}}{{else}}nodes{{/if}} that Slurm gave the job did not boot in time, so it never started.
    actions:
      - Submit it again; it may get other nodes.
      - 'Operator: `sinfo -R -o "%N %E"` shows why. On a cloud cluster the provider''s error is in the log of the ResumeProgram.'
    examples:
      matches:
        [
          "srun: error: Nodes gpu-[1-2] are still not ready\nsrun: error: Something is wrong with the boot of the nodes.",
        ]

  - code: slurm/unkillable-step
    kind: node-failure
    priority: 40
    retry: yes
    patterns: ['STEPD TERMINATED ON (?<node>\S+) AT .{0,40}DUE TO JOB NOT ENDING WITH SIGNALS']
    title: hung and could not be killed
    summary: A process of the job on {{node}} did not end even on SIGKILL, which usually means that it was stuck on a file system or GPU. Slurm drains such a node.
    actions:
      - Submit the job again, with `--exclude={{node}}`.
      - "Operator: look for hung mounts on {{node}}, then `scontrol update nodename={{node}} state=resume`; raise UnkillableStepTimeout if slow storage is normal."
    examples:
      matches:
        [
          "slurmstepd: error: *** JOB 81 STEPD TERMINATED ON n2 AT 2024-02-01T10:00:00 DUE TO JOB NOT ENDING WITH SIGNALS ***",
        ]

  - code: slurm/output-not-opened
    kind: output
    priority: 60
    retry: after-change
    patterns:
      - 'ExitCode=0:53\b'
      - 'RaisedSignal:53\b'
      - 'Could not open (?:stdout|stderr|output|error) file (?<path>\S.*?): (?<why>.+)'
      - "error: IO setup failed: (?<why>.+)"
    except: ["Connection|No route to host"]
    captures: ['Could not open (?:stdout|stderr|output|error) file (?<path>\S.*?): (?<why>.+)']
    title: could not open its output file
    summary: "{{#if why}}Slurm could not open the job's output file{{#if path}} {{short path}}{{/if}}: {{why}}.{{else}}The job ended at launch with exit code 0:53, which usually means that Slurm could not create its output file.{{/if}} The script never ran, so there is no log."
    actions:
      - Create the folders named in `--output` and `--error` before submitting, on a file system that the compute nodes mount.
      - If they exist, see that you may write there and are under your disk quota (`quota -s`).
    examples:
      matches:
        - "JobID|State|ExitCode\n81|FAILED|0:53\n81.batch|CANCELLED|0:53"
        - input: "[2024-02-01T10:00:00.000] [81.batch] error: Could not open stdout file /home/u/logs/a.out: No such file or directory"
          facts: { path: /home/u/logs/a.out }

  - code: slurm/program-not-started
    kind: command
    priority: 60
    confidence: certain
    retry: after-change
    patterns: ['error: execve\(\): (?:bad interpreter\()?(?<program>[^\s()]+)\)?: (?<why>.+)']
    except: ["slurm_script"]
    identity: [program]
    title: its program could not be started
    summary: "Slurm could not start {{short program}} on the compute node: {{why}}."
    actions:
      - Give the full path of {{basename program}}, on a file system that the compute nodes mount, or load its module in the job script.
      - If it is there, make it executable (`chmod +x`) and, for a script, give it a `#!` line.
    examples:
      matches:
        - input: "slurmstepd: error: execve(): bwa: No such file or directory\nsrun: error: n1: task 0: Exited with exit code 2"
          facts: { program: bwa }

  - code: slurm/spooled-script-lost
    kind: node-failure
    priority: 60
    retry: yes
    patterns: ['execve\(\): (?<path>\S*slurm_script): (?<why>.+)', "Slurmd could not create a batch directory or file"]
    title: the node could not run its copy of the script
    summary: The node could not run its own copy of the job script, slurm_script{{#if why}} ({{why}}){{/if}}. Its spool folder is damaged, full or mounted noexec, or it lacks the interpreter on the script's `#!` line.
    actions:
      - See that the `#!` line names a program that compute nodes have, then submit again.
      - "Operator: see that SlurmdSpoolDir is local to the node, has room and allows execution."
    examples:
      matches: ["slurmstepd: error: execve(): /var/spool/slurmd/job00081/slurm_script: No such file or directory"]

  - code: slurm/working-directory-missing
    kind: config
    priority: 40
    retry: after-change
    patterns: ["couldn't chdir to .(?<path>.+?)': (?<why>[^:]+): going to /tmp instead"]
    title: its working directory is not on the node
    summary: The compute node could not enter {{short path}} ({{why}}), so the job ran in /tmp, where its relative paths lead nowhere.
    actions:
      - Submit from a folder on a shared file system, or name one with `--chdir`.
    examples:
      matches: ["slurmstepd: error: couldn't chdir to `/local/run': No such file or directory: going to /tmp instead"]

  - code: slurm/beside-spooled-script
    kind: command
    priority: 55
    retry: after-change
    lines: final
    patterns:
      - 'line \d+: /\S*spool\S*/job\d+/(?<path>[^\s:]+): No such file'
    except: ["/slurm_script: No such"]
    title: the script looks for a file beside itself
    summary: The script looked for {{short path}} in its own folder, but Slurm runs a copy of it from the node's spool folder.
    actions:
      - Use `$SLURM_SUBMIT_DIR` or a full path in place of `dirname "$0"`.
    examples:
      matches:
        - input: "/var/spool/slurmd/job12/slurm_script: line 4: /var/spool/slurmd/job12/common.sh: No such file or directory"
          facts: { path: common.sh }

  - code: slurm/container-not-started
    kind: image
    priority: 75
    retry: after-change
    patterns:
      - 'pyxis: +enroot-\w+: (?<why>.+)'
      - 'pyxis: +(?:\[ERROR\] |curl: |nvidia-container-cli: )(?<why>.+)'
      - 'pyxis: {3,}(?<why>[\w.-]+: .+)'
      - "pyxis: (?<why>couldn't mkdir .+|seccomp filter failed.*)"
    except: ["exited with return code", "No space left", "Disk quota"]
    captures: ['pyxis: (?:failed to import|importing) docker image:? (?<image>[^\s.]\S*)']
    identity: [image]
    title: its container could not be started
    summary: "Pyxis could not start the container{{#if image}} {{image}}{{/if}}: {{clip why 200}}"
    actions:
      - For a missing program or file, use an image that has it, see that the image is for the node's architecture, or correct `--container-mounts`.
      - For a 401, 403 or 404, correct `--container-image` (the form is `REGISTRY#IMAGE:TAG`) or add the registry to ~/.config/enroot/.credentials.
      - "Operator: for a folder that cannot be made, point the paths in /etc/enroot/enroot.conf at ones that users may write to."
    examples:
      matches:
        - input: "slurmstepd: error: pyxis:     enroot-switchroot: failed to execute: /bin/sh: No such file or directory\nslurmstepd: error: pyxis: couldn't start container"
          says: [/bin/sh]
        - "slurmstepd: error: pyxis:     mkdir: cannot create directory '/run/enroot': Permission denied"

  - code: slurm/container-failed
    kind: image
    priority: 70
    retry: after-change
    patterns:
      [
        "pyxis: (?:couldn't start container|container start failed|failed to import docker image:? ?(?<image>\\S*))",
        'spank_pyxis.so: task_init\(\) failed',
      ]
    captures: ['pyxis: (?:failed to import|importing) docker image:? (?<image>[^\s.]\S*)']
    identity: [image]
    scope: site
    title: its container could not be started
    summary: Pyxis could not import or start the container{{#if image}} {{image}}{{/if}}.
    actions:
      - Run `enroot import docker://{{or image "IMAGE"}}` and `enroot start` on a compute node, which print the reason.
      - A local .sqsh file needs a path that starts with `/` or `./`; anything else is looked up in a registry.
    examples:
      matches: ["slurmstepd: error: spank: required plugin spank_pyxis.so: task_init() failed with rc=-1"]

  - code: slurm/launch-failed
    kind: node-failure
    priority: 40
    retry: yes
    patterns:
      - 'Task launch for \S+ failed on node (?<node>[\w.-]+): (?<why>.+)'
      - "error: Application launch failed: (?<why>.+)"
      - "error: timeout waiting for task launch"
      - 'error: (?<why>(?:container|namespace)_g_join\S* failed|Failed to invoke task plugins|(?:exec_wait_kill_children|_fork_all_tasks|job_manager): .*|spank: required plugin \S+ .{0,40} failed)'
      # Slurm gives this reason for a script that died on a signal too.
      - 'Reason=JobLaunchFailure ExitCode=\d+:0$'
      - "error: (?<why>(?:Task|Job |srun )Prolog failed)"
      - 'error: (?<why>task_p_pre_launch: .+|(?:container|namespace)_p_join\S* .+)'
      - 'tasks? \d+ launch failed: (?<why>.+)'
      - "error: (?<why>Invalid job credential|Credential signature check: .+|Job credential (?:expired|revoked|replayed))"
      - 'Unable to create (?:job step|step for job \d+): (?<why>Error configuring interconnect|Error generating job credential)'
      - "allocate resources: (?<why>Job prolog failed)"
    captures: ['Task launch for \S+ failed on node (?<node>[\w.-]+): ']
    title: could not be launched on its node
    summary: Slurm could not launch the job's tasks{{#if node}} on {{node}}{{/if}}{{#if why}} ({{why}}){{/if}}.
    actions:
      - Submit it again{{#if node}} with `--exclude={{node}}`{{/if}}.
      - "Operator: read the slurmd log of {{or node 'the node'}}; unequal clocks, munge keys, user ids or Slurm versions, and firewalls between nodes, all cause this."
    examples:
      matches:
        - input: "srun: error: Task launch for StepId=81.0 failed on node n4: Invalid job credential\nsrun: error: Application launch failed: Invalid job credential"
          facts: { node: n4 }
        - "[2024-02-01T10:00:00.000] error: Invalid job credential from 1001@192.0.2.1: Invalid job credential"
        - "srun: error: Unable to create step for job 81: Error configuring interconnect"
        - "srun: error: Unable to allocate resources: Job prolog failed"
      misses:
        - "JobId=81 JobName=a\n   JobState=FAILED Reason=JobLaunchFailure\n   ExitCode=0:11"

  - code: slurm/task-prolog-failed
    kind: config
    priority: 40
    retry: unknown
    patterns: ['error: (?<script>TaskProlog|--task-prolog) failed status=(?<status>\d+)']
    identity: [script]
    title: the task prolog failed
    summary: The script that Slurm runs before each task ({{script}}) ended with status {{status}}, so the job's own command never started.
    actions:
      - Read the lines above it in the job's output. The script gets the job's environment, so an `LD_PRELOAD` or a missing variable can break it.
      - If it fails on one node only, submit again with `--exclude` and tell the operator.
    examples:
      matches:
        - input: "slurmstepd: error: TaskProlog failed status=1"
          facts: { script: TaskProlog }
        - "slurmstepd: error: --task-prolog failed status=127"
      misses: ["srun: error: Unable to allocate resources: Job prolog failed"]

  - code: slurm/step-does-not-fit
    kind: config
    priority: 60
    retry: after-change
    patterns:
      - 'Unable to create (?:job step|step for job \d+): (?<why>Invalid feature specification|Cannot request more threads per core|More processors requested than permitted|Memory required by task is not available|Requested node configuration is not available|Invalid generic resource.{0,30}|Insufficient GRES.{0,30}|Node count specification invalid|Task count specification invalid)'
      - 'error: (?<why>Only allocated \d+ nodes asked for \d+)'
      - "(?<why>CPU binding outside of job step allocation|Unable to satisfy cpu bind request|Unable to layout tasks on given cpus)"
      - '(?<why>Attempt to run a job step with (?:pack|het) group value.*|Allocation failure of \d+ nodes: .+)'
    identity: [why]
    title: a step asks for more than the job has
    summary: "`srun` could not start a step inside the job's allocation: {{why}}."
    actions:
      - Make the `srun` line ask for no more tasks, CPUs, memory, GPUs or nodes than the `#SBATCH` lines do, or raise those.
      - If the job was submitted from inside another job, unset the inherited `SLURM_*` variables first, or pass `--export=NONE`.
    examples:
      matches: ["srun: error: Unable to create step for job 81: More processors requested than permitted"]

  - code: slurm/allocation-over
    kind: config
    priority: 25
    retry: after-change
    patterns:
      - 'error: Slurm job (?<id>\d+) has expired'
      - 'Unable to confirm allocation for job (?<id>\d+): (?:Invalid job id|Job/step already)'
      - 'Unable to create (?:job step|step for job (?<id>\d+)): (?:Job/step already completing|Invalid job id|Job has already finished)'
    title: its allocation has already ended
    summary: "`srun` was run for {{#if id}}job {{id}}{{else}}a job{{/if}}, which has already ended."
    actions:
      - Leave the old `salloc` shell or `unset SLURM_JOB_ID SLURM_JOBID`, and ask for a new allocation.
    examples:
      matches:
        - "srun: error: Unable to confirm allocation for job 81: Invalid job id specified"
        - "srun: error: Unable to create step for job 81: Job/step already completing or completed"

  - code: slurm/mpi-plugin
    kind: config
    priority: 60
    retry: after-change
    patterns:
      - "Invalid MPI type '(?<plugin>[^']+)'"
      - '(?:cannot create mpi context for|cannot find mpi plugin for|specified plugin name for) mpi/(?<plugin>\w+)'
      - 'direct launched using "srun"'
      - 'mpi/(?<plugin>pmix\w*): .{0,60}can not load PMIx library'
    identity: [plugin]
    title: Slurm and MPI do not fit together
    summary: "`srun` could not start the MPI program, because Slurm and the MPI library share no launch interface{{#if plugin}}: Slurm could not load its {{plugin}} plugin{{/if}}."
    actions:
      - Pick one of `srun --mpi=list` that the library was built for (`--mpi=pmix` or `--mpi=pmi2`), or start the program with `mpirun`.
    examples:
      matches: ["srun: error: Invalid MPI type 'pmix_v4', --mpi=list for acceptable types"]

  - code: slurm/cancelled
    kind: cancelled
    priority: 0
    retry: yes
    patterns:
      - "JobState=CANCELLED"
      - '\*\*\* (?:JOB|STEP) \S+ (?:ON \S+ )?CANCELLED AT \S+ (?:DUE to SIGNAL \w+ )?\*\*\*'
      - 'REQUEST_KILL_JOB (?:JobId=|job )\S+ uid (?<uid>\d+)'
    title: was cancelled
    summary: "{{#if (or uid job.details.cancelledBy)}}The job was cancelled by user {{or uid job.details.cancelledBy}}{{#if (eq (or uid job.details.cancelledBy) '0')}} (root: an administrator, or Slurm itself){{/if}}.{{else if (or job.details.waitedFor (eq job.state 'cancelled'))}}The job was cancelled before it finished.{{else}}Slurm was told to end the job, with no reason given: by `scancel`, or by `srun` after one of its tasks died.{{/if}}{{#if job.details.waitedFor}} Slurm's last reason to keep it waiting was {{job.details.waitedFor}}.{{/if}}"
    actions:
      - Submit it again if the cancellation was not meant.
      - '`sacct -j {{or job.details.jobId "JOBID"}} -o JobID,State%30,ExitCode` shows who cancelled it, and whether a step had failed first.'
    examples:
      matches:
        - input: "JobID|State|ExitCode\n81|CANCELLED by 1001|0:0"
          says: [user 1001]
        - input: "JobId=81 JobName=a\n   JobState=CANCELLED Reason=PartitionTimeLimit Dependency=(null)"
          says: [waiting was PartitionTimeLimit]
        - "slurmstepd: error: *** JOB 81 ON n1 CANCELLED AT 2024-02-01T10:00:00 ***"

  - code: slurm/requeued
    role: symptom
    priority: 20
    patterns: ["CANCELLED AT .{0,40}DUE TO (?<event>JOB REQUEUE|TASK FAILURE)"]
    title: was stopped after an earlier event
    summary: Slurm stopped this run ({{event}}), which follows from something earlier that these lines do not show.
    actions:
      - '`sacct -D -j {{or job.details.jobId "JOBID"}} -o JobID,State,ExitCode,NodeList,Start` lists every run and step; pipe it to `causedby explain`.'
    examples:
      matches: ["slurmstepd: error: *** JOB 81 ON n1 CANCELLED AT 2024-02-01T10:00:00 DUE TO JOB REQUEUE ***"]

  - code: slurm/failed
    kind: command
    priority: 0
    confidence: possible
    patterns: ['^JobState=FAILED(?: Reason=(?:NonZeroExitCode|RaisedSignal\S*))?(?: ExitCode=0:0)?$']
    title: its script failed
    summary: Slurm recorded the job as FAILED, which it does when the script ends with a non-zero exit code or on a signal.
    actions:
      - "{{#if logs}}See how it ended: {{logs}}{{/if}}"
      - Pipe the job's output file to `causedby explain`.
    examples:
      matches: ["JobID|State\n81|FAILED"]

  - code: slurm/never-started
    role: symptom
    priority: 30
    patterns: ["^JobState=FAILED.* NodeList=None$"]
    title: failed before it had any node
    summary: The job failed without ever getting a node, which is how the accounts record a submission that Slurm refused.
    actions:
      - Run the same submission with `sbatch --test-only` and pipe its errors to `causedby explain`.
    examples:
      matches: ["JobID|State|ExitCode|NodeList\n81|FAILED|1:0|None assigned"]

  - code: slurm/harmless
    role: noise
    patterns:
      - "_is_a_lwp: "
      - 'error: (?:Could not open \w+ state file|Incomplete \w+ data checkpoint file|NOTE: Trying backup state save file|Configured MailProg is invalid)'
      - '^(?:slurm(?:ctl)?d: |\[\d{4}-\S+\] )error: .{0,80}(?:can not load PMIx library|(?:plugin name|context) for mpi/pmix)'
      - 'unable to add task\[pid=\d+\] to memory cg'
      - "Unable to create TMPDIR"
      - "error: Setting TMPDIR to /tmp"
      - "slurm_load_jobs error: Invalid job id specified"
      - 'slurmstepd.{0,60}(?:_cgroup_procs_check|Cannot write to cgroup.procs|common_file_write_uint32s|Failed to set cgroup|acct_gather_\w+|problem deleting step cgroup path|unable to (?:remove|delete) .{0,20}(?:cg|memcg))'
      - "srun: Warning: can't (?:run|honor)"
      - "sbatch: (?:error: )?Slurm (?:temporarily unable to accept job|job queue full), sleeping and retrying"
      - 'error: High latency for \d+ calls to gettimeofday'
      - 'error: chdir\(/var/log\)'
      - "error: Database settings not recommended values"
      - "error: (?:slurm_get_node_energy|_get_joules_task): "
      - 'error: Ignoring obsolete \w+'
    examples:
      matches:
        - "slurmstepd: error: _is_a_lwp: open() /proc/12/status failed: No such file or directory"
        - "slurmstepd: error: Unable to create TMPDIR [/scratch/u]: Permission denied\nslurmstepd: error: Setting TMPDIR to /tmp"
      misses:
        - "slurmstepd: error: execve(): bwa: No such file or directory"

  - code: slurm/task-crashed
    kind: command
    priority: 20
    patterns:
      [
        'error: (?<node>\S+): tasks? [\d,-]+: (?<signal>Aborted|Segmentation fault|Illegal instruction|Bus error|Floating point exception|Trace/breakpoint trap|Bad system call)',
      ]
    identity: [signal]
    title: a task crashed
    summary: "A task on {{node}} died on a signal: {{signal}}."
    actions:
      - Its last words are earlier in the output; run that task by itself with the same input to see them.
      - '{{#if (eq signal "Bus error")}}A bus error can also come from a full /dev/shm, too little memory, or a program file that was replaced while it ran.{{/if}}'
    examples:
      matches:
        - "srun: error: n1: task 0: Floating point exception"
        - "srun: error: n1: task 7: Aborted\nslurmstepd: error: *** STEP 81.0 ON n1 CANCELLED AT 2024-02-01T10:00:00 ***"

  - code: slurm/step-connection-lost
    kind: network
    priority: 25
    confidence: possible
    retry: yes
    patterns:
      - "error: (?<why>step_launch_notify_io_failure: .+|io_init_msg\\w*:? .+|connect io: .+|Slurmd could not connect IO)"
    title: srun and the node lost each other
    summary: "The connection between `srun` and a node of the step failed: {{clip why 200}}"
    actions:
      - Run it again, or submit it with `sbatch`, which needs no connection back to the login node.
      - "Operator: let the nodes reach the submitting host on SrunPortRange, and see that all run the same version of Slurm."
    examples:
      matches: ["srun: error: step_launch_notify_io_failure: aborting, io error with slurmstepd on node 0"]

  # To Cromwell this is a failure, with an exit code that says nothing.
  - code: slurm/cancelled-outside-cromwell
    kind: cancelled
    priority: 60
    confidence: certain
    retry: yes
    platforms: [cromwell]
    patterns: ["^JobState=CANCELLED"]
    title: its Slurm job was cancelled
    summary: The call's Slurm job was cancelled{{#if job.details.cancelledBy}} by user {{job.details.cancelledBy}}{{/if}} before it finished.{{#if job.details.waitedFor}} Slurm's last reason to keep it waiting was {{job.details.waitedFor}}.{{/if}}
    actions:
      - Run the workflow again if the cancellation was not meant{{#if job.details.waitedFor}}, after you have dealt with that reason{{/if}}.
      - '`sacct -j {{or job.details.jobId "JOBID"}} -o JobID,State%30` shows who cancelled it.'
    examples:
      matches:
        - input:
            id: 11111111-2222-3333-4444-555555555555
            workflowName: wf
            status: Failed
            calls:
              wf.a:
                - {
                    executionStatus: Failed,
                    shardIndex: -1,
                    attempt: 1,
                    returnCode: 79,
                    failures: [{ message: JobState=CANCELLED, causedBy: [] }],
                  }

  # What such a job prints as it dies, and the code that it ends with, are no cause.
  - code: slurm/cancelled-outside-snakemake
    kind: cancelled
    priority: 25
    retry: yes
    platforms: [snakemake]
    patterns: ["^JobState=CANCELLED"]
    captures: ['\*\*\* JOB .{0,80}CANCELLED AT (?<time>\S+)']
    title: its Slurm job was cancelled
    summary: The rule's Slurm job was cancelled{{#if job.details.cancelledBy}} by user {{job.details.cancelledBy}}{{/if}}{{#if time}} at {{time}},{{/if}} before it finished.
    actions:
      - Run the workflow again if the cancellation was not meant.
      - '`sacct -j {{or job.details.jobId "JOBID"}} -o JobID,State%30` shows who cancelled it.'
    examples:
      matches:
        - "Error in rule a:\n    message: SLURM-job '7' failed, SLURM status is: 'CANCELLED'.\n    jobid: 1"

  - code: slurm/step-waits
    kind: config
    priority: 0
    confidence: possible
    retry: after-change
    patterns:
      [
        "step creation (?:temporarily|still) disabled, retrying",
        'Unable to create (?:job step|step for job \d+): Requested nodes are busy',
      ]
    unless: ["Step created for|Job step created"]
    title: a step waits for the job's other steps
    summary: "`srun` could not start a step, because the job's other steps hold the CPUs, memory or GPUs that it asks for."
    actions:
      - Give each step its share with `--exact`, `--cpus-per-task` and `--mem`, or let steps share with `--overlap`, as one inside `srun --pty` must.
    examples:
      matches: ["srun: Job 81 step creation temporarily disabled, retrying (Requested nodes are busy)"]
      misses: ["srun: Job 81 step creation temporarily disabled, retrying\nsrun: Step created for job 81"]

  - code: slurm/no-terminal
    kind: config
    priority: 0
    retry: after-change
    patterns: ["Not using a pseudo-terminal, disregarding --pty", 'srun: error: ioctl\(TIOCGWINSZ\)']
    title: an interactive step had no terminal
    summary: "`srun --pty` was called with no terminal, as from a script or notebook, so it gave no interactive shell."
    actions:
      - Call it from a terminal (`ssh -t`), or leave out `--pty` and give it a command to run.
    examples:
      matches: ["srun: error: Not using a pseudo-terminal, disregarding --pty option"]

  - code: slurm/step-did-not-end
    role: symptom
    priority: 60
    patterns: ["Timed out waiting for job step to complete"]
    title: a step did not end when it was told to
    summary: "`srun` gave up waiting for a step that was already being ended. Why it was ended is in the lines before this one."
    actions:
      - Pipe the job's whole output, and `sacct -j {{or job.details.jobId "JOBID"}}`, to `causedby explain`.
    examples:
      matches: ["srun: error: Timed out waiting for job step to complete"]

  - code: slurm/requeued-on-signal
    kind: preempted
    priority: 60
    retry: yes
    patterns: ['Caught signal \w+ on \S+ this job is preempted']
    title: was preempted and requeued
    summary: Slurm signalled the job before its time was up, which submitit takes for preemption, and the job asked to be requeued. Errors after this line come from its tasks being stopped.
    actions:
      - Let it run again from its checkpoint; `sacct -D -j JOBID` lists every run.
    examples:
      matches: ["submitit WARNING (2024-02-01 10:00:00,000) - Caught signal SIGUSR2 on n1: this job is preempted."]

  - code: slurm/gpu-not-visible
    kind: config
    retry: after-change
    patterns: ["invalid device ordinal"]
    title: it asked for a GPU that it cannot see
    summary: The program asked for a GPU by a number that it does not have (invalid device ordinal). A task sees only the GPUs given to it, numbered from 0.
    actions:
      - Ask for as many GPUs as the program uses. Under Slurm, a program that picks its GPU by local rank needs `--gpus-per-node` in place of `--gpus-per-task`.
    examples:
      matches: ["RuntimeError: CUDA error: invalid device ordinal"]

  - code: slurm/step-resources-busy
    kind: capacity
    priority: 40
    retry: yes
    patterns:
      - 'Unable to create (?:job step|step for job \d+): (?<why>Requested nodes are busy|Require[ds] ports are in use)'
    title: other steps hold what a step needs
    summary: "`srun` could not start a step, because other steps hold what it needs: {{why}}."
    actions:
      - "Wait for the other steps to end, or pass `--overlap` to share their CPUs."
      - "Operator: if ports are short, widen the range in MpiParams."
    examples:
      matches:
        - "srun: error: Unable to create step for job 81: Requested nodes are busy"
        - "srun: error: Unable to create step for job 81: Required ports are in use"

  - code: slurm/input-not-opened
    kind: input
    priority: 65
    retry: after-change
    patterns:
      - 'Could not open stdin file (?<path>\S.*?): (?<why>.+)'
    title: could not open its input file
    summary: "Slurm could not open {{short path}}, the job's standard input: {{why}}."
    actions:
      - "Make `--input` name a file that you may read, on a file system that the compute nodes mount."
    examples:
      matches:
        - "slurmstepd: error: Could not open stdin file /data/in.txt: No such file or directory\nslurmstepd: error: IO setup failed: No such file or directory"

  - code: slurm/task-ended-early
    kind: command
    priority: 20
    retry: after-change
    patterns:
      - 'srun: (?:error: )?First task exited (?<wait>\d+)s ago'
    title: one task ended long before the rest
    summary: "One task ended, and `srun` stopped the rest when they were still running {{wait}} s later."
    actions:
      - "If tasks may end at different times, pass `--wait=0`; otherwise `srun --label` shows what the first one printed."
    examples:
      matches:
        - "srun: First task exited 60s ago\nslurmstepd: error: *** STEP 81.0 ON n1 CANCELLED AT 2024-02-01T10:00:00 ***"
