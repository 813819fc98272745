lines: final
rules:
  - code: linux/disk-full
    kind: out-of-disk
    priority: 70
    confidence: certain
    retry: after-change
    patterns:
      - '(?:error writing|cannot write|write|failed to close|writing to) (?:[\\"''‘’`]+(?<path_2>[^\\"''‘’`][^:]*?)|(?<path>[^\s\\"''‘’:]*[/.][^\s\\"''‘’`:,]+))[\\"''‘’`]*: No space left on device'
      - 'No space left on device(?:: (?:\S+ -> )?[\\"''‘’`]*(?<path>/[^\s\\"''‘’`:,]+))?'
      - '\bENOSPC\b|not enough space on the disk|\bdisk (?:is )?full\b'
    except:
      - 'inotify|file watchers|/dev/shm|/torch_\d'
      - '\b(?:if|whether|maybe|perhaps|is)(?: the| your)? disk (?:is )?full|disk full\?|\bor disk full|disk full,? or\b'
    captures:
      - 'Some components of .*/(?<path>[^\s/]+) were not downloaded'
    title: ran out of disk space
    summary: The disk filled up{{#if path}} while {{short path}} was being written{{/if}}{{#if job.request.diskGb}}; the job asked for {{job.request.diskGb}} GB{{/if}}.
    actions:
      - '{{raise "disk"}}.'
      - If the tool writes to /tmp, point `TMPDIR` at the working directory, which is usually on the larger disk.
    examples:
      matches:
        - input: "cp: error writing 'tumor.bam.bai': No space left on device"
          facts: { path: tumor.bam.bai }
        - "OSError: [Errno 28] No space left on device"
        - "bash: line 1: echo: write error: No space left on device"
        - input: |
            ResumableDownloadException: Transfer failed after 23 retries. Final exception: b'[Errno 28] No space left on device'
            CommandException: Some components of /mnt/in/a.bam were not downloaded successfully.
          says: [a.bam]
        - input: "OSError: [Errno 28] No space left on device: '/data/a.bam' -> '/scratch/a.bam'"
          facts: { path: /scratch/a.bam }
      misses:
        - "inotify_add_watch(/data) failed: No space left on device"
        - write failed (disk full?)

  - code: linux/disk-quota
    kind: out-of-disk
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - '(?:(?<path>[^\s\\"''‘’`:,(]*[/.][^\s\\"''‘’`:,]+)[\\"''‘’`]*: )?Dis[kc] quota exceeded(?:: [\\"''‘’`]*(?<path_2>/[^\s\\"''‘’`:,]+))?'
      - '(?:\[Errno 122\]|write error:|error writing \S+:) Quota exceeded|Quota exceeded \(os error 122\)|\bEDQUOT\b|Unknown system error -122'
    except:
      - "session key|keyring|quota exceeded (?:for|in region)"
    scope: site
    title: the disk quota is used up
    summary: The file system's quota of space or files is used up{{#if path}}, so {{short path}} could not be written{{/if}}.
    actions:
      - Delete files, or write to a scratch file system. `quota -s` (on Lustre, `lfs quota -h PATH`) shows which limit was reached.
      - "Operator: raise the quota of the user or the project."
    examples:
      matches:
        - input: "OSError: [Errno 122] Disk quota exceeded: '/home/lab/out.bam'"
          facts: { path: /home/lab/out.bam }
        - "OSError: [Errno 122] Quota exceeded"
        - "Error: Unknown system error -122: Unknown system error -122, write"

  - code: linux/shared-memory-full
    kind: out-of-memory
    priority: 75
    retry: after-change
    patterns:
      - 'insufficient shared memory|out of shared memory|(?:/dev/shm|/torch_\d).*No space left on device|No space left on device.*/dev/shm'
    title: ran out of shared memory
    summary: The job ran out of shared memory (/dev/shm), of which a container gets only 64 MB by default.
    actions:
      - Give the container more, with `--shm-size` or the platform's equivalent, or use fewer data-loader workers.
    examples:
      matches:
        - "ERROR: Unexpected bus error encountered in worker. This might be caused by insufficient shared memory (shm)."

  - code: linux/no-room-for-semaphore
    kind: out-of-memory
    priority: 75
    retry: after-change
    patterns: ['\[Errno 28\] No space left on device$']
    requires: ['_multiprocessing\.SemLock\(']
    title: /dev/shm is full
    summary: Python could not make a lock, which it keeps in /dev/shm. That is full, not the job's disk.
    actions:
      - Give the container more (`--shm-size`), or remove what earlier jobs left in /dev/shm.
    examples:
      matches:
        - "Traceback (most recent call last):\n  File \"synchronize.py\", line 57, in __init__\n    sl = self._semlock = _multiprocessing.SemLock(\nOSError: [Errno 28] No space left on device"

  - code: linux/oom-killer
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'out of memory: Kill(?:ed)? process \d+ \((?<process>[^)]+)\)'
      - "invoked oom-killer|oom-kill:constraint|killed by the OOM killer"
    title: ran out of memory
    summary: The kernel killed {{or process "a process"}} because memory ran out{{#if job.request.memoryGb}}; the job asked for {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - &raise-memory '{{raise "memory"}}.'
      - &use-less Or make the program use less, with fewer threads or smaller batches.
    examples:
      matches:
        - input: "[812.4] Out of memory: Killed process 4121 (bwa) total-vm:9123400kB"
          facts: { process: bwa }

  - code: linux/allocation-failed
    kind: out-of-memory
    priority: 65
    retry: after-change
    patterns:
      - 'Cannot allocate memory|std::bad_alloc|memory allocation of \d+ bytes failed|runtime: out of memory|memory exhausted|JavaScript heap out of memory|(?:^|\d)Out of memory!'
      - '(?:failed|unable|could ?n.?t) to allocate (?:enough |[\d.]+ ?\w* (?:of )?)?memory|\b[mc]alloc(?:\(\))? failed'
      - couldn.t allocate memory
      - '\[Errno 12\] Out of memory|Out of memory \(os error 12\)|(?:fork|mmap|alloc): Out of memory|\bENOMEM\b|DefaultCPUAllocator: (?:can.t allocate|not enough) memory|cc1\w*: out of memory allocating'
    except:
      - "static TLS block"
    title: ran out of memory
    summary: The program asked for more memory than it could get{{#if job.request.memoryGb}}; the job asked for {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - *raise-memory
      - *use-less
    examples:
      matches:
        - terminate called after throwing an instance of 'std::bad_alloc'
        - "bash: fork: Cannot allocate memory"
        - "sort: couldn't allocate memory"
        - "sh: can't fork: Out of memory"
        - "Error: spawn ENOMEM"
      misses:
        - "error: libgomp.so.1: cannot allocate memory in static TLS block"

  - code: linux/permission-denied
    kind: permission
    priority: 40
    retry: after-change
    patterns:
      - '(?<path>[^\s\\"''‘’`:,(]*[/.][^\s\\"''‘’`:,]*)[\\"''‘’`]*(?:: | \()(?:Permission denied|Operation not permitted)'
      - '(?:Errno 13\] Permission denied|Errno 1\] Operation not permitted|EACCES: permission denied, \w+|file\.AccessDeniedException)(?::? (?:b\x27)?[\\"''‘’`]*(?<path>[^\s\\"''‘’`:,]+))?'
      - '(?:cannot|can''t|failed to|unable to|could not) (?:create|open|touch|remove|access|write|stat|move)\b[^:]*: Permission denied'
      - '(?:Permission denied|Operation not permitted) \(os error 1?[13]\)|Os \{ code: 1?[13], kind: PermissionDenied'
      - '\berrno ?= ?13\b'
      - 'EPERM: operation not permitted, \w+ \W(?<path>[^\s\x27]+)'
      - '\W(?<path>[^\s"]+)" (?:\(in \S+ )?failed: Permission denied \(13\)'
    except:
      - '\s->\s|publickey|rpc error|googleapi|google\.|\bERROR: \(gcloud|\bs3:|\bgs:|https?://\S+ ?: Permission denied|Permission denied (?:on|for|to) |(?:Exception|Error): Permission denied(?:$|[^ ]| [^(])|/proc/'
    title: a file could not be accessed
    summary: The job's user was denied access to {{#if path}}{{short path}}{{else}}a file{{/if}} by the file system.
    actions:
      - Give the user that the job runs as access to it (`ls -ld {{or path "PATH"}}` shows the owner and mode), or use a path in the working directory.
      - In a container, check the image's `USER`; on a mounted bucket, the rights of the job's identity.
    examples:
      matches:
        - input: "mkdir: cannot create directory '/opt/out': Permission denied"
          facts: { path: /opt/out }
        - input: "PermissionError: [Errno 13] Permission denied: b'/data/x.nc'"
          facts: { path: /data/x.nc }
        - input: "PermissionError: [Errno 13] Permission denied: '/data/x.tsv'"
          facts: { path: /data/x.tsv }
        - "Error: Permission denied (os error 13)"
        - input: 'rsync: [receiver] mkstemp "/data/.a.bam.Xb1" failed: Permission denied (13)'
          facts: { path: /data/.a.bam.Xb1 }
      misses:
        - "Could not link inputs/a.bam -> /data/a.bam: Operation not permitted"
        - "git@example.org: Permission denied (publickey)."
        - "WARNING: could not write /root/.cache: Permission denied"

  - code: linux/read-only
    kind: permission
    priority: 40
    retry: after-change
    patterns:
      - '(?:(?<path>[^\s\\"''‘’`:,(]*[/.][^\s\\"''‘’`:,]+)[\\"''‘’`]*(?:: | \())?Read-only file ?system(?:: [\\"''‘’`]*(?<path_2>[^\s\\"''‘’`:,]+))?'
    scope: site
    title: wrote to a read-only file system
    summary: The job tried to write to {{#if path}}{{short path}}, which is on {{/if}}a read-only file system.
    actions:
      - Write to the working directory or a writable mount. Container-Optimized OS allows mounts only under /mnt/disks, and Apptainer images are read-only.
      - "If the path is normally writable, the disk may have failed: run the job on another machine."
    examples:
      matches:
        - input: "mkdir: cannot create directory '/mnt/work': Read-only file system"
          facts: { path: /mnt/work }

  - code: linux/no-such-file
    kind: input
    priority: 35
    retry: after-change
    patterns:
      - 'No such file or directory @ \w+ - (?<path>\S*[\w/*])'
      # Bash says the same of a file to read and of one to write.
      - '(?<redirect>: line \d+): (?<path>[^\s:]+): No such file or directory$'
      - '(?<path>[^\s\\"''‘’`:,(]*[^\s\\"''‘’`:,()])[\\"''‘’`]*(?: for reading|: (?:Cannot|Can.t) (?:open|stat|read|chdir))? ?(?:: | \()No such file or directory(?:[^:,]|$|, \w+(?:[^\w ]|$| [^'']))'
      - 'No such file or directory(?:: |, \w+ )b?[\\"''‘’`]*(?<path>[^\s\\"''‘’`,()]*[\w/*])'
    except:
      - 'start failed|execve|/proc/|/sys/|cannot open shared object|^(?:ls|rm|rmdir|du|find|chmod|umount): |\bDEBUG\b|/(?:rc|\.exitcode|\.command\.(?:out|err|log|trace))\b|(?:failed|error): No such file or directory(?:$| \()|(?:^| )\d+ \(No such|^\d+: No such|^forrtl: |\bto (?:start|init\w*|run) [a-z ]+: No such'
      - '\b(?:error|errno|system) (?:info|message|text|reason|details?|string|was): No such'
    title: a file is missing
    summary: "{{#if redirect}}The shell could not open {{short path}}: it, or its folder, does not exist where the job ran.{{else}}The job needed {{short path}}, which does not exist where it ran.{{/if}}"
    actions:
      - "{{#if redirect}}If the line writes to it (`>`), make its folder first, with `mkdir -p`.{{/if}}"
      - Check the path of {{basename path}}, and that it is {{#if wdl}}declared as a `File` input, so that it is copied to the machine{{else}}copied or mounted to where the job runs{{/if}}.
      - If an earlier step should have made it, that step is the one that failed.
    examples:
      matches:
        - input: "cat: samples.tsv: No such file or directory"
          facts: { path: samples.tsv }
        - input: "FileNotFoundError: [Errno 2] No such file or directory: '/data/ref.fa'"
          facts: { path: /data/ref.fa }
        - |
          cat: samples.tsv: No such file or directory
          Traceback (most recent call last):
          IndexError: list index out of range
        - input: "tar: reads.tar.gz: Cannot open: No such file or directory"
          says: ["reads.tar.gz"]
        - input: "a.rb:3:in `initialize': No such file or directory @ rb_sysopen - in/a.csv (Errno::ENOENT)"
          facts: { path: in/a.csv }
        - input: "run.sh: line 7: results/a.fa: No such file or directory"
          says: ["it, or its folder,"]
        - input: "Error: ENOENT: no such file or directory, open 'in/a.tsv'"
          facts: { path: in/a.tsv }
      misses:
        - |
          cat: /etc/site-banner: No such file or directory
          Counting reads in 12 samples
          Traceback (most recent call last):
          KeyError: 'sample'
        - "rm: cannot remove 'tmp.txt': No such file or directory"
        - "open() /proc/83665/status failed: No such file or directory"
        - "error message: No such file or directory"
        - "Error: could not start\nCaused by:\n    1: No such file or directory (os error 2)"

  - code: linux/unnamed-file-missing
    kind: input
    priority: 25
    confidence: possible
    retry: after-change
    patterns:
      - 'No such file or directory \(os error 2\)|Os \{ code: 2, kind: NotFound'
    title: a file is missing
    summary: "A file or folder that the program tried to open does not exist: {{clip said 220}}"
    actions:
      - Check each path on its command line where the job runs, the folders of its outputs too.
    examples:
      matches:
        - "Error: No such file or directory (os error 2)"
        - 'Error: Os { code: 2, kind: NotFound, message: "No such file or directory" }'
      misses:
        - "Error: reads.fq: No such file or directory (os error 2)"

  - code: linux/no-output-folder
    kind: output
    retry: after-change
    patterns:
      - '(?:(?:cannot|can.t) (?:create(?: fifo)?|touch)|failed to create symbolic link) (?:[\\"''‘’`]+(?<path>[^\s\\"''‘’`:]+)[^:]*|(?<path_2>[^\s:]+)): (?:No such file or directory|Directory nonexistent|nonexistent directory)'
      - '(?:^tee: |\bmkdir |cannot move .+ to \W)(?<path>[^\s\\"''‘’`:]+)[^:]*: No such file or directory'
      - '^(?:mkdir|touch): (?<path>[^\s:]+): No such file'
      - 'ENOENT: no such file or directory, mkdir \W(?<path>[^\s'']+)'
      - '(?:cannot|failed to|unable to|could not) (?:write to|create(?: temporary)? file) "(?<path>[^"]+)" ?: No such file or directory'
      - 'Cannot save file into a non-existent directory: \W(?<path>[^\s'']+)'
      - '(?:mkstemp|mkdir|change_dir#\d) "(?<path>[^"]+)" failed: No such file'
      - 'Unable to (?:synchronously )?create file \(unable to open file: name = \W(?<path>[^\s'']+).*errno = 2,'
    title: an output's folder is missing
    summary: &no-folder The job could not write {{short path}}, because a folder of that path does not exist where it ran.
    actions: &make-folder
      - Make the folder first, with `mkdir -p`. If it should be there already, check that it is mounted where the job runs.
    examples:
      matches:
        - input: "touch: cannot touch 'out/a.bam': No such file or directory"
          facts: { path: out/a.bam }
        - "sh: 1: cannot create out/a.txt: Directory nonexistent"
        - "tee: logs/a.log: No such file or directory"
        - |
          [E::hts_open_format] Failed to open file "out/a.vcf" : No such file or directory
          Error: cannot write to "out/a.vcf": No such file or directory
        - "mv: cannot move 'a' to 'out/a': No such file or directory"
        - "OSError: Cannot save file into a non-existent directory: 'out'"
        - 'rsync: [Receiver] change_dir#3 "/data/out/x" failed: No such file or directory (2)'
        - "mkdir: /data/out/s1: No such file or directory"
      misses:
        - "cp: cannot stat 'in/a.bam': No such file or directory"

  - code: linux/redirect-folder-missing
    kind: output
    priority: 50
    retry: after-change
    patterns: [': line \d+: (?<path>.+): No such file or directory$']
    analyser: redirectTarget
    title: an output's folder is missing
    summary: *no-folder
    actions: *make-folder
    examples:
      matches:
        - input: |
            Error in rule depth:
                jobid: 1
                log: a.log (check log file(s) for error details)
                shell:
                    (samtools depth a.bam > qc/depth/a.tsv) 2> a.log
                    (command exited with non-zero exit code)
            Logfile a.log:
            ====
            /usr/bin/bash: line 1: qc/depth/a.tsv: No such file or directory
            ====
          facts: { path: qc/depth/a.tsv }
      misses:
        - "/usr/bin/bash: line 1: in/a.tsv: No such file or directory"

  # The message is that of a missing input. Only the call that failed shows that the file was to be written.
  - code: linux/not-opened-for-writing
    kind: output
    priority: 60
    retry: after-change
    patterns:
      - 'FileNotFoundError: \[Errno 2\] No such file or directory: \W(?<path>[^\s'']+)'
      - 'FileNotFoundError: (?:The )?(?:directory|folder) \W(?<path>[^\s'']+)\W does not exist'
      - 'FileNotFoundException: (?<path>\S+) \(No such file or directory\)|NoSuchFileException: (?<path_2>\S+)$'
      - 'cannot open (?:compressed )?file \W(?<path>[^\s'']+).*No such file'
      - 'Error: .*open "(?<path>[^"]+)": No such file or directory'
    requires:
      - >-
        ^(?:with |[\w.]+ ?= ?)?(?:\w+\.)?open\((?:[^()]|\([^()]*\))*, ?(?:mode ?= ?)?["'][wax][bt+]*["'][^()]*\)(?: as \w+:|\.write\(.*)?$|", line \d+, in (?:save\w*|write\w*|dump|imsave|imwrite|export\w*|to_(?:csv|file\w*|json|parquet|pickle|excel|hdf|netcdf|zarr))$|^at \S*(?:FileOutputStream\.open|Files\.newOutputStream)|^Error in (?:gz|bz|xz)?file\(\w+, (?:ifelse\(append|mode\)|(?:open = )?"[wa])
    unless: [", in _execute_child$"]
    title: an output's folder is missing
    summary: *no-folder
    actions: *make-folder
    examples:
      matches:
        - |
          Traceback (most recent call last):
            File "count.py", line 3, in <module>
              with open(path, "w") as out:
          FileNotFoundError: [Errno 2] No such file or directory: 'out/a.tsv'
        - |
          Exception in thread "main" java.io.FileNotFoundException: out/a.tsv (No such file or directory)
            at java.base/java.io.FileOutputStream.open0(Native Method)
        - |
          Error in file(file, ifelse(append, "a", "w")) :
            cannot open the connection
          In addition: Warning message:
          In file(file, ifelse(append, "a", "w")) :
            cannot open file 'out/a.csv': No such file or directory
          Execution halted
      misses:
        - |
          Traceback (most recent call last):
            File "count.py", line 3, in <module>
              with open(source) as rows, open(path, "w") as out:
          FileNotFoundError: [Errno 2] No such file or directory: 'in/a.tsv'

  - code: linux/stale-mount
    kind: node-failure
    priority: 40
    retry: yes
    patterns:
      - '(?:(?<path>[^\s\\"''‘’`:,(]*[/.][^\s\\"''‘’`:,]+)[\\"''‘’`]*: )?(?<error>Stale (?:NFS )?file handle|Transport endpoint is not connected|Input/output error|Cannot send after (?:transport endpoint|socket) shutdown|Remote I/O error|Structure needs cleaning|Communication error on send|Link has been severed)'
      - '(?:\[Errno (?:5|107)\]|\bEIO:|\bENOTCONN:|(?:read|write) error:) (?<error>I/O error|Socket (?:is )?not connected)|(?<error_2>I/O error) \(os error 5\)'
    except:
      - 'shutdown\(|getpeername|^File input/output error:$'
    identity: [error]
    title: the file system failed
    summary: The file system failed under the job{{#if path}} at {{short path}}{{/if}} ({{error}}). A network or bucket mount that dropped gives this, and so does a failing disk.
    actions:
      - Run it again, on another machine if possible.
      - "Operator: if it recurs, read `dmesg` on that machine and mount the file system again."
    examples:
      matches:
        - input: "cat: /shared/ref.fa: Stale file handle"
          facts: { path: /shared/ref.fa }
        - "Error: EIO: i/o error, read"
        - "cp: error reading /mnt/a.bam: Remote I/O error"

  - code: linux/mount-failed
    kind: config
    retry: after-change
    patterns:
      - 'mount(?:\.\w+)?: (?<reason>.*(?:wrong fs type|access denied by server|unknown filesystem type|does not exist|No such device|No such file).*)'
    except:
      - "umount"
    scope: site
    title: a file system could not be mounted
    summary: "A file system could not be mounted: {{clip reason 220}}"
    actions:
      - Check the volume's source, type and mount point, and that the server exports it to this machine.
    examples:
      matches:
        - "mount.nfs: access denied by server while mounting 10.0.0.2:/share"
      misses:
        - "umount: /mnt/disks/x: mount point does not exist"

  - code: linux/too-many-files
    kind: config
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - "Too many open files|No file descriptors available|ENFILE: file table overflow"
    title: too many open files
    summary: The program reached the limit on open files.
    actions:
      - Raise the limit before the command (`ulimit -n "$(ulimit -Hn)"`), or make the tool open fewer files at once.
    examples:
      matches:
        - "OSError: [Errno 24] Too many open files: 'part-1021'"
        - "OSError: [Errno 24] No file descriptors available: 'part-1021'"

  - code: linux/too-many-processes
    kind: config
    retry: after-change
    patterns:
      - "fork: (?:retry: )?Resource temporarily unavailable|pthread_create.{0,40}(?:Resource temporarily unavailable|EAGAIN)|can't start new thread|unable to create (?:new )?native thread"
      - 'failed to spawn thread.*(?:WouldBlock|temporarily unavailable)|runtime: failed to create new OS thread|libgomp: Thread creation failed|\bspawn \S* ?EAGAIN'
      - "(?:^|: )(?:Failed to|Cannot|Can't|Could not|Unable to) fork[.!]?$"
    title: no more threads could be started
    summary: "The program could not start another thread or process: it reached the limit on their number, or had no memory left for one."
    actions:
      - Use fewer threads (also `OMP_NUM_THREADS` and `OPENBLAS_NUM_THREADS`), or raise `ulimit -u`.
    examples:
      matches:
        - "bash: fork: retry: Resource temporarily unavailable"
        - "libgomp: Thread creation failed: Resource temporarily unavailable"
        - "ERROR: Failed to fork"

  - code: linux/argument-list-too-long
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - "Argument list too long"
      - '\bspawn\w* (?:\S+ )?E2BIG'
    title: the command line is too long
    summary: A command was given more arguments than Linux allows.
    actions:
      - Pass the list in a file{{#if wdl}} (`write_lines()`){{/if}}, or through `xargs`.
    examples:
      matches:
        - "bash: /usr/bin/ls: Argument list too long"

  - code: linux/missing-library
    kind: image
    priority: 60
    confidence: certain
    retry: after-change
    patterns:
      - '(?<library>[\w.+-]+\.so[.\d]*): cannot open shared object file'
      - 'version [\\"''‘’`]*(?<library>(?:GLIBC|GLIBCXX|CXXABI|OPENSSL)_[\d.]+)[\\"''‘’`]* not found'
      - 'symbol lookup error: (?<library>[^\s\\"''‘’`:,]+): undefined symbol'
      - 'Error loading shared library (?<library>[^\s:]+): No such file|Error relocating (?<library_2>[^\s:]+): \S+ symbol not found'
      - 'ImportError: (?<library>\S+\.so[.\d]*): undefined symbol'
      - '\bLibrary not loaded: (?:\S*/)?(?<library>[\w.+-]+\.dylib)'
    except:
      - 'dso_loader|dlerror|LD_PRELOAD|\bW tensorflow'
    identity: [library]
    title: a shared library is missing
    summary: The program needs {{library}}, which is missing or of another version where the job runs.
    actions:
      - Install a matching {{library}} in the image or environment, or add its folder to `LD_LIBRARY_PATH`.
    examples:
      matches:
        - input: "samtools: error while loading shared libraries: libcrypto.so.1.0.0: cannot open shared object file: No such file or directory"
          facts: { library: libcrypto.so.1.0.0 }
        - "Error loading shared library libbz2.so.1: No such file or directory (needed by /usr/bin/samtools)"
        - "dyld[4242]: Library not loaded: @rpath/libtbb.dylib\n  Referenced from: /opt/env/bin/bowtie2-align-s\nexit code 134"
      misses:
        - "W tensorflow/dso_loader.cc:64] Could not load dynamic library 'libcudart.so.11.0'; dlerror: libcudart.so.11.0: cannot open shared object file: No such file or directory"

  - code: linux/illegal-instruction
    kind: command
    retry: after-change
    patterns:
      - 'Illegal instruction|CPU does not support x86-64-v\d'
    title: the program does not run on this CPU
    summary: The program used an instruction that this machine's CPU lacks, typically AVX2 or AVX-512.
    actions:
      - Choose a newer CPU through {{setting "machine"}}, or use a build made without `-march=native`.
    examples:
      matches:
        - "run.sh: line 3:  41 Illegal instruction     (core dumped) bwa-mem2 mem ref.fa"

  - code: linux/wrong-binary
    kind: command
    retry: after-change
    patterns:
      - '(?<program>[^\s\\"''‘’`:,]+): cannot execute binary file|Errno 8\] Exec format error(?:: [\\"''‘’`]*(?<program_2>[^\s\\"''‘’`:,]+))?'
      - 'fork/exec (?<program>[^\s:]+): exec format error|Exec format error \(os error 8\)|Cannot run program \W(?<program_2>[^\s"]+).*error=8,'
    title: a program is not built for this machine
    summary: '{{short (or program "A program")}} is not an executable for this machine: it is built for another CPU or system, or is a script with no `#!` line.'
    actions:
      - Compare `file {{or program "PROGRAM"}}` with `uname -m` where the job runs, and use the matching build. Start a binary directly, not as an argument of `bash`.
    examples:
      matches:
        - input: "bash: ./tool: cannot execute binary file: Exec format error"
          facts: { program: "./tool" }

  - code: linux/crash
    kind: command
    priority: 25
    retry: after-change
    patterns:
      - '(?<signal>Segmentation fault|Bus error|Floating point exception|Aborted) +(?:\(core dumped\)) *(?<program>[\w./-]+)?'
      - "(?<signal>Segmentation fault|double free or corruption|stack smashing detected|caught segfault)"
      - '(?<signal>(?:free|(?:m|re)alloc|munmap_chunk)\(\): (?:invalid|corrupted|double free|memory corruption|unaligned)[a-z ]*[a-z]|corrupted (?:size vs\. prev_size|double-linked list))'
      - '(?:terminated by|killed by|died with) (?<signal>signal (?:11|6|7|8))\b'
      - 'died with <Signals\.(?<signal>SIG(?:SEGV|BUS|FPE|TRAP))|\d (?<signal_2>Trace/breakpoint trap|Bus error|Floating point exception)\b'
      - '^Program received signal (?<signal>SIG(?:FPE|BUS))|exited on signal \d+ \((?<signal_2>Floating point exception|Bus error)\)'
      - 'exit codes of the workers are \{(?<signal>SIG(?:SEGV|ABRT|BUS))'
      - '(?:KILLED BY SIGNAL: \d+ \(|EXIT STRING: )(?<signal>Segmentation fault|Bus error|Floating point exception)'
    identity: [signal, program]
    title: the program crashed
    summary: "{{#if program}}`{{basename program}}`{{else}}The program{{/if}} crashed: {{signal}}."
    actions:
      - Check that its inputs are whole and of the format that it expects, and try a newer version of the tool.
      - Some tools crash like this when memory is short. {{raise "memory"}} to rule that out.
    examples:
      matches:
        - input: "run.sh: line 8:  77 Segmentation fault      (core dumped) plink2 --bfile x"
          facts: { program: plink2 }
        - Command terminated by signal 11
        - "subprocess.CalledProcessError: Command '['plink2']' died with <Signals.SIGSEGV: 11>."
        - "Program received signal SIGFPE: Floating-point exception - erroneous arithmetic operation."
        - "TerminatedWorkerError: A worker process was unexpectedly terminated. The exit codes of the workers are {SIGSEGV(-11)}"
        - "=   KILLED BY SIGNAL: 11 (Segmentation fault)"

  - code: linux/package-install
    kind: config
    retry: after-change
    patterns:
      - 'E: Unable to locate package (?<package>\S+)'
      - 'E: Package [\\"''‘’`]*(?<package>[^\s\\"''‘’`:,]+)[\\"''‘’`]* has no installation candidate'
      - '(?:Unable to find a match:|No match for argument:) (?<package>\S+)'
    identity: [package]
    title: a system package was not found
    summary: The package manager has no package {{package}} in the repositories that the machine knows.
    actions:
      - Update the package lists first (`apt-get update`), and check what {{package}} is called in this release of the distribution.
    examples:
      matches:
        - input: "E: Unable to locate package python-pip"
          facts: { package: python-pip }

  - code: linux/package-lock
    kind: service
    retry: yes
    patterns:
      - "Could not get lock /var/lib/(?:dpkg|apt)|Unable to acquire the dpkg frontend lock"
    except:
      - "Waiting for cache lock"
    title: the package manager was busy
    summary: "`apt` could not run because another process held its lock, as automatic updates do just after a machine boots."
    actions:
      - "Make it wait: `apt-get -o DPkg::Lock::Timeout=300 install …`."
    examples:
      matches:
        - "E: Could not get lock /var/lib/dpkg/lock-frontend. It is held by process 1422 (apt-get)"

  - code: linux/harmless
    role: noise
    patterns:
      - 'cannot set terminal process group|no job control in this shell|setlocale: LC_\w+: cannot change locale|tput: No value for \$TERM|debconf: unable to initialize frontend|mesg: ttyname failed|no version information available \(required by'
      - '^Fontconfig (?:warning: |error: No writable cache)|id: cannot find name for (?:user|group) ID|^/usr/local/env-execute: line \d+: /usr/local/env-activate\.sh: No such'
      - "^stty: .*Inappropriate ioctl"
      - "Failed to create bus connection|^(?:QStandardPaths|error): XDG_RUNTIME_DIR (?:is )?not set"
    examples:
      matches:
        - "bash: cannot set terminal process group (-1): Inappropriate ioctl for device"
        - "debconf: unable to initialize frontend: Dialog"
        - "Fontconfig error: No writable cache directories"

  - code: linux/file-operation
    kind: command
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '^(?<error>.*(?:: |\] |\()(?:File exists|Is a directory|illegal operation on a directory|Not a directory|Directory not empty|(?:Invalid )?cross-device link(?: not permitted)?|Text file (?:is )?busy|(?:File ?)?name too long|Too many (?:levels of symbolic links|symbolic links encountered|links)|Symbolic link loop|(?:Device or )?resource busy(?: or locked)?)(?:$|[:,)"].*| \(.*))'
      - "^(?<error>(?:cp|mv|ln): .*(?:are the same file|are identical|omitting directory .*|will not overwrite just-created .*|cannot overwrite .*))"
    title: a file operation failed
    summary: "A file operation failed: {{clip error 250}}"
    actions:
      - Look at what is at that path when the command runs. Two inputs of the same name, or an earlier attempt, often put it there.
    examples:
      matches:
        - input: "ln: failed to create symbolic link 'ref.fa': File exists"
          says: ["ref.fa"]
        - "cat: /data/x: Is a directory"
        - "mv: 'a.txt' and 'a.txt' are the same file"
        - "IsADirectoryError: [Errno 21] Is a directory: 'results'"
        - "Error: ENOTEMPTY: directory not empty, rmdir 'out'"
        - "Error: Not a directory (os error 20)"
        - 'Exception in thread "main" java.nio.file.FileSystemException: out/a: Not a directory'
      misses:
        - "Error: the file exists but holds no header"

  - code: linux/directory-for-file
    kind: input
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - 'FileNotFoundException: (?<path>\S+) \(Is a directory\)'
    title: a folder was given for a file
    summary: The program opened {{short path}} as a file, but it is a folder.
    actions:
      - Give the path of a file in it. An empty variable at the end of a path leaves only the folder.
    examples:
      matches:
        - "java.io.FileNotFoundException: results (Is a directory)"
      misses:
        - "java.io.FileNotFoundException: results (No such file or directory)"

  - code: linux/not-supported-by-mount
    kind: config
    priority: 40
    confidence: possible
    retry: after-change
    patterns:
      - '(?:chmod|chown|cp|mv|ln|touch|mkfifo): (?<error>(?:changing \w+ of|preserving \w+ for|setting times of|failed to (?:create \w+ link|preserve)|cannot create (?:\w+ link|fifo)).*(?:Operation not (?:permitted|supported)|Function not implemented))'
      - '(?<error>\[Errno (?:38|95)\] (?:Function not implemented|(?:Operation )?not supported).*|(?:Function not implemented|Operation not supported) \(os error \d+\)|(?:ENOSYS|ENOTSUP): .*)'
      - '(?<error>/[^\s:]+\W?(?:: | \()(?:Function not implemented|Operation not supported)\)?)$'
    title: the file system does not allow it
    summary: "The file system refused an operation, as mounted buckets and shares do for links, owners and modes: {{clip error 190}}"
    actions:
      - Work on a local disk and copy the results to the mount, without preserving attributes.
    examples:
      matches:
        - "ln: failed to create symbolic link 'x': Operation not supported"
        - "OSError: [Errno 95] Operation not supported: 'a.bam' -> 'b.bam'"
        - "Error: symlink a.bam /mnt/bucket/a.bam: operation not supported"

  - code: linux/no-locks
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - 'No locks available|\bENOLCK\b|(?:unable to lock file|flock|lockf).*(?:errno = (?:38|524)|Function not implemented)'
    scope: site
    title: the file system gives no locks
    summary: The program could not lock a file, because the file system gives no locks, as some network mounts do not.
    actions:
      - Keep that file on a local disk. For HDF5, set `HDF5_USE_FILE_LOCKING=FALSE`.
      - "Operator: mount the file system with locking (`flock` on Lustre, a running lock service on NFS)."
    examples:
      matches:
        - "OSError: [Errno 37] No locks available"
      misses:
        - "OSError: unable to lock file, errno = 11"

  - code: linux/cannot-seek
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - '(?:: |\] |\()(?:Illegal|Invalid) seek(?:$|[:,)"]| \()|UnsupportedOperation: (?:underlying stream|File or stream) is not seekable'
    title: a pipe was given for a file
    summary: The program needs to move about in a file, and was given a pipe or another stream.
    actions:
      - Write the data to a file first, and pass that in place of `-`, `/dev/stdin` or `<(…)`.
    examples:
      matches:
        - "OSError: [Errno 29] Illegal seek"
      misses:
        - "Error: invalid seek position 12"

  # Low, since the reader's own error, where it printed any, is the cause.
  - code: linux/broken-pipe
    kind: command
    priority: 20
    confidence: possible
    retry: after-change
    patterns:
      - 'BrokenPipeError: \[Errno 32\].*|(?:write error|standard output(?:\W| failed)?|stdout): Broken pipe|Broken pipe \(os error 32\)|\bwrite EPIPE|ignoring SIGPIPE signal'
    unless:
      - '\b(?:socket|ssl|client)\.py"'
    title: a pipe was closed early
    summary: A program wrote to a pipe whose reader had already ended.
    actions:
      - With `set -o pipefail`, `… | head` and `… | grep -q` fail like this. Let the reader take all its input (`sed -n 1,10p` for `head`), or turn `pipefail` off for that line.
    examples:
      matches:
        - "BrokenPipeError: [Errno 32] Broken pipe"
        - "sort: write failed: 'standard output': Broken pipe"
        - "samtools view: writing to standard output failed: Broken pipe\nsamtools view: error closing standard output: -1"
      misses:
        - "java.net.SocketException: Broken pipe (Write failed)"

  - code: linux/no-fuse
    kind: config
    retry: after-change
    patterns:
      - "fuse:? device not found|failed to open /dev/fuse|/dev/fuse: (?:No such|Operation not permitted|Permission denied)"
    scope: site
    title: FUSE is not available
    summary: A FUSE file system could not be mounted, because `/dev/fuse` is missing or closed where the job runs.
    actions:
      - Let the platform mount the bucket as a volume, or give the container the device (`--device /dev/fuse --cap-add SYS_ADMIN`).
    examples:
      matches:
        - "fuse: device not found, try 'modprobe fuse' first"
        - "fusermount: failed to open /dev/fuse: Operation not permitted"
