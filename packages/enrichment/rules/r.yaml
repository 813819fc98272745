lines: final
rules:
  - code: r/error
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - '^Error in (?:(?<call>`[^`]+`|[\w.:$<-]+) ?\()?.*? :(?: (?<message>.+)|$)'
      - '^Error in `(?<call>[\w.:]+)\(\)`:'
    identity: [call]
    title: "R stopped{{#if call}} in {{call}}{{else}} with an error{{/if}}"
    summary: "R stopped{{#if message}} with an error{{#if call}} in `{{call}}`{{/if}}: {{clip message 220}}{{else}}: {{clip said 280}}{{/if}}"
    actions:
      - Check the values that reach {{#if call}}`{{call}}`{{else}}that expression{{/if}}. With `options(error = function() { traceback(2); quit(status = 1) })` the script prints the calls that led there.
    examples:
      matches:
        - input: |
            Error in colMeans(x) : invalid 'dims'
            Execution halted
          facts: { call: colMeans }
      misses:
        - "Error in step 3: see above"

  - code: r/halted
    kind: command
    priority: 10
    confidence: possible
    patterns:
      - "^Execution halted$"
    captures:
      - "^Error(?: in .*)?: (?<message>.+)"
    title: R stopped with an error
    summary: "R stopped with an error{{#if message}}: {{clip message 240}}{{else}}.{{/if}}"
    actions:
      - Run the script on the same input in an R session, and call `traceback()` after the error.
    examples:
      matches:
        - input: |
            Error: sample 7 failed QC
            Execution halted
          facts: { message: "sample 7 failed QC" }

  - code: r/program-fault
    kind: command
    priority: 35
    retry: after-change
    patterns:
      - '(?<error>unexpected (?:symbol|string constant|numeric constant|\W\S{1,4}\W)) in:$'
      - '(?<error>could not find function "[^"]+"|object \W[\w.]+\W not found|unable to find an inherited method for .+|unused arguments? \(.+|argument "[^"]+" is missing, with no default|\S+ is not an exported object from \S+|<text>:\d+:\d+: unexpected .*|unexpected (?:symbol|string constant|numeric constant|\W\S{1,4}\W) in\b.*)'
    requires:
      - "^Execution halted$|^Error(?: in |: )|^Quitting from "
    title: the R script has a fault
    summary: "R stopped at a fault of the script: {{clip error 240}}"
    actions:
      - "Correct the name or the call, and check that the script loads its package, in the version that it was written for. In a formula or a dplyr verb, the name may be a column's."
    examples:
      matches:
        - "Error in foo(1) : could not find function \"foo\"\nExecution halted"
        - "Error: object 'counts' not found\nExecution halted"
      misses:
        - "Error in f(x) : subscript out of bounds\nExecution halted"

  - code: r/script-unfinished
    kind: command
    retry: after-change
    patterns: ["^Error: unexpected end of input$"]
    requires: ["^Execution halted$"]
    title: the R script ends inside an expression
    summary: R reached the end of the script while a bracket or a quotation mark was still open.
    actions:
      - 'Find it with `Rscript -e ''parse("SCRIPT.R")''`. If the script is whole, see that it was not edited while the job ran.'
    examples:
      matches: ["Error: unexpected end of input\nExecution halted"]
      misses: ["Error: unexpected end of input"]

  - code: r/missing-column
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - "(?<error>undefined columns selected|Column `[^`]+` (?:doesn.t exist|is not found|not found).*|must specify (?:a )?uniquely valid columns?|Join columns in .* must be present.*|all variables in design formula must be columns in colData)"
      - '^Error in eval\(predvars, data, env\) : (?<error>object \W[\w.]+\W not found)'
    title: a table lacks a column
    summary: "A table lacks a column that the script uses: {{clip error 230}}"
    actions:
      - "Compare the script's names with the table's header, and check `sep` and `header`. `read.csv` alters names unless `check.names = FALSE`."
    examples:
      matches:
        - "Error in `[.data.frame`(d, , \"b\") : undefined columns selected\nExecution halted"
        - "Error in eval(predvars, data, env) : object 'age' not found"
      misses:
        - "Error in f(x) : object 'b' not found\nExecution halted"

  - code: r/unreadable-file
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - '(?<error>line \d+ did not have \d+ elements|no lines available in input|more columns than column names|duplicate .row\.names. are not allowed|scan\(\) expected .+|bad restore file magic number.*)'
      - 'readRDS\(.*: (?<error>unknown input format|error reading from connection)'
    title: an input cannot be read
    summary: "R could not read an input as it was told to: {{clip error 230}}"
    actions:
      - "Look at the file: it may be empty, cut short or of another format. For a table, check `sep`, `quote`, `comment.char` and `row.names`."
    examples:
      matches:
        - "Error in scan(file = file, what = what, sep = sep, quote = quote, dec = dec,  : \n  line 2 did not have 2 elements\nExecution halted"
        - "Error in readRDS(\"a.rds\") : unknown input format\nExecution halted"
      misses:
        - "Error in readRDS(path) : bad 'file' argument\nExecution halted"

  - code: r/unsuitable-data
    kind: input
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - '(?<error>non-numeric argument to (?:binary operator|mathematical function)|arguments imply differing number of rows.*|replacement has \d+ rows?, data has \d+|contrasts can be applied only to factors with 2.*|NA/NaN/Inf in .+|infinite or missing values in .+|0 \(non-NA\) cases|system is (?:exactly|computationally) singular|\x27x\x27 must be numeric$|variable lengths differ.*|cannot rescale a constant/zero column.*)'
    requires:
      - "^Execution halted$|^Error in |^Quitting from "
    title: the data does not suit the calculation
    summary: "The data does not suit the calculation: {{clip error 240}}"
    actions:
      - "Look at it with `str()` and `summary()`: for missing values, numbers read as text, a group with one level, or no rows left after filtering."
    examples:
      matches:
        - "Error in do_one(nmeth) : NA/NaN/Inf in foreign function call (arg 1)\nExecution halted"
      misses:
        - "Error in f(x) : argument is of length zero\nExecution halted"

  - code: r/package-version
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - '(?<error>namespace \S+ \S+ is (?:already|being) loaded, but \S+ \S+ is required|package \S+ \S+ (?:was found|is loaded), but \S+ \S+ is required|package \S+ was installed before R \S+|Bioconductor version \S+ requires R version [^\s;]+)'
    title: R packages do not fit together
    summary: "R's packages do not fit each other, or this R: {{clip error 230}}"
    actions:
      - "Install them together for this version of R. In a container, keep your own library out with `R_LIBS_USER=none`."
    examples:
      matches:
        - "Error in loadNamespace(i) : \n  namespace ‘rlang’ 1.0.6 is already loaded, but >= 1.1.0 is required\nExecution halted"
      misses:
        - "Error in library(x) : there is no package called ‘x’\nExecution halted"

  - code: r/package-missing
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - 'there is no package called [\\"''‘’`]*(?<package>[\w.]+)'
    requires:
      - "^Error|Execution halted"
    identity: [package]
    title: the R package {{package}} is missing
    summary: "R could not load the package {{package}}: it is not installed where the job runs."
    actions:
      - Install {{package}} in the job's image or environment, or point `R_LIBS_USER` at the library that has it.
    examples:
      matches:
        - input: "Error in library(DESeq2) : there is no package called ‘DESeq2’"
          facts: { package: DESeq2 }

  - code: r/package-not-attached
    kind: command
    priority: 45
    confidence: possible
    retry: after-change
    patterns: ['could not find function "(?<function>[^"]+)"']
    # `require()` only warns.
    requires: ['^there is no package called \W(?<package>[\w.]+)']
    identity: [package]
    title: R could not find {{function}}
    summary: R could not find the function `{{function}}`. Earlier it went on without the package {{package}}, which is not installed where the job runs.
    actions:
      - If the function is of {{package}}, install that where the job runs; otherwise check its name and load its package. `library()`, unlike `require()`, stops at once.
    examples:
      matches:
        - input: "Warning message:\nIn library(package, lib.loc = lib.loc,  :\n  there is no package called ‘edgeR’\nError in DGEList(x) : could not find function \"DGEList\"\nExecution halted"
          facts: { package: edgeR }

  - code: r/no-working-directory
    kind: command
    retry: after-change
    patterns: ["cannot change working directory"]
    title: setwd() failed
    summary: "R could not enter the folder that the script names: {{clip said 220}}"
    actions:
      - Take `setwd()` out of the script, or give it a folder that exists where the job runs.
    examples:
      matches:
        - "Error in setwd(\"C:/lab\") : cannot change working directory\nExecution halted"

  - code: r/library-not-writable
    kind: permission
    retry: after-change
    patterns: ["unable to install packages"]
    requires: ['lib = "(?<folder>[^"]+)"\W is not writable']
    title: R's library cannot be written to
    summary: The script installs packages into {{short folder}}, which the job may not write to.
    actions:
      - Install them beforehand, or make a folder of your own and set `R_LIBS_USER` to it.
    examples:
      matches:
        - "Warning in install.packages(\"vegan\") :\n  'lib = \"/usr/lib/R/site-library\"' is not writable\nError in install.packages(\"vegan\") : unable to install packages\nExecution halted"

  - code: r/out-of-memory
    kind: out-of-memory
    priority: 75
    confidence: certain
    retry: after-change
    patterns:
      - 'cannot allocate (?:vector|memory block) of size (?<size>(?<vast>\d{4,}\.\d Gb)|[\d.]+ \w+)'
      - "vector memory (?:exhausted|limit of)"
    title: R ran out of memory
    summary: R ran out of memory{{#if size}} when it asked for {{size}} more{{/if}}{{#if job.request.memoryGb}}; the job asked for {{job.request.memoryGb}} GB{{/if}}.
    actions:
      - '{{#if vast}}Few machines have that much. Look for a matrix that is made dense, or a join that multiplies rows.{{else}}{{raise "memory"}}.{{/if}}'
    examples:
      matches:
        - input: "Error: cannot allocate vector of size 7.5 Gb"
          facts: { size: "7.5 Gb" }

  - code: r/worker-died
    kind: out-of-memory
    priority: 45
    confidence: possible
    retry: after-change
    patterns:
      - 'serialize\((?:data, )?node\$con.*error (?:reading from|writing to) connection|parallel (?:jobs?|function calls?) did not deliver|scheduled cores? .* did not deliver'
    title: a worker process of R died
    summary: A worker process of the R script ended without an answer. The usual reason is lack of memory, but nothing here confirms that.
    actions:
      - '{{raise "memory"}}, or use fewer workers. With one worker, R shows any error of its own.'
    examples:
      matches:
        - "Error in unserialize(node$con) : error reading from connection\nExecution halted"

  - code: r/globals-too-large
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - 'exceeds the maximum allowed size .*future\.globals\.maxSize'
    title: the data is too large for future's workers
    summary: The objects to be sent to the parallel workers are larger than the option `future.globals.maxSize` allows.
    actions:
      - Raise it, as in `options(future.globals.maxSize = 8 * 1024^3)`, or use `plan(sequential)`. Each worker needs that much memory.
    examples:
      matches:
        - "Error in getGlobalsAndPackages(expr) : \n  The total size of the 3 globals is 1.2 GiB. This exceeds the maximum allowed size of 500.00 MiB (option 'future.globals.maxSize').\nExecution halted"

  - code: r/file-missing
    kind: input
    retry: after-change
    patterns:
      - 'cannot open (?:compressed )?file [\\"''‘’`]*(?<path>[^''‘’].*?)[\\"''‘’`]*(?::|, probable reason) [\\"''‘’`]*No such file'
    requires:
      - "^Error|Execution halted"
    title: a file is missing
    summary: "The program could not open {{short path}}: it, or its folder, does not exist where the job ran."
    actions:
      - Check the path of {{basename path}}, and that it is copied or mounted to where the job runs.
    examples:
      matches:
        - input: |
            Error in file(file, "rt") : cannot open the connection
            In addition: Warning message:
            cannot open file 'counts.csv': No such file or directory
          facts: { path: counts.csv }
