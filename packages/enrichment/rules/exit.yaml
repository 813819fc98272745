lines: final
rules:
  # Five-digit codes are left out: Google Cloud Batch reports its own faults with them.
  - code: exit/non-zero
    kind: command
    priority: 10
    confidence: possible
    exits: [[1, 137], 139, 141, 142, [144, 173], [176, 9999], [100000, 4294967295], [-2147483648, -16], [-14, -2]]
    unless:
      - "^The task ended in one of Cromwell's own steps"
    identity: [code, said]
    title: "{{#if program}}{{program}} stopped with an error{{else}}the command exited with code {{code}}{{/if}}"
    summary: "{{#if said}}{{or program (the 'command')}} stopped: {{clip said 230}}{{else}}{{the 'command'}} exited with code {{code}}{{#if lastLine}}, and no error ends its log. Its last line was: {{clip lastLine 180}}{{else}}, and nothing here says why.{{/if}}{{/if}}"
    actions:
      - &read-stderr "{{#if said}}Correct what the message names, and try the command on the same input outside the job.{{else if job.details.logsRead}}Start the command with `set -x`, which shows the step that fails; `grep`, `test` and `cmp` fail without a word.{{else if logs}}Pipe its standard error to `causedby explain`: {{logs}}{{else}}Pass all that the job printed to `causedby explain`. Where that holds no error, `set -x` shows which command failed; `grep`, `test` and `cmp` fail without a word.{{/if}}"
      - "{{#if wdl}}If this code means success for the tool, list it in {{#if (eq job.engine.platform 'cromwell')}}`continueOnReturnCode`{{else}}`returnCodes`{{/if}} in the task's runtime block.{{/if}}"
    examples:
      matches:
        - input: exit code 2
          facts: { code: "2" }
        - subprocess exited with status 1
        - input: "Error: sample 7 failed QC\nexit code 1"
          says: ["sample 7 failed QC"]
        - Task exited with exit code -532462766
      misses:
        - exit code 0
        - exit code 50002
        - finished with exit status 0 after 12 s

  - code: exit/timeout
    kind: timeout
    priority: 25
    confidence: possible
    retry: after-change
    exits: [124]
    patterns:
      - '^timeout: sending signal (?<signal>\w+) to command'
    title: stopped by `timeout`
    summary: "{{#if signal}}`timeout` sent SIG{{signal}} to the program that it runs, which took too long.{{else}}{{the 'command'}} exited with code 124, which `timeout` returns when the program that it runs takes too long.{{/if}}"
    actions:
      - Raise the limit given to `timeout` in the script.
    examples:
      matches:
        - exit code 124
        - "timeout: sending signal TERM to command ‘sleep’"

  - code: exit/container-not-started
    kind: image
    priority: 20
    confidence: possible
    retry: after-change
    exits: [125]
    identity: [image]
    title: the container did not start
    summary: Exit code 125 is what Docker returns when it cannot start a container, most often because the image{{#if job.request.image}} {{short job.request.image}}{{/if}} could not be pulled or an option is invalid.
    actions:
      - 'Check the name and tag in {{setting "image"}}, and that the job''s identity may pull it: `docker pull {{or job.request.image "IMAGE"}}`.'
      - Check the container's options and volumes.
      - *read-stderr
    examples:
      matches:
        - "error: exit status 125"
      misses:
        - "error: exit status 1250"

  - code: exit/not-executable
    kind: command
    priority: 20
    retry: after-change
    exits: [126]
    title: a program could not be executed
    summary: "{{the 'command'}} exited with code 126: the shell found a program but could not execute it."
    actions:
      - Make the script executable (`chmod +x`) or start it through its interpreter (`bash script.sh`), and check that binaries are built for the machine's architecture.
      - *read-stderr
    examples:
      matches:
        - exit code 126

  - code: exit/not-found
    kind: command
    priority: 20
    retry: after-change
    exits: [127]
    title: a program was not found
    summary: "{{the 'command'}} exited with code 127: the shell could not find a program, or a library that it needs{{#if job.request.image}}, in {{short job.request.image}}{{/if}}."
    actions:
      - Check that every program that the script calls is installed where the job runs, and on its `PATH`.
      - *read-stderr
    examples:
      matches:
        - "wrapper: step exited with return code 127"

  - code: exit/interrupted
    kind: cancelled
    priority: 20
    confidence: possible
    retry: yes
    exits: [130, 131]
    patterns:
      - "^KeyboardInterrupt$"
    title: interrupted
    summary: "{{the 'command'}} was interrupted by {{#if (eq code 131)}}SIGQUIT{{else}}SIGINT, as Ctrl-C does{{/if}}."
    actions:
      - Run it again if the interruption was not meant.
    examples:
      matches:
        - exit code 130

  - code: exit/crashed
    kind: command
    priority: 20
    retry: after-change
    exits: [132, 133, 134, 135, 136, 139, -4, -5, -6, -7, -8, -11]
    identity: [code, said]
    title: the program crashed
    summary: "{{the 'program'}} crashed with exit code {{code}}: {{#if (or (eq code 132) (eq code -4))}}an illegal instruction (SIGILL){{else if (or (eq code 133) (eq code -5))}}a trap (SIGTRAP){{else if (or (eq code 134) (eq code -6))}}it aborted (SIGABRT){{else if (or (eq code 135) (eq code -7))}}a bus error (SIGBUS){{else if (or (eq code 136) (eq code -8))}}an arithmetic error (SIGFPE){{else}}a segmentation fault (SIGSEGV){{/if}}.{{#if said}} {{or program 'It'}} had said: {{clip said 190}}{{/if}}"
    actions:
      - *read-stderr
      - Run it on the same input with a newer version of the tool. Some tools also crash like this on a damaged input or when memory is short.
    examples:
      matches:
        - input: exit code 139
          facts: { code: "139" }
        - "worker failed (exitcode: -11)"

  - code: exit/killed
    kind: out-of-memory
    priority: 25
    confidence: possible
    retry: after-change
    # A launcher in Python, such as GATK's, passes -9 on as 247.
    exits: [137, -9, 247]
    patterns:
      - '(?:signal: killed|died with <Signals.SIGKILL|(?:killed|terminated|died) (?:by|with) signal:? (?:9\b|SIGKILL)|exited on signal 9\b|EXIT STRING: Killed)'
    unless:
      - "MPI_ABORT was invoked|application called MPI_Abort"
      - 'KILLED BY SIGNAL: (?:[4678]|11)\b'
    title: killed, possibly for lack of memory
    summary: "{{the 'command'}} was killed by SIGKILL{{#if code}} (exit code {{code}}){{/if}}. The usual reason is that it used more memory than it had{{#if job.request.memoryGb}} ({{job.request.memoryGb}} GB){{/if}}, but nothing here confirms that."
    actions:
      - '{{raise "memory"}}.'
      - If it dies after the same time on every run, look for a time limit instead.
    examples:
      matches:
        - exit code 137
        - Command terminated by signal 9
        - "(ERR): bowtie2-align died with signal 9 (KILL)"
        - "exit code 247"
        - "YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Killed (signal 9)"
      misses:
        - exit code 13
        - "MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD\nexit code 137"

  - code: exit/broken-pipe
    kind: command
    priority: 20
    retry: after-change
    exits: [141, -13]
    title: a pipe was closed early
    summary: "{{the 'command'}} exited with code {{code}} (SIGPIPE): a program wrote to a pipe whose reader had already finished."
    actions:
      - With `set -o pipefail`, `… | head` and `… | grep -q` fail like this. Let the reader take all its input (`sed -n 1,10p` for `head`), or turn `pipefail` off for that line.
      - *read-stderr
    examples:
      matches:
        - exit code 141

  - code: exit/terminated
    role: symptom
    priority: 10
    confidence: possible
    exits: [143, -15]
    patterns:
      - '(?:^|\.\.\.|: [-\\|/] |[\d%])Terminated$|(?:line \d+|sh): +\d+ Terminated\b|died with <Signals.SIGTERM|Command terminated by signal 15$|^Signal received: SIGTERM$'
    title: stopped from outside
    summary: "{{the 'command'}} was told to stop (SIGTERM{{#if code}}, exit code {{code}}{{/if}}). Schedulers do that on a cancellation, a time limit, a memory limit or a shutdown; nothing here says which."
    actions:
      - &pass-record Pass the scheduler's own record of the job to `causedby explain`, such as `sacct --json -j ID` or the cloud's job description.
    examples:
      matches:
        - exit code 143
        - "run.sh: line 4:  71 Terminated              bwa mem ref.fa a.fq"
      misses:
        - "Stopping Xvfb... Terminated"

  - code: exit/user-signal
    role: symptom
    priority: 10
    confidence: possible
    exits: [138, 140]
    patterns:
      - '(?:^|\d )User defined signal [12]\b|died with <Signals.SIGUSR'
    title: stopped by a warning signal
    summary: "{{the 'command'}} was ended by SIGUSR1 or SIGUSR2{{#if code}} (exit code {{code}}){{/if}}. Schedulers send these as a job nears its time or memory limit; nothing here says which."
    actions:
      - *pass-record
    examples:
      matches:
        - exit code 140
        - "bash: 22545 User defined signal 1   ./align"
      misses:
        - exit code 14

  - code: exit/file-size-limit
    kind: config
    priority: 40
    retry: after-change
    exits: [153, -25]
    patterns:
      - "File size limit exceeded|died with <Signals.SIGXFSZ|(?:terminated by|died with) signal 25\\b"
      - '(?:: |\] |\()File too large(?:$|[:,)"]| \()'
    title: a file reached the limit on its size
    summary: A file that the job was writing reached the largest size allowed, by `ulimit -f` or by the file system.
    actions:
      - See `ulimit -f` inside the job, and raise it there or in the queue's limits. Or write the output compressed, or in parts.
    examples:
      matches:
        - "run.sh: line 6: 295 File size limit exceeded(core dumped) sort a.txt > b.txt"
        - "OSError: [Errno 27] File too large"
        - exit code 153
      misses:
        - "Error: file too large to attach to a message"

  - code: exit/cpu-time-limit
    kind: timeout
    priority: 40
    retry: after-change
    exits: [152, -24]
    patterns:
      - "CPU time limit exceeded|died with <Signals.SIGXCPU|terminated by signal 24$"
    title: reached its limit of CPU time
    summary: "{{the 'command'}} was ended by SIGXCPU, which a process gets at its limit of CPU time. Grid Engine also sends it at a soft memory limit."
    actions:
      - See `ulimit -t` inside the job, and raise it there or in the queue's limits. The time of all threads counts, and login nodes often allow little.
    examples:
      matches:
        - "bash: 22551 CPU time limit exceeded ./align"
        - exit code 152
      misses:
        - exit code 151

  - code: exit/alarm
    kind: timeout
    priority: 20
    confidence: possible
    retry: after-change
    exits: [142, -14, 154, 155]
    patterns:
      - '(?:^|\d )(?:Alarm clock|Virtual timer expired|Profiling timer expired)(?:$|\s)|died with <Signals.SIGALRM'
    title: its own timer ran out
    summary: "{{the 'command'}} was ended by a timer's signal, such as SIGALRM, which programs set to limit how long they wait."
    actions:
      - Raise the time limit in the program's own options, or in the script that starts it.
    examples:
      matches:
        - "bash: 22549 Alarm clock             ./fetch"
      misses:
        - "error: no alarm clock is set"

  - code: exit/hangup
    kind: cancelled
    priority: 20
    confidence: possible
    retry: yes
    exits: [129]
    patterns:
      - '^Hangup$|\d Hangup\s|died with <Signals.SIGHUP'
    # Git refuses a command line with this code.
    unless:
      - '^usage: git\b'
    title: its terminal or session closed
    summary: "{{the 'command'}} was ended by SIGHUP, which a process gets when the terminal or session that started it closes."
    actions:
      - Start it as a batch job, or under `nohup` or `tmux`, so that it outlives the login.
    examples:
      matches:
        - "bash: 22541 Hangup                  nextflow run main.nf"
        - exit code 129
      misses:
        - "usage: git clone [<options>] [--] <repo> [<dir>]\nexit code 129"

  - code: exit/system-call-refused
    kind: config
    priority: 25
    retry: after-change
    exits: [159, -31]
    patterns:
      - '(?:^|\d )Bad system call(?:$|\s)|died with <Signals.SIGSYS'
    title: a system call is not allowed
    summary: "{{the 'command'}} was ended by SIGSYS: it made a system call that the sandbox's seccomp filter does not allow."
    actions:
      - "Operator: update the container runtime, or allow the call in its seccomp profile. `dmesg` or the audit log has the call's number."
    examples:
      matches:
        - "bash: 22553 Bad system call         ./align"
      misses:
        - exit code 158

  - code: exit/fusion
    role: symptom
    priority: 25
    confidence: possible
    exits: [174, 175]
    title: exited with code {{code}}, which Fusion uses
    summary: "The job exited with code {{code}}. Under Nextflow with Fusion, that is the file system's code for a failure to read or write the bucket, not the command's; nothing here says why."
    actions:
      - With Fusion, pass `.fusion.log` from the task's work directory to `causedby explain`. Without it, look the code up in the program's manual.
    examples:
      matches:
        - "Command exit status:\n  174"
      misses:
        - exit code 176
