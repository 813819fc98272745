# What works in a login shell and fails in a batch job or a container.
lines: final
rules:
  - code: environment/no-display
    kind: config
    retry: after-change
    patterns:
      - 'no display name and no \$DISPLAY|(?:could ?n.?o?t|cannot|can.t|unable to) (?:connect|open connection) to (?:X11 )?(?:display|X server|(?:X11 )?window server)|(?:cannot|can.t|unable to) open (?:X )?display'
      - 'No X11 DISPLAY variable was set|java\.awt\.HeadlessException|unable to start device X11'
    title: the program wants a display
    summary: The program tried to draw on a screen, and a batch job has none.
    actions:
      - Have it draw into a file, with `MPLBACKEND=Agg` for Matplotlib, `QT_QPA_PLATFORM=offscreen` for Qt or `options(bitmapType = "cairo")` for R, or run it under `xvfb-run`.
      - Some programs, such as FastQC, open a window only when they are given no input.
    examples:
      matches:
        - "_tkinter.TclError: no display name and no $DISPLAY environment variable"
        - "qt.qpa.xcb: could not connect to display\nAborted (core dumped)"
      misses:
        - "Error: could not connect to server"

  - code: environment/no-keyboard
    kind: command
    retry: after-change
    patterns: ["EOFError: EOF when reading a line"]
    title: the program found its standard input empty
    summary: The program read a line from its standard input and got none. If it asked a question, nobody answers in a batch job.
    actions:
      - Give the answer as an option, such as `--yes`, or pipe it in. If it reads a pipe, see why the program before it wrote nothing.
    examples:
      matches:
        - "Overwrite? [y/N] EOFError: EOF when reading a line"
      misses:
        - "gzip: a.gz: No such file or directory\nTraceback (most recent call last):\n  File \"a.py\", line 3, in <module>\nEOFError: EOF when reading a line"

  - code: environment/no-model-hub
    kind: network
    patterns:
      - 'couldn.t connect to \W(?<url>https://huggingface\.co)'
    title: the model hub could not be reached
    summary: What the program wants from {{url}} is not in its cache, and it could not or may not connect. Compute nodes often have no route to the internet.
    actions:
      - Download the model beforehand into the `HF_HOME` that the job uses. If it is a folder of yours, check its path.
    examples:
      matches:
        - "OSError: We couldn't connect to 'https://huggingface.co' to load this file, couldn't find it in the cached files"

  - code: environment/no-fonts
    kind: image
    retry: after-change
    patterns:
      - "Fontconfig head is null|java\\.lang\\.NullPointerException"
    requires: ['^at \S*sun\.awt\.FontConfiguration\.']
    title: Java found no fonts
    summary: The program draws a picture, and Java found no fonts where the job runs.
    actions:
      - Install `fontconfig` and a font, such as `fonts-dejavu-core`, in the image.
    examples:
      matches:
        - "Exception in thread \"main\" java.lang.NullPointerException\n\tat sun.awt.FontConfiguration.getVersion(FontConfiguration.java:1264)"
      misses:
        - "Exception in thread \"main\" java.lang.NullPointerException\n\tat a.B.main(B.java:1)"

  - code: environment/no-cache-folder
    kind: config
    retry: after-change
    patterns:
      - "cannot cache function .*: no locator available"
    title: Numba has nowhere to keep its cache
    summary: Numba could write its cache neither beside the package nor in the home folder, as happens in a read-only container.
    actions:
      - Set `NUMBA_CACHE_DIR` to a folder that the job may write to, such as `$PWD/numba`.
    examples:
      matches:
        - "RuntimeError: cannot cache function 'rdist': no locator available for file '/opt/lib/umap/layouts.py'"

  - code: environment/no-temporary-folder
    kind: config
    retry: after-change
    patterns:
      - "cannot create .R_TempDir|creating temporary file for '-e' failed|No usable temporary directory found"
    scope: site
    title: there is no folder for temporary files
    summary: The program could not make a temporary file. `$TMPDIR` and `/tmp` are missing, full or read-only where the job runs.
    actions:
      - Set `TMPDIR` to a folder that the job may write to. In a container, mount that folder too.
    examples:
      matches:
        - "Fatal error: cannot create 'R_TempDir'"
        - "FileNotFoundError: [Errno 2] No usable temporary directory found in ['/tmp', '/var/tmp']"

  - code: environment/temporary-path-too-long
    kind: config
    retry: after-change
    patterns:
      - "AF_UNIX path (?:too long|length cannot exceed)"
    title: the temporary folder's path is too long
    summary: The program makes a socket in `$TMPDIR`, whose path is too long for one. Linux allows 107 characters, and an engine's work directory often has more.
    actions:
      - Start the command with `export TMPDIR=/tmp`, or with another short path.
    examples:
      matches:
        - "OSError: AF_UNIX path too long"

  - code: environment/unknown-user
    kind: config
    retry: after-change
    patterns:
      - 'getpwuid\(\): uid not found: (?<user>\d+)|No user exists for uid (?<user_2>\d+)'
      - '\buser: unknown userid (?<user>\d+)'
    title: the container does not know the job's user
    summary: The job runs as user {{user}}, who is not in `/etc/passwd` in its container or on its node, and the program asked for that user's name.
    actions:
      - Set `USER` and `HOME` in the job's environment, or mount the host's `/etc/passwd` read-only.
    examples:
      matches:
        - input: "KeyError: 'getpwuid(): uid not found: 1234'"
          facts: { user: "1234" }
        - "FATAL:   Couldn't determine user account information: user: unknown userid 606"

  - code: environment/ascii-locale
    kind: config
    retry: after-change
    patterns:
      - "UnicodeEncodeError: .ascii. codec can.t encode|Python(?: 3)? was configured to use ASCII as encoding"
    # The program asked for ASCII itself, as Python 2 does without being told.
    unless: ['\.encode\(|/python2\.|character u\x27']
    title: the locale allows only ASCII
    summary: Python had text to write that is not ASCII, and the job's locale allows nothing else.
    actions:
      - Set `LC_ALL=C.UTF-8` in the job's environment.
    examples:
      matches:
        - "UnicodeEncodeError: 'ascii' codec can't encode character '\\xb5' in position 3: ordinal not in range(128)"
      misses:
        - "UnicodeEncodeError: 'ascii' codec can't encode character u'\\xb5' in position 3"

  - code: environment/foreign-libraries
    kind: config
    # Above the missing module or symbol that it shows as.
    priority: 65
    retry: after-change
    patterns:
      - '(?<error>loadable library and perl binaries are mismatched|Perl lib version \S+ doesn.t match executable|undefined symbol: P(?:erl|L)_\w+)'
      - "(?<error>No module named .encodings.)$"
    title: the interpreter loaded another installation's libraries
    summary: "The interpreter was pointed to libraries that are not its own ({{error}}). A job inherits such settings from the shell that submits it."
    actions:
      - Unset `PERL5LIB`, `PYTHONHOME` and `PYTHONPATH` in the job. With Apptainer, pass `--cleanenv --no-home`.
    examples:
      matches:
        - "perl: symbol lookup error: /home/lab/perl5/auto/Cwd/Cwd.so: undefined symbol: Perl_xs_handshake"
        - "Fatal Python error: init_fs_encoding: failed to get the Python codec\nModuleNotFoundError: No module named 'encodings'"

  - code: environment/activation-under-nounset
    kind: command
    priority: 55
    confidence: certain
    retry: after-change
    patterns:
      - '/conda/(?:de)?activate\.d/(?<script>[^\s:]+): line \d+: (?<variable>[^\s:]+): unbound variable'
    title: a conda package's activation fails under set -u
    summary: "{{script}}, which conda runs as it switches environments, reads the unset variable {{variable}}, and `set -u` stopped the job there."
    actions:
      - Put `set +u` before `conda activate`, and `set -u` after it.
    examples:
      matches:
        - input: "/env/etc/conda/activate.d/activate-binutils_linux-64.sh: line 67: ADDR2LINE: unbound variable"
          facts: { variable: ADDR2LINE }

  - code: environment/owner-not-kept
    kind: command
    retry: after-change
    patterns:
      - "^tar: .*: Cannot change ownership to uid"
    title: tar could not keep the files' owners
    summary: As root, tar gives the files that it unpacks their old owners, which this container or file system does not allow.
    actions:
      - Add `--no-same-owner` to the `tar` command.
    examples:
      matches:
        - "tar: ref/a.fa: Cannot change ownership to uid 1000, gid 1000: Invalid argument"

  - code: environment/file-locked
    kind: config
    retry: unknown
    patterns:
      - 'unable to lock file, errno = 11\b'
    title: an HDF5 file is locked
    summary: HDF5 could not lock a file. Another process has it open for writing, or the network file system does not release its locks.
    actions:
      - See that no other job writes the file. If all of them only read it, set `HDF5_USE_FILE_LOCKING=FALSE`.
    examples:
      matches:
        - "BlockingIOError: [Errno 11] Unable to open file (unable to lock file, errno = 11, error message = 'Resource temporarily unavailable')"
