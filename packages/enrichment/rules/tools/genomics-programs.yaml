# Each program's own limits, options and exit codes, and its words where no rule knows the cause.
lines: final
rules:
  - code: tools/star-memory
    kind: out-of-memory
    priority: 70
    confidence: certain
    retry: after-change
    patterns:
      - 'not enough memory for BAM sorting|limitGenomeGenerateRAM=\d+ ?is too small'
    requires:
      - 'SOLUTION: .*--(?<option>limitBAMsortRAM|limitGenomeGenerateRAM)(?: not less than| at least)? (?<bytes>\d+)'
    title: STAR needs more memory
    summary: "STAR needs more memory than `--{{option}}` allows: at least {{bytes}} bytes."
    actions:
      - Set `--{{option}} {{bytes}}` or more, and make sure that {{setting "memory"}} covers it.
    examples:
      matches:
        - input: |
            EXITING because of fatal ERROR: not enough memory for BAM sorting:
            SOLUTION: re-run STAR with at least --limitBAMsortRAM 41234567890
          facts: { bytes: "41234567890" }
        - input: |
            EXITING because of FATAL PARAMETER ERROR: limitGenomeGenerateRAM=1000is too small for your genome
            SOLUTION: please specify --limitGenomeGenerateRAM not less than 1398368 and make that much RAM available
          facts: { bytes: "1398368" }
      misses:
        - "EXITING because of fatal PARAMETERS error: limitBAMsortRAM=0 (default) cannot be used with --genomeLoad=LoadAndKeep"

  - code: tools/sort-memory
    kind: out-of-memory
    priority: 70
    confidence: certain
    retry: after-change
    patterns:
      - "samtools sort: couldn't allocate memory for bam_mem"
    title: samtools sort asked for too much memory
    summary: "`samtools sort` could not get its buffer, which is `-m` times the number of threads (`-@`)."
    actions:
      - Lower `-m` or `-@` until their product is well under the job's memory.
      - '{{raise "memory"}}'
    examples:
      matches:
        - "samtools sort: couldn't allocate memory for bam_mem"
      misses:
        - "[bam_sort] -m setting (100 bytes) is less than the minimum required (1M)."

  - code: tools/plink-memory
    kind: out-of-memory
    priority: 70
    confidence: certain
    retry: after-change
    patterns:
      - 'Out of memory\.\s+The --memory flag may be helpful'
    title: PLINK ran out of memory
    summary: PLINK ran out of memory in the workspace that `--memory` sets (in MiB; by default half of the machine's).
    actions:
      - Raise `--memory`, and make sure that {{setting "memory"}} covers it.
    examples:
      matches:
        - "Error: Out of memory.  The --memory flag may be helpful."
      misses:
        - "24102 MiB RAM detected; reserving 12051 MiB for main workspace."

  - code: tools/allocation-failed
    kind: out-of-memory
    priority: 70
    retry: after-change
    patterns:
      - '^\[\w+\] Failed to allocate \d+ bytes'
      - 'fatal error (?:from shmget\(\) )?trying to allocate (?:genome arrays|shared memory)|not enough memory for marking duplicates'
      - "Out of memory allocating .* Bowtie index|Could not allocate ChunkPool"
    title: the tool could not get memory
    summary: "The tool could not get the memory that it needs: {{clip said 240}}"
    actions:
      - '{{raise "memory"}}'
      - An aligner holds its whole index in memory, whatever the number of reads.
    examples:
      matches:
        - "[bwt_restore_bwt] Failed to allocate 3099922632 bytes at bwt.c line 452\nexit code 1"
        - "EXITING: fatal error from shmget() trying to allocate shared memory piece."
      misses:
        - "[M::mem_pestat] skip orientation FF as there are not enough pairs"

  - code: tools/star-limit
    kind: command
    retry: after-change
    patterns:
      - "buffer size for (?:SJ|SAM/BAM) output is too small|number of junctions to be inserted on the fly .* is larger than|too many junctions (?:per|for one) read"
    requires:
      - 'SOLUTION: .*--(?<option>limit\w+)'
    title: one of STAR's limits is too low
    summary: The data exceeds what STAR's `--{{option}}` allows.
    actions:
      - Raise `--{{option}}`.
    examples:
      matches:
        - |
          EXITING because of fatal error: buffer size for SJ output is too small
          Solution: increase input parameter --limitOutSJcollapsed
      misses:
        - "EXITING because of fatal ERROR: not enough memory for BAM sorting:"

  - code: tools/star-fifo
    kind: config
    confidence: certain
    retry: after-change
    patterns:
      - "could not create FIFO file"
    title: STAR could not make a named pipe
    summary: STAR could not make a named pipe in its temporary folder. Object stores and Windows file systems have none.
    actions:
      - Point `--outTmpDir` at a new folder on a local disk.
    examples:
      matches:
        - "Exiting because of *FATAL ERROR*: could not create FIFO file ./_STARtmp/tmp.fifo.read1"
      misses:
        - "EXITING because of fatal ERROR: could not make temporary directory: ./_STARtmp/"

  - code: tools/star-open-files
    kind: config
    priority: 55
    retry: after-change
    patterns:
      - 'could not create output file \S+/BAMsort/\d+/\d+'
    unless: ["Permission denied|No space left|quota exceeded"]
    title: STAR could not open another file for sorting
    summary: STAR keeps 50 files open for each thread that sorts, and could not open one more. That is nearly always the limit on open files.
    actions:
      - Raise it with `ulimit -n 10000` before STAR, or lower `--outBAMsortingThreadN`.
    examples:
      matches:
        - "BAMoutput.cpp:27:BAMoutput: exiting because of *OUTPUT FILE* error: could not create output file ./_STARtmp//BAMsort/19/48"

  # MultiQC only warns, and the step fails when its report is missed.
  - code: tools/multiqc-found-nothing
    kind: input
    priority: 55
    retry: after-change
    patterns:
      - 'cannot stat \W?\S*multiqc_(?:report|data)|Missing output file\(s\) `\S*multiqc'
    lines: any
    requires: ["No analysis results found"]
    title: MultiQC found no results
    summary: MultiQC recognised none of its inputs ("No analysis results found"), so it wrote no report.
    actions:
      - Check that the earlier steps' logs reach it, are not empty, and have the names that its modules look for.
    examples:
      matches:
        - "[WARNING] multiqc : No analysis results found. Cleaning up..\nmv: cannot stat 'multiqc_report.html': No such file or directory"

  - code: tools/refused-option
    kind: command
    priority: 40
    retry: after-change
    patterns:
      - '^EXITING\b.*fatal (?:input )?PARAMETERS? error: (?<error>.+)'
      - '^EXITING\b.*fatal input error: (?<error>(?:--|unrecognized|unknown|duplicate parameter|empty value|out of range|runThreadN).+)'
      - '^\[main\] (?<error>unrecognized command .+)|^\[bam_sort\] (?<error_2>-m setting .+)'
      - '^(?<error>Could not parse the expression.+|The bcftools plugin "[^"]+" was not found)'
      - '^\*{3,} ?ERROR: (?<error>(?:Unrecognized parameter|Need -|-\w+ option|Requested column).*)'
      - '(?<error>unknown library format string[^\]]*|Character ''.'' in adapter sequence .* is not a valid IUPAC code)'
      - 'ERROR: (?<error>Can''t use --\S+ and --\S+ together|Cannot .* in offline mode)$'
      - '^\[bam_sort\] (?<error>Use -T PREFIX.*)'
    title: the command line was refused
    summary: "The tool refused its command line: {{clip error 250}}"
    actions:
      - Correct what it names, by the manual of the version that the job runs. An empty variable can make an argument vanish.
    examples:
      matches:
        - 'EXITING: FATAL INPUT ERROR: unrecognized parameter name "threads" in input "Command-Line-Initial"'
        - "[main] unrecognized command 'veiw'\nexit code 1"
      misses:
        - "EXITING because of fatal input ERROR: could not open readFilesIn=r1.fq"

  - code: tools/too-few-variants
    kind: input
    retry: after-change
    patterns:
      - '(?:VQSR\w+Failure|USER ERROR has occurred|IllegalArgumentException): (?:Bad input: )?(?<error>Positive training model failed to converge|NaN LOD value assigned|Found annotations with zero variance)'
      - "(?:VQSRNegativeModelFailure|USER ERROR has occurred): (?<error>No data found)"
    title: VQSR could not build its model
    summary: VariantRecalibrator has too few variants, or too little variation in an annotation, to build its model ({{error}}).
    actions:
      - Lower `--max-gaussians`, or leave out the annotation that hardly varies (often MQ). For a panel or a few exomes, use hard filters instead.
    examples:
      matches:
        - "A USER ERROR has occurred: Positive training model failed to converge.  One or more annotations (usually MQ) may have insufficient variance."
      misses:
        - "Error: No data found."

  # These stop with what they call a warning.
  - code: tools/gatk-bad-input
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - '(?:USER ERROR has occurred|ERROR MESSAGE): (?<message>(?:Bad input:|The list of input alleles must contain <NON_REF>|Badly formed genome|Couldn''t read file\.|Error while trying to create index|GATK SequenceDictionaryValidation|.*empty intersection|There are differences in relevant arguments|.*only single sample|.*expected to contain a single sample).*)'
    title: GATK refused an input
    summary: "GATK refused an input: {{clip message 270}}"
    actions:
      - Correct the file or interval that the message names. Unchanged, it will fail again.
    examples:
      matches:
        - "A USER ERROR has occurred: Bad input: Interval file could not be parsed as a GATK interval file"
        - "##### ERROR MESSAGE: Bad input: the interval list is empty"
      misses:
        - "A USER ERROR has occurred: Unknown PairHMM implementation."

  - code: tools/gatk-environment
    kind: config
    priority: 40
    retry: after-change
    patterns:
      - 'USER ERROR has occurred: (?<message>(?:Failure working with the tmp directory|Machine does not support|Cannot load the required HDF5|Unable to execute \S+ command|.*GATK Lite Docker).*)'
    title: GATK lacks something where it runs
    summary: "GATK lacks something where it runs: {{clip message 250}}"
    actions:
      - "Give it what the message names: a writable `--tmp-dir`, an x86-64 machine with AVX, or the full GATK image, which has Python and R."
    examples:
      matches:
        - "A USER ERROR has occurred: Machine does not support AVX PairHMM."
      misses:
        - "WARN  PairHMM - ***WARNING: Machine does not have the AVX instruction set support needed for the accelerated AVX PairHmm."

  - code: tools/gatk-user-error
    kind: command
    priority: 35
    retry: after-change
    patterns:
      - "A USER ERROR has occurred: (?<message>.+)"
      - "##### ERROR MESSAGE: (?<message>.+)"
    title: GATK refused its arguments or inputs
    summary: "GATK stopped: {{clip message 270}}"
    actions:
      - Correct the argument or input that the message names. Unchanged, it will fail again.
    examples:
      matches:
        - "A USER ERROR has occurred: Argument output was missing: Argument 'output' is required"
      misses:
        - "A USER ERROR has occurred: Machine does not support AVX PairHMM."

  # STAR exits with 104 for input files, 105 for genome files and 111 for inconsistent data.
  - code: tools/star-bad-input
    kind: input
    priority: 25
    retry: after-change
    patterns:
      - '^(?:EXITING.* )?fatal (?:(?:INPUT|GENOME INDEX) FILE error|error in (?:input \w+|reads input))'
    exits: [104, 105, 111]
    requires:
      - "^(?:EXITING:? (?:because of )?(?<message>.*error.+)|(?<message_2>Fatal INPUT FILE error.+))"
    title: STAR refused an input
    summary: "STAR refused an input: {{clip message 270}}"
    actions:
      - Correct the file that it names; STAR's `SOLUTION` line says how.
    examples:
      matches:
        - "EXITING because of FATAL ERROR in input read file: the total length of barcode sequence is 150 not equal to expected 28"
        - "EXITING because of FATAL ERROR: failed reading from genome file: star/SA\nexit code 105"
      misses:
        - "exit code 104"

  # 3 and 4: not opened or read. 6: malformed. 7: inconsistent. 13: degenerate. 14, 15: not unpacked or rewound.
  - code: tools/plink-bad-input
    kind: input
    priority: 25
    retry: after-change
    exits: [3, 4, 6, 7, [13, 15]]
    requires:
      - '^PLINK v2|^\++ (?:\S*/)?plink2 '
      - "^Error: (?<message>.+)"
    title: PLINK cannot use an input
    summary: "PLINK cannot use an input: {{clip message 260}}"
    actions:
      - Correct the file that it names, or the filters that left too little of it. PLINK's `.log` counts what each filter removed.
    examples:
      matches:
        - "PLINK v2.00a3.5 AVX2 (9 Aug 2022)\nError: Line 6 of --vcf file has fewer tokens than expected.\nexit code 6"
      misses:
        - "Error: Line 6 of --vcf file has fewer tokens than expected.\nexit code 6"

  - code: tools/plink-bad-option
    kind: command
    priority: 35
    retry: after-change
    exits: [8]
    requires:
      - '^PLINK v2|^\++ (?:\S*/)?plink2 |try "plink2 --help'
      - "^Error: (?<message>.+)"
    title: PLINK refused its command line
    summary: "PLINK refused its command line: {{clip message 260}}"
    actions:
      - Correct the flag that it names (`plink2 --help FLAG`). Several of PLINK 1.9's flags differ in PLINK 2.
    examples:
      matches:
        - "PLINK v2.00a3.5 AVX2 (9 Aug 2022)\nError: --glm invoked without --covar/--covar-name/--covar-col-nums; this is\nusually an analytical mistake.\nexit code 8"
      misses:
        - "PLINK v2.00a3.5 AVX2 (9 Aug 2022)\nError: No variants loaded from p.bim.\nexit code 7"

  - code: tools/star-bins-cut-short
    kind: out-of-disk
    priority: 50
    confidence: possible
    retry: after-change
    patterns:
      - "number of bytes expected from the BAM bin +does not agree with the actual size on disk"
    title: STAR's temporary files were cut short
    summary: STAR found the temporary files of its sort shorter on disk than it wrote them. The usual reason is a full disk.
    actions:
      - '{{raise "disk"}}, or point `--outTmpDir` at a local disk with room.'
      - Or write `--outSAMtype BAM Unsorted`, and sort with `samtools sort`.
    examples:
      matches:
        - "EXITING because of FATAL ERROR: number of bytes expected from the BAM bin does not agree with the actual size on disk: 900   0   4"

  - code: tools/error
    kind: command
    priority: 20
    confidence: possible
    patterns:
      - "^EXITING because of (?<message>.+)"
      - '^(?<message>(?:samtools|bcftools) \w+: (?:fail|error|could).+)'
      - '^(?<message>\[E::\w+\] .+)'
      - '^\*{3,} ERROR: (?<message>.+)'
      - '^\(ERR\): (?<message>.+)'
      - "^ERROR: (?<message>LoadError: .+)"
      - '^(?<message>\S+\.rb:\d+:in .*Error\))$'
    except:
      - "idx_find_and_load|Command failed with exit"
      - "(?:closing|writing to) standard output"
    title: a tool stopped with an error
    summary: "A tool stopped with: {{clip message 260}}"
    actions:
      - Correct the input or option that the message names, and try the command on the same input outside the job.
    examples:
      matches:
        - "[E::hts_tpool_init] The pool did not start"
        - "(ERR): bowtie2-align exited with value 1"
      misses:
        - "[E::idx_find_and_load] Could not retrieve index file for 'a.bam'"

  - code: tools/harmless
    role: noise
    patterns:
      - 'Unable to load libgkl_\w+\.so|Failed to detect whether we are running on Google Compute Engine'
      - "^Version Server Response: "
    examples:
      matches:
        - "INFO: Failed to detect whether we are running on Google Compute Engine."
      misses:
        - "A USER ERROR has occurred: Machine does not support AVX PairHMM."
