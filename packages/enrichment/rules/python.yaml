lines: final
rules:
  - code: python/exception
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - '(?:^|[\s:\]"])(?<exception>(?:Value|Key|Type|Index|Attribute|Name|Runtime|Assertion|ZeroDivision|NotImplemented|Overflow|Recursion|UnboundLocal|Unicode\w*|Lookup|Syntax|Indentation|EOF|OS|IO|IsADirectory|NotADirectory|FileExists|Import)Error)(?:: (?<message>.+)|$)'
      - '^(?<exception>(?:[a-z_]\w*\.)*_?[a-z0-9]*Error|Exception)(?:: (?<message>.+))'
      - '^(?<exception>(?:[a-z_]\w*\.)+(?:errors?|exceptions)\.\w+): (?<message>.+)'
    except:
      - '^(?:Error|ERROR):|PHP Fatal error|^(?:java|javax|com|org|scala|System|Microsoft|google|googleapiclient|botocore|azure|apitools|airflow|snakemake|grpc|cromwell|nextflow|software|docker|kubernetes|dsub|metaflow|toil|tes)\.|^(?:Workflow|Cannot\w+|Docker\w+|Resource\w+|Cgroup|Client|Http|Internal|Server|User)Error|^(?:except|raise) |Dataflow pipeline failed|(?:Batch|Dataflow) job .*(?:failed|state)|CalledProcessError'
      - '(?:Error|Exception): (?:the )?(?:[\w-]+ ){0,3}(?:job|task|workflow|pipeline|batch)s? (?:\S+ )?(?:has |have )?failed(?: with (?:status|state):? \w+)?\.?$'
      - '(?:Error|Exception): (?:[\w-]+ ){0,4}(?:job|task|workflow|pipeline)s? (?:\S+ )?(?:finished|ended|completed|terminated) (?:with|in) (?:status|state)'
      - '^(?:\w+\.)*TimeoutError|^Exception: Timed? ?out\b'
      - '^(?:UnboundLocal|Syntax|Indentation|Tab|Recursion)Error: |^NameError: .*\b(?:name|variable) \W'
    captures:
      - 'File "(?<file>[^"]+)", line (?<line>\d+)'
    analyser: ownFrame
    identity: [exception]
    title: "{{#if file}}Python{{else}}the program{{/if}} raised {{exception}}"
    summary: "The program stopped with {{exception}}{{#if message}}: {{clip message 220}}{{else}}.{{/if}}"
    actions:
      - "{{#if ownFile}}Look at line {{ownLine}} of {{short ownFile}}, your last line in the traceback, and at the values that it passes on.{{else if inLibrary}}The traceback ends in installed code, at line {{line}} of {{short file}}. Check that the inputs are whole and of the form that the program expects, and try its latest release.{{else if file}}Look at line {{line}} of {{short file}}, where the traceback ends, and at the values that reach it.{{else}}Find the last frame of your own code in the traceback, and check the values that reach it.{{/if}}"
    examples:
      matches:
        - input: |
            Traceback (most recent call last):
              File "count.py", line 3, in <module>
            KeyError: 'sample'
          facts: { exception: KeyError, file: count.py }
        - input: |
            Traceback (most recent call last):
              File "train.py", line 14, in <module>
                loss(y, labels)
              File "lib.pyx", line 2972, in lib.map_infer
              File "/opt/env/lib/python3.11/site-packages/torch/nn/functional.py", line 3026, in cross_entropy
                return run(input, target)
            IndexError: Target 2 is out of bounds.
          facts: { ownFile: train.py, ownLine: "14" }
        - "pandas.errors.MergeError: Merge keys are ambiguous"
        - "psycopg2.errors.DeadlockDetected: deadlock detected"
      misses:
        - "Error: something went wrong"
        - "JOB_MESSAGE_ERROR: something went wrong"
        - "RuntimeError: Dataflow pipeline failed. State: FAILED"
        - "RuntimeError: Task abc failed"
        - "JobError: Two tasks ended in state FAILED"
        - "asyncio.exceptions.TimeoutError: no answer"

  - code: python/program-fault
    kind: command
    priority: 25
    retry: after-change
    patterns:
      - '^(?:\S*[\d\]]\S* )?(?<exception>(?:UnboundLocal|Syntax|Indentation|Tab|Type|Attribute|Recursion)Error): (?<message>.+)'
      - '^(?:\S*[\d\]]\S* )?(?<exception>NameError): (?<message>.*\b(?:name|variable) \W.+)'
    captures:
      - 'File "(?<file>[^"]+)", line (?<line>\d+)'
    analyser: ownFrame
    # A reader that fails often returns None.
    except: ["'NoneType' object"]
    unless:
      - '^at .*:\d+:\d+\)?$'
    identity: [exception]
    title: "Python raised {{exception}}"
    summary: "The program stopped with {{exception}}: {{clip message 220}}"
    actions:
      - "{{#if inLibrary}}The traceback ends in installed code, at line {{line}} of {{short file}}. Try the program's latest release{{else}}Correct the program{{#if ownFile}} at line {{ownLine}} of {{short ownFile}}, your last line in the traceback{{else if file}} at line {{line}} of {{short file}}, where the traceback ends{{/if}}{{/if}}, or run it with the versions of Python and its packages that it was written for."
    examples:
      matches:
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\nNameError: name 'pd' is not defined"
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\nAttributeError: 'list' object has no attribute 'group'"
        - input: "Traceback (most recent call last):\n  File \"/env/bin/qc\", line 8, in <module>\n  File \"/env/lib/python3.11/site-packages/qc/run.py\", line 40, in main\nAttributeError: 'Read' object has no attribute 'end'"
          says: [installed code]
      misses:
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\nIndexError: list index out of range"
        - "TypeError: Cannot read properties of null (reading 'x')\n    at [eval]:1:6"

  - code: python/bad-value
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - 'ValueError: (?<error>could not convert string .+|invalid literal for int\(\).+|time data .+ does ?n.t match format.+|Invalid isoformat string.+|cannot convert float (?:NaN|infinity) to integer|Unable to parse string .+|Integer column has NA values.+)'
      - "(?:DateParse|IntCastingNaN)Error: (?<error>.+)|OutOfBoundsDatetime: (?<error_2>.+)"
    title: a value cannot be converted
    summary: "A value in the data is not of the type that the program expects: {{clip error 220}}"
    actions:
      - "Find that value in the input. A header read as data, an empty field, `NA` and the wrong separator are the usual reasons."
    examples:
      matches:
        - "ValueError: could not convert string to float: 'NA'"
        - "ValueError: invalid literal for int() with base 10: 'start'"
        - "ValueError: could not convert string 'x' to float64 at row 0, column 2."
        - "ValueError: time data 'x' does not match format '%Y'"
      misses:
        - "ValueError: k must be odd"

  - code: python/not-json-compliant
    kind: input
    retry: after-change
    patterns:
      - "Out of range float values are not JSON compliant"
    title: a value cannot be written as JSON
    summary: "The data holds NaN or an infinite number, which is not JSON compliant."
    actions:
      - "Replace such values, with `None` for example, before the rows are written."
    examples:
      matches:
        - "ValueError: Out of range float values are not JSON compliant"
      misses:
        - "TypeError: Object of type set is not JSON serializable"

  - code: python/not-text
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - 'UnicodeDecodeError: \W(?<encoding>[\w-]+)\W codec can.t decode (?:byte (?<byte>0x\w+) in position (?<position>\d+))?'
    title: "an input is not {{encoding}} text"
    summary: "An input that was read as {{encoding}} text is not{{#if byte}}: it has the byte {{byte}} at position {{position}}{{/if}}."
    actions:
      - '{{#if (eq byte "0x8b")}}That is how a gzip file starts: open it with `gzip.open`, or decompress it first.{{else}}See what it is with `file`, and give `open` that `encoding`, or convert it with `iconv`.{{/if}}'
    examples:
      matches:
        - "UnicodeDecodeError: 'utf-8' codec can't decode byte 0x8b in position 1: invalid start byte"
      misses:
        - "UnicodeEncodeError: 'ascii' codec can't encode character '\\xe9' in position 3"

  - code: python/unreadable-file
    kind: input
    priority: 35
    retry: after-change
    patterns:
      - '^(?:_pickle\.UnpicklingError|_?csv\.Error|tarfile\.ReadError|_?lzma\.LZMAError|zlib\.error|gzip\.BadGzipFile|xml\.etree\.ElementTree\.ParseError|xml\.parsers\.expat\.ExpatError): '
      - "^EOFError: (?:Ran out of input|No data left in file)|DatabaseError: (?:file is not a database|database disk image is malformed)|ValueError: (?:This file contains|Cannot load file containing) pickled"
    except:
      - "Weights only load failed|field larger than field limit"
    title: an input cannot be read
    summary: "An input is empty, damaged or not of the format that it was read as: {{clip said 220}}"
    actions:
      - "See what the file really is (`ls -l`, `file`), and fetch or make it again."
    examples:
      matches:
        - "_pickle.UnpicklingError: invalid load key, '<'."
        - "EOFError: Ran out of input"
        - "sqlite3.DatabaseError: file is not a database"
      misses:
        - "EOFError: EOF when reading a line"

  - code: python/program-not-found
    kind: command
    retry: after-change
    patterns:
      - '\[Errno 2\] No such file or directory: \W(?<command>[\w.+-]+|\S*/s?bin/[\w.+-]+)\x27'
    requires:
      - 'subprocess\.py", line \d+, in (?:_execute_child|__init__)|^FileNotFoundError: .*directory: \x27[\w+-]+\x27: \x27'
    identity: [command]
    title: "{{basename command}} was not found"
    summary: "Python tried to run `{{short command}}`, which is not installed where the job runs, or not on its `PATH`."
    actions:
      - "Install {{basename command}} there, or call it by its full path."
    examples:
      matches:
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\n  File \"/usr/lib/python3.11/subprocess.py\", line 1901, in _execute_child\nFileNotFoundError: [Errno 2] No such file or directory: 'bwa'"
        - "FileNotFoundError: [Errno 2] No such file or directory: 'bwa': 'bwa'"
      misses:
        - "Traceback (most recent call last):\n  File \"count.py\", line 3, in <module>\nFileNotFoundError: [Errno 2] No such file or directory: 'samples'"

  - code: python/command-not-split
    kind: command
    priority: 55
    retry: after-change
    patterns:
      - '\[Errno 2\] No such file or directory: \x27(?<command>[\w./+-]+ (?:\S+ )?--?\w[^\x27]*)'
    requires: ['subprocess\.py", line \d+, in _execute_child']
    title: a whole command was taken for a program's name
    summary: "Python looked for a program called `{{clip command 150}}`, arguments and all."
    actions:
      - Give `subprocess` a list of words, as `shlex.split` makes, or pass `shell=True`.
    examples:
      matches:
        - "Traceback (most recent call last):\n  File \"/usr/lib/python3.11/subprocess.py\", line 1901, in _execute_child\nFileNotFoundError: [Errno 2] No such file or directory: 'samtools view -c a.bam'"

  - code: python/url-as-path
    kind: input
    retry: after-change
    patterns:
      - '\[Errno 2\] No such file or directory: \x27(?<url>(?:gs|s3|az|https?)://[^\x27]+)'
    title: an address was opened as a file
    summary: Python found no {{short url}}. `open()` and most libraries take such an address for a path on the local disk.
    actions:
      - "{{#if wdl}}Declare it as a `File` input, not a `String`, so that it is copied to the machine{{else}}Copy it to the job first, or open it with `fsspec`{{/if}}. Check too that it exists."
    examples:
      matches:
        - "FileNotFoundError: [Errno 2] No such file or directory: 'gs://lab/samples.tsv'"

  - code: python/subprocess-failed
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - 'Command [\\"''‘’`]*\[?[\\"''‘’`]*(?<program>[\w./-]+).*returned non-zero exit status (?<code>\d+)'
    except:
      # Snakemake's own way to run a rule's command.
      - "Command ' ?set -euo pipefail;"
    identity: [program, code]
    title: "{{basename program}} failed"
    summary: Python ran `{{short program}}`, which exited with code {{code}}.{{#if said}} Its last error was {{clip said 170}}{{/if}}
    actions:
      - "{{#if said}}Correct what the message names, and try the command on the same input outside the job.{{else}}Make the script print the standard error of {{basename program}}, which `capture_output` hides, and pass that to `causedby explain`.{{/if}}"
    examples:
      matches:
        - input: "subprocess.CalledProcessError: Command '['bcftools', 'view']' returned non-zero exit status 255."
          facts: { program: bcftools }
      misses:
        - "Command 'set -euo pipefail;  sort a.bed' returned non-zero exit status 2."

  - code: python/module-not-found
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - '(?:ModuleNotFoundError|ImportError|python[\d.]*): No module named [\\"''‘’`]*(?<module>[\w.]+)'
      - 'ImportError: (?:Missing optional dependency|Unable to find a usable engine; tried using:) \W(?<module>[\w.-]+)'
      - 'DistributionNotFound: The \W(?<module>[\w.-]+)|PackageNotFoundError: (?:No package metadata was found for )?(?<module_2>[\w.-]+)$'
    analyser: missingModule
    identity: [module]
    title: the Python module {{module}} is missing
    summary: "Python could not import {{module}}: {{#if installed}}{{installed}} is there, but this version or installation of it has no such module{{else if retired}}newer versions of Python no longer come with it{{else if builtIn}}this Python was built without it{{else}}it is not installed where the job runs{{/if}}."
    actions:
      - '{{#if installed}}Install the version of {{installed}} that the program, or the file that it loads, was made with. If it is your own code, another {{installed}} may come first on `PYTHONPATH`.{{else if retired}}Update the package that imports it, or use an older Python. `setuptools` brings a `distutils`.{{else if builtIn}}Use a Python from conda or from the system''s packages.{{else if (eq job.platform "dataflow")}}Ship {{module}} to the workers: `--requirements_file` for a published package, `--setup_file` for your own code, or a custom `--sdk_container_image`.{{else}}Install the package that provides {{module}} in the job''s image or environment; if it is your own code, ship it and add it to `PYTHONPATH`.{{/if}}'
    examples:
      matches:
        - input: "ModuleNotFoundError: No module named 'pysam'"
          facts: { module: pysam }
        - "pkg_resources.DistributionNotFound: The 'spectra>=0.0.10' distribution was not found"
        - input: "ModuleNotFoundError: No module named 'sklearn.cross_validation'"
          says: [sklearn is there]
        - input: "ModuleNotFoundError: No module named 'imp'"
          says: [no longer]
        - input: "WARNING: no fused kernels (No module named 'apex.amp')\nModuleNotFoundError: No module named 'google.cloud'"
          says: [it is not installed]
      misses:
        - "WARNING: plotting is off (ImportError: No module named matplotlib)"

  - code: python/version-mismatch
    kind: command
    retry: after-change
    patterns:
      - "ImportError: (?<error>cannot import name .*)"
      - '(?<error>numpy\.(?:dtype|ndarray) size changed.*|numpy\.core\.multiarray failed to import|Descriptors can ?not be created directly)'
      - 'AttributeError: (?<error>module \W(?:numpy|pandas)\W has no attribute \S+|`np\.\w+` was removed in the NumPy .*)'
    identity: [error]
    title: Python packages do not fit together
    summary: "An import failed, as it does when packages' versions do not fit together: {{clip error 200}}"
    actions:
      - Pin the versions that work on your machine (`pip freeze`) in the job's environment; `pip check` lists the conflicts.
    examples:
      matches:
        - "ImportError: cannot import name 'soft_unicode' from 'markupsafe'"
        - "AttributeError: module 'numpy' has no attribute 'float'."

  - code: python/out-of-memory
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - '(?:^|[\s.]|Array)MemoryError(?:: Unable to allocate (?<size>[\d.]+ (?:(?<vast>[TPE]iB)|\w+))|:|$)'
    title: Python ran out of memory
    summary: Python ran out of memory{{#if size}} when it asked for {{size}} more{{/if}}{{#if job.request.memoryGb}}; the job asked for {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - '{{#if vast}}Few machines have that much. Look for a matrix that is made dense, or a join that multiplies rows.{{else}}{{raise "memory"}}.{{/if}}'
      - Or read the data in chunks.
    examples:
      matches:
        - input: "numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array with shape (100000, 100000)"
          facts: { size: "74.5 GiB" }
        - MemoryError
        - input: "MemoryError: Unable to allocate 7.28 TiB for an array with shape (1000000, 1000000)"
          facts: { vast: TiB }
      misses:
        - "except MemoryError:"

  - code: python/bad-arguments
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - '(?<program>^[\w.-]+ [a-z][\w-]*|[\w.-]+): error: (?<error>(?:the following arguments are required|unrecognized arguments|argument [-\w/]+):.*)'
    except:
      - "^s(?:batch|run|alloc):"
    identity: [program]
    title: "{{program}} refused its arguments"
    summary: "{{program}} refused its command line: {{clip error 220}}"
    actions:
      - Correct the arguments in the job's command; `{{program}} --help` lists them. An empty variable can make one vanish.
    examples:
      matches:
        - input: "train.py: error: the following arguments are required: --input"
          facts: { program: train.py }
        - input: "qc report: error: the following arguments are required: genome"
          says: [qc report refused]

  # Below network faults: pip says the same when it cannot reach its index.
  - code: python/package-not-found
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - '(?:No matching distribution found for|Could not find a version that satisfies the requirement) (?<package>[^\s"\\]+)'
    identity: [package]
    title: pip found no {{package}}
    summary: pip found no release of {{package}} for this Python and platform.
    actions:
      - "Check the name and version of {{package}}, and that it supports the job's version of Python: `pip index versions NAME`."
    examples:
      matches:
        - input: "ERROR: No matching distribution found for pandas==9.1"
          facts: { package: "pandas==9.1" }

  - code: python/index-unreachable
    kind: network
    patterns:
      - '(?:No matching distribution found for|Could not find a version that satisfies the requirement) (?<package>[^\s"\\]+)'
    requires:
      - 'Retry\(total=0,.* after connection broken by'
    captures:
      - 'Looking in indexes: (?<index>[^\s,]+)'
    title: pip could not reach its index
    summary: "pip could not reach its package index{{#if index}} at {{short index}}{{/if}}, and so found no {{package}}."
    actions:
      - "Install the packages in the image, or give the job a route to the index or a mirror (`--index-url`, `https_proxy`). Compute nodes often have no access to the internet."
    examples:
      matches:
        - "WARNING: Retrying (Retry(total=0, connect=None, read=None, redirect=None, status=None)) after connection broken by 'NewConnectionError('<HTTPSConnection>: Failed to establish a new connection: [Errno 111] Connection refused')': /simple/pysam/\nERROR: No matching distribution found for pysam"
      misses:
        - "ERROR: No matching distribution found for pysam==99"

  - code: python/package-build-failed
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - '(?:Failed building wheel for|Could not build wheels for) (?<package>[\w.-]+)'
      - "metadata-generation-failed"
    unless:
      - "Successfully installed"
    captures:
      - '^(?<reason>ModuleNotFoundError: .+|\S+ fatal error: .+|error: command \S+ failed: No such file.*)'
    identity: [package]
    title: pip could not build {{or package "a package"}}
    summary: 'pip could not build {{or package "a package"}} from source{{#if reason}}: {{clip reason 200}}{{else}}.{{/if}}'
    actions:
      - Choose a version that has a wheel for the job's Python, or install a compiler and the headers that it needs in the image.
    examples:
      matches:
        - input: "ERROR: Failed building wheel for pysam"
          facts: { package: pysam }

  - code: python/dependency-conflict
    kind: config
    retry: after-change
    patterns:
      - "Cannot install (?<packages>.+) because these package versions have conflicting dependencies"
      - "ResolutionImpossible|UnsatisfiableError|Could not solve for environment specs|ResolvePackageNotFound|PackagesNotFoundError"
    title: the packages cannot be installed together
    summary: "No set of available packages satisfies the environment's requirements{{#if packages}}: {{clip packages 200}}{{else}}.{{/if}}"
    actions:
      - Loosen or correct the pinned versions, and for conda check the channels. Building the environment into an image keeps it from changing between runs.
    examples:
      matches:
        - "PackagesNotFoundError: The following packages are not available from current channels:"

  - code: python/conda-package-not-found
    kind: config
    retry: after-change
    patterns:
      - "Could not solve for environment specs|LibMambaUnsatisfiableError|PackagesNotFoundError|ResolvePackageNotFound"
    requires:
      - '─ (?<package>[\w.-]+).*does not exist \(perhaps|nothing provides (?:requested )?(?<package_2>[\w.-]+)|^- (?<package_3>(?:[\w-]+::)?[a-z][\w.-]*)(?:[=<>]\S*)?$'
    identity: [package]
    title: "conda found no {{package}}"
    summary: "None of the environment's channels has {{package}} for this platform, in a version that fits."
    actions:
      - "Check the name and version of {{package}}, and add the channel that has it, such as `-c conda-forge -c bioconda`."
    examples:
      matches:
        - "error    libmamba Could not solve for environment specs\n    The following package could not be installed\n    └─ bwa2 =* * does not exist (perhaps a typo or a missing channel).\ncritical libmamba Could not solve for environment specs"
        - "PackagesNotFoundError: The following packages are not available from current channels:\n\n  - bwa2=9"
      misses:
        - "critical libmamba Could not solve for environment specs"

  - code: python/conda-channel-unreachable
    kind: network
    patterns:
      - "CondaHTTPError: HTTP 000 CONNECTION FAILED for url <(?<url>[^>]+)"
      - 'Download error \((?:[567]|28|35|5[256])\) .*\[(?<url>\S+)\]'
      - 'Multi-download failed\.?$'
    title: a conda channel could not be reached
    summary: "The package manager could not reach {{#if url}}{{short url}}{{else}}a channel{{/if}}."
    actions:
      - "Build the environment beforehand, or give the job a route to the channel or a mirror. If only some jobs fail, run them again."
    examples:
      matches:
        - "CondaHTTPError: HTTP 000 CONNECTION FAILED for url <https://example.org/noarch/repodata.json>"
        - "RuntimeError: Multi-download failed."
      misses:
        - "CondaHTTPError: HTTP 404 NOT FOUND for url <https://example.org/noarch/repodata.json>"
        - "RuntimeError: Multi-download failed. Reason: Transfer finalized, status: 404 [https://example.org/noarch/repodata.json]"

  - code: python/conda-environment
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - '(?:Could not find conda environment|Not a conda environment): (?<environment>\S+)'
      - "Run 'conda init' before 'conda activate'|not been properly configured to use 'conda activate'"
      - '\d: activate: No such file or directory$'
    identity: [environment]
    title: the conda environment could not be activated
    summary: The conda environment{{#if environment}} {{environment}}{{/if}} could not be activated where the job runs.
    actions:
      - Use `conda run -p /full/path/to/env COMMAND`, or put `source "$(conda info --base)/etc/profile.d/conda.sh"` before `conda activate`.
    examples:
      matches:
        - input: "EnvironmentNameNotFound: Could not find conda environment: rnaseq"
          facts: { environment: rnaseq }
        - "slurm_script: line 9: activate: No such file or directory"

  - code: python/conda-script-failed
    kind: config
    priority: 40
    patterns:
      - 'post-link script failed for package (?<package>\S+)'
    lines: any
    identity: [package]
    title: a conda package could not be set up
    summary: "The script that sets up the conda package {{clip package 150}} failed. Those of Bioconductor's data packages download their data."
    actions:
      - Make the environment beforehand, on a machine that reaches the internet, or use an image that has the package.
    examples:
      matches:
        - "LinkError: post-link script failed for package bioconda::bioconductor-go.db-3.18.0-r43_0"

  - code: python/conda-solver-missing
    kind: config
    retry: after-change
    patterns:
      - 'non-default solver backend \((?<solver>\w+)\) but it was not recognized'
    identity: [solver]
    title: conda could not load its solver
    summary: conda is set to use the solver {{solver}}, whose plugin is missing or failed to load.
    actions:
      - "Run `conda install --solver=classic -n base conda-{{solver}}-solver libarchive`, all from one channel, or add `--solver=classic` to the command."
    examples:
      matches:
        - "CondaValueError: You have chosen a non-default solver backend (libmamba) but it was not recognized. Choose one of: classic"

  - code: python/conda-cache-damaged
    kind: config
    # Below the system's own reason, where the line has one.
    priority: 35
    retry: after-change
    patterns:
      - 'CondaVerificationError: The package for (?<package>\S+) located at|InvalidArchiveError\W+Error with archive'
    title: conda's package cache is damaged
    summary: "A package in conda's cache{{#if package}} ({{package}}){{/if}} is incomplete, as happens when several jobs fill the cache at once or its disk is full."
    actions:
      - Run `conda clean --all`, then make the environments one at a time before the jobs start.
    examples:
      matches:
        - "CondaVerificationError: The package for r-base located at /pkgs/r-base-4.1 appears to be corrupted."

  - code: python/conda-terms
    kind: config
    confidence: certain
    retry: after-change
    patterns: [CondaToSNonInteractiveError]
    title: a conda channel's terms were not accepted
    summary: Anaconda's own channels ask for their terms of service to be accepted, and a job cannot answer.
    actions:
      - Take `defaults` out of the environment's channels, or run `conda tos accept` beforehand if the terms suit you.
    examples:
      matches:
        - "CondaToSNonInteractiveError: Terms of Service have not been accepted for the following channels."

  - code: python/system-environment
    kind: command
    confidence: certain
    retry: after-change
    patterns: ["error: externally-managed-environment"]
    title: pip may not change the system's Python
    summary: pip refused to install into the Python that the system's package manager looks after.
    actions:
      - Make a virtual environment first (`python3 -m venv env`), and install with `env/bin/pip`.
    examples:
      matches:
        - "error: externally-managed-environment"

  - code: python/harmless
    role: noise
    patterns:
      - '^raise [\w.]+(?:\(.*| from \w+)?$'
      - "pip's dependency resolver does not currently take into account|Running pip as the 'root' user"
      - "^Error while loading conda entry point: |Matplotlib created a temporary (?:config/)?cache directory"
    examples:
      matches:
        - 'raise PermissionError("Permission denied: quota exceeded")'
        - "ERROR: pip's dependency resolver does not currently take into account all the packages that are installed."

  - code: python/worker-killed
    kind: out-of-memory
    # Above the broken connection that its death leaves.
    priority: 45
    confidence: possible
    retry: after-change
    patterns:
      - "DataLoader worker .* killed by signal: Killed|TerminatedWorkerError.*SIGKILL|exit codes of the workers are .{0,80}SIGKILL|BrokenProcessPool: A (?:child )?process .*terminated abruptly"
      - "KilledWorker: |Py4JNetworkError: Answer from Java side is empty"
    title: a worker process was killed
    summary: A worker process of the Python program was killed. The usual reason is lack of memory, but nothing here confirms that.
    actions:
      - '{{raise "memory"}}, or use fewer worker processes.'
    examples:
      matches:
        - "RuntimeError: DataLoader worker (pid 12) is killed by signal: Killed."
        - "py4j.protocol.Py4JNetworkError: Answer from Java side is empty"

  - code: python/timed-out
    kind: timeout
    priority: 20
    confidence: possible
    patterns:
      - '^(?:\w+\.)*TimeoutError(?:: (?<message>.+)|$)'
      - 'subprocess\.TimeoutExpired: (?<message>.+)'
    title: the program gave up waiting
    summary: "The program gave up waiting{{#if message}}: {{clip message 240}}{{else}} (TimeoutError).{{/if}}"
    actions:
      - See in the traceback what it waited for. Try again, or allow that more time.
    examples:
      matches:
        - "concurrent.futures._base.TimeoutError"
        - "subprocess.TimeoutExpired: Command '['sleep', '9']' timed out after 1 seconds"

  - code: python/setting-missing
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - '(?<variable>\w+) requires a value parseable by'
    title: a setting has no value
    summary: The program needs the setting `{{variable}}`, which is missing or has the wrong type.
    actions:
      - Set `{{variable}}` in the environment or in the configuration file.
    examples:
      matches:
        - input: "everett.ConfigurationMissingError: DB_PORT requires a value parseable by int"
          says: ["DB_PORT"]
