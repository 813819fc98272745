# Sequence and variant files that are missing, cut short, malformed or wrongly compressed.
lines: final
rules:
  - code: tools/unreadable-input
    kind: input
    priority: 45
    retry: after-change
    patterns:
      - '(?:USER ERROR.*Couldn''t read file|Cannot read non-existent file:) (?:file://)?(?<path>[^\s\\"''‘’`,()]*[\w/*])'
      - '(?:\[E::\w+\]|samtools \w+:) fail(?:ed)? to open (?:the )?(?:file )?[\\"''‘’`]*(?<path>[^\s\\"''‘’`,()]*[\w/*])[\\"''‘’`]*(?: for reading)?(?: ?: No such file|\.?$)'
      - '(?:ERROR|error): could not open (?:readFilesIn=|read file: |genomeFastaFile: |--inputBAMfile |file pGe.sjdbGTFfile=)(?<path>\S*\w)'
      - 'The specified fasta file \((?:file://)?(?<path>[^)]+)\) does not exist'
      - '^Error: (?:Unable to open file (?<path>\S+)\. Exiting|The requested (?:\w+ )?file \((?<path_2>[^)]+)\) could not be opened\.(?: Exiting|.*No such file))'
      - 'ERROR: file \[(?<path>[^\]]+)\] does not appear to exist'
      - "^Error: No input read files were valid"
      - 'Query interval "(?<path>[^"]+\.(?:bed|interval_list|intervals|list|vcf)(?:\.gz)?)" is not valid'
    except:
      - "Permission denied|Access ?Denied|Forbidden|requester pays|Too many open files"
    unless:
      - '^samtools \w+: .*(?:for writing|failed to create ")'
    captures:
      - 'Could not open read file "(?<path>[^"]+)"'
    title: an input could not be read
    summary: The tool could not read {{#if path}}{{short path}}{{else}}any of its read files{{/if}}.
    actions:
      - Check the path{{#if path}} of {{basename path}}{{/if}}, and that it is {{#if wdl}}declared as a `File` input{{else}}copied or mounted to where the job runs{{/if}}.
      - If an earlier command should have made it, that command is the one that failed. `set -euo pipefail` stops the script there.
    examples:
      matches:
        - input: '[E::hts_open_format] Failed to open file "s1.bam" : No such file or directory'
          facts: { path: s1.bam }
        - input: "[E::main_mem] fail to open file `r1.fq'."
          facts: { path: r1.fq }
        - input: "Error: Unable to open file peaks.bed. Exiting."
          facts: { path: peaks.bed }
        - input: "EXITING because of fatal input ERROR: could not open readFilesIn=r1.fq"
          facts: { path: r1.fq }
        - input: |
            Warning: Could not open read file "r1.fq" for reading; skipping...
            Error: No input read files were valid
            (ERR): bowtie2-align exited with value 1
          facts: { path: r1.fq }
        - 'A USER ERROR has occurred: Badly formed genome unclippedLoc: Query interval "targets.bed" is not valid for this input.'
      misses:
        - '[E::hts_open_format] Failed to open file "s1.bam" : Permission denied'

  - code: tools/remote-input-unsupported
    kind: config
    retry: after-change
    patterns:
      - 'fail(?:ed)? to open (?:file )?"?(?<url>(?:s3|gs|https?|ftp)://[^\s"]+)"?(?: for reading)? ?: Protocol not supported'
    title: this build of htslib reads no URLs
    summary: The tool cannot open {{short url}}, because its htslib was built without support for such addresses.
    actions:
      - Copy the file to the job first, or use a build with libcurl, such as Bioconda's.
    examples:
      matches:
        - '[E::hts_open_format] Failed to open file "s3://lab/a.bam" : Protocol not supported'

  - code: tools/remote-input-denied
    kind: permission
    retry: after-change
    patterns:
      - 'fail(?:ed)? to open (?:file )?"?(?<url>(?:s3|gs)://[^\s"]+)"?(?: for reading)? ?: (?:Operation not permitted|Permission denied)'
    title: htslib was denied an object
    summary: The bucket refused htslib access to {{short url}}. htslib does not use the machine's own identity.
    actions:
      - For `gs://`, set `GCS_OAUTH_TOKEN=$(gcloud auth print-access-token)`; for `s3://`, set the AWS keys in the environment. Check too that this identity may read the object.
    examples:
      matches:
        - '[E::hts_open_format] Failed to open file "gs://lab/a.bam" : Operation not permitted'

  - code: tools/unwritable-output
    kind: output
    retry: after-change
    patterns:
      - '^samtools \w+: (?:failed to open "(?<path>[^"]+)" for writing|failed to create "(?<path_2>[^"]+)"): No such file'
      - '^Error: Failed to open (?<path>\S+) for (?:logging|writing)(?: ?: No such file|\.)'
      - 'USER ERROR.*Couldn''t write file (?:file://)?(?<path>\S+) because'
      - 'Cannot write file: (?:file://)?(?<path>\S+)\. Neither file nor parent directory exist'
      - '^EXITING because of fatal .*could not (?:create|make) (?:\w+ ){1,2}(?:file|directory):? (?<path>\S+)'
      - 'ERROR: Could not write to (?:output|stats|warnings) file (?<path>\S+)'
      - '^Error: Failed to open (?<path>\S+)\. +Try changing the --out'
    except:
      - "FIFO"
    unless:
      - "Permission denied|Read-only file system|No space left|quota exceeded"
    title: an output could not be created
    summary: The tool could not create {{short path}}.
    actions:
      - Make the folder that holds {{basename path}} first (`mkdir -p`), and check that the job may write there.
    examples:
      matches:
        - input: |
            [E::hts_open_format] Failed to open file "out/s1.bam" : No such file or directory
            samtools sort: failed to create "out/s1.bam": No such file or directory
          facts: { path: out/s1.bam }
        - "Error: Failed to open out/qc.log for logging: No such file or directory."
        - "EXITING because of fatal OUTPUT FILE error: could not create output directory: /a/b for --outFileNamePrefix /a/b/s1"
        - "Error: Failed to open res/freq.log.  Try changing the --out parameter."
      misses:
        - 'samtools view: failed to open "s1.bam" for writing: Permission denied'

  - code: tools/output-exists
    kind: output
    confidence: certain
    retry: after-change
    patterns:
      - 'File ''(?<path>[^'']+)'' exists\. Please apply ''(?<option>-f)'' to overwrite'
      - 'ERROR: (?:Output|Stats) file (?<path>\S+) already exists.*(?<option>--force_overwrite)'
      - 'Error creating GenomicsDB workspace: (?<path>\S+) already exists'
      - 'the index file exists\. Please use ''(?<option>-f)'' to overwrite'
    title: an output is already there
    summary: The tool will not overwrite {{#if path}}{{short path}}{{else}}the index{{/if}}, which already exists.
    actions:
      - Remove it first{{#if option}}, or pass `{{option}}`{{/if}}. An earlier attempt may have left it.
    examples:
      matches:
        - input: "[bam_merge] File 'all.bam' exists. Please apply '-f' to overwrite. Abort.\nexit code 1"
          facts: { path: all.bam }
        - "A USER ERROR has occurred: Error creating GenomicsDB workspace: /work/db already exists"
      misses:
        - "A USER ERROR has occurred: GenomicsDB workspace /work/db does not exist"

  - code: tools/truncated-input
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - '(?:\[main_samview\]|samtools \w+:|\[E::\w+\]) (?<error>truncated file|Failed to read BGZF block data|Gzip file truncated|EOF marker is absent).*'
      - '(?<path>\S+) (?<error>was missing EOF block)'
      - "(?:OSError|Error): (?<error>no BGZF EOF marker|truncated file)"
      - '(?:FileTruncated|RuntimeEOF)Exception: (?<error>Premature (?:end of file|EOF))(?:: (?:file://)?(?<path>\S*\w))?'
      - '^\[gz(?:close|read)\] (?:\S+ )?(?<error>buffer error|unexpected end of file)'
      - "FASTQ file.*(?<error>Premature end of file|ended prematurely)"
      - "igzip: (?<error>unexpected eof)"
      - "ERROR MESSAGE: (?<error>Premature (?:end of file|EOF))"
    unless:
      - '\[E::sam_parse1\]|Parse error at line'
    captures:
      - "No BGZF EOF marker; file '(?<path>[^']+)'"
      - '^samtools \w+: error reading file "(?<path>[^"]{2,})"'
      - '^samtools \w+: failed to create index for "(?<path>[^"]{2,})"'
    title: an input is cut short
    summary: "{{#if path}}{{short path}}{{else}}An input{{/if}} is truncated: it ends before its data does ({{error}})."
    actions:
      - Copy or make it again, and test it (`samtools quickcheck -v` for BAM and CRAM, `gzip -t` for FASTQ and VCF). If it comes through a pipe, the program before it failed.
    examples:
      matches:
        - "[main_samview] truncated file."
        - input: |
            [E::bgzf_read_block] Failed to read BGZF block data at offset 29595 expected 7582 bytes; hread returned 387
            [E::bgzf_read] Read block operation failed with error 4 after 0 of 4 bytes
            samtools view: error reading file "s1.bam"
          facts: { path: s1.bam }
        - "s1.bam was missing EOF block when one should be present.\nexit code 16"
        - "[gzclose] buffer error\nexit code 1"
        - "htsjdk.samtools.FileTruncatedException: Premature end of file: /data/s1.bam"
      misses:
        - "[W::sam_read1_sam] Parse error at line 7\nsamtools sort: truncated file. Aborting"

  - code: tools/malformed-input
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - "(?<error>SAMFormatException: .*|SAM validation error.*|MalformedFeatureFile.*|The provided VCF file is malformed.*|Your input file has a malformed header.*|Invalid (?:BGZF|GZIP) header.*|Did not inflate expected amount)"
      - '(?:\[main_samview\]|samtools \w+:|\[E::\w+\]) (?<error>truncated file|Read block operation failed.*|Inflate operation failed.*|CRC32 checksum mismatch|BGZF block offset.*|Invalid BGZF.*|.*parse error.*)'
      - '^(?<error>\[E::(?:sam_parse1|parse_cigar|aux_parse|sam_hdr_\w+|bam_read1|bam_hdr_read|vcf_parse\w*|bcf_hdr_(?:read|parse\w*)|bcf_record_check|fai_build_core|get_intv)\] .+)'
      - "(?:USER ERROR has occurred|ERROR MESSAGE): (?<error>.* (?:is malformed|fails strict validation|is of the wrong type|because no suitable codecs found).*)"
      - "^Error: (?<error>(?:Invalid record in file|Type checker found wrong number|unexpected number of fields).*)"
      - "igzip: (?<error>(?:encountered while decompressing|invalid gzip header|Error invalid gzip header).*)"
      - '^\*{3,} ?ERROR: (?<error>illegal (?:number|character) .*)'
      - "(?<error>Cannot add sequence that already exists in SAMSequenceDictionary.*)"
    except:
      - "Ignoring SAM validation|memory|Input is not detected as"
    unless:
      - "Failed to read BGZF block data"
    captures:
      - '\[W::sam_read1\w*\] Parse error at line (?<line>\d+)'
      - '^samtools \w+: error reading file "(?<path>[^"]{2,})"'
      - '^samtools \w+: failed to create index for "(?<path>[^"]{2,})"'
    title: an input is damaged or malformed
    summary: "{{#if line}}An input{{else if path}}{{short path}}{{else}}An input{{/if}} is damaged or not in the form that the tool expects{{#if line}}, at line {{line}}{{/if}}: {{clip error 210}}"
    actions:
      - Check it (`samtools quickcheck -v`, `gzip -t`, Picard's `ValidateSamFile`), and make or copy it again. If it comes through a pipe, the program before it failed or wrote its messages into the data.
    examples:
      matches:
        - "[E::vcf_parse_format] FORMAT column with no sample columns starting at chr1:100\nError: VCF parse error"
        - "Error: Invalid record in file peaks.bed. Record is"
        - "A USER ERROR has occurred: Cannot read file:///data/a.vcf because no suitable codecs found"
        - input: "[W::sam_read1_sam] Parse error at line 7\nsamtools sort: truncated file. Aborting"
          says: [line 7]
        - '***** ERROR: illegal number "NA". Exiting...'
        - "java.lang.IllegalArgumentException: Cannot add sequence that already exists in SAMSequenceDictionary: chr1"
      misses:
        - "Ignoring SAM validation error: ERROR: Record 3, MAPQ should be 0 for unmapped read."

  - code: tools/unrecognised-input
    kind: input
    priority: 35
    retry: after-change
    patterns:
      - '(?:\[main_samview\]|samtools \w+:) fail(?:ed)? to read (?:the )?header (?:from|for) "(?<path>[^"]{2,})"'
      - 'Failed to (?:read from|open) (?<path>\S{2,}): (?:unknown file type|could not parse header)'
      - '(?<path>\S+) was not identified as sequence data'
      - 'unable to open file or unable to determine types for file (?<path>\S+)'
      - "Could not determine whether file '(?<path>[^']+)' is FASTA or FASTQ"
    title: an input is empty or of another format
    summary: The tool did not recognise the format of {{short path}}. It may be empty, or another kind of file.
    actions:
      - See what it holds (`ls -l {{path}}`, `htsfile {{path}}`). A step that failed leaves an empty file, and the columns of a text format must be separated by tabs.
    examples:
      matches:
        - input: '[main_samview] fail to read the header from "s1.bam".'
          facts: { path: s1.bam }
        - "Failed to read from calls.vcf: unknown file type"
        - "Error: unable to open file or unable to determine types for file peaks.bed"
      misses:
        - '[main_samview] fail to read the header from "-".'

  - code: tools/empty-track
    kind: input
    retry: after-change
    patterns: ["needLargeMem: trying to allocate 0 bytes"]
    title: an input has no records
    summary: A UCSC tool, such as bedGraphToBigWig, was given a file with no records. It is not short of memory.
    actions:
      - Look at the step that made the file, which may have filtered everything out.
    examples:
      matches:
        - "needLargeMem: trying to allocate 0 bytes (limit: 100000000000)\nexit code 255"

  - code: tools/empty-pipe
    kind: input
    priority: 35
    confidence: possible
    patterns:
      - '(?:\[main_samview\]|samtools \w+:) fail(?:ed)? to read (?:the )?header (?:from|for) "-".*'
      - "Failed to (?:read from|open) (?:-|standard input): (?:unknown file type|could not parse header).*"
    title: nothing usable came through a pipe
    summary: The tool found no header on its standard input, so the program before it in the pipe wrote nothing, or something else.
    actions:
      - Run the first part of the pipe by itself to see why, and put `set -o pipefail` in the script.
    examples:
      matches:
        - 'samtools sort: failed to read header from "-"'
        - "Failed to read from standard input: could not parse header"
      misses:
        - 'samtools sort: failed to read header from "s1.bam"'

  - code: tools/pipe-broke-off
    kind: command
    priority: 40
    confidence: possible
    patterns:
      - '^(?<tool>samtools \w+): error reading file "-"'
    title: what came through a pipe broke off
    summary: "`{{tool}}` could not read its standard input to the end. The program before it in the pipe was stopped, or wrote a malformed record."
    actions:
      - Print `${PIPESTATUS[@]}` after the pipe. A code above 128 for the first program means that a signal ended it, as when it passes a limit on memory or time.
    examples:
      matches:
        - 'samtools view: error reading file "-"'
      misses:
        - 'samtools view: error reading file "s1.bam"'

  - code: tools/needs-bgzip
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - 'the file is not BGZF compressed, cannot index: (?<path>\S+)'
      - 'the compression of ''(?<path>[^'']+)'' is not BGZF|file "(?<path_2>[^"]+)" not BGZF compressed'
      - '(?<path>\S+): not compressed with bgzip'
      - 'Not a BGZF file: (?<path>\S+)'
      - "Cannot index files compressed with gzip|Only bgzf compressed files can be used|Input file is not in valid block compressed format|GATK cannot process compressed .{0,6} reference"
    captures:
      - 'Could not (?:build|load) fai index (?<path>\S+)\.fai'
    title: an input is not compressed with bgzip
    summary: "{{#if path}}{{short path}}{{else}}An input{{/if}} is not compressed with bgzip, as a file must be to be indexed. Plain gzip will not do."
    actions:
      - Write a copy with `zcat -f {{or path "FILE"}} | bgzip`, and index that. bcftools writes this form with `-Oz`.
    examples:
      matches:
        - input: "index: the file is not BGZF compressed, cannot index: calls.vcf.gz\nexit code 255"
          facts: { path: calls.vcf.gz }
        - "Failed to read from calls.vcf: not compressed with bgzip"
        - input: |
            [E::fai_build3_core] Cannot index files compressed with gzip, please use bgzip
            [faidx] Could not build fai index ref.fa.gz.fai
          facts: { path: ref.fa.gz }
      misses:
        - "[E::bgzf_read_block] Invalid BGZF header at offset 4096"

  - code: tools/carriage-return-in-name
    kind: input
    priority: 70
    retry: after-change
    patterns:
      - '''(?<path>[^'']+)''\$''\\r''[^:]*: No such file'
      - 'No such file or directory: b?''(?<path>[^'']+)\\r'''
      - 'open (?:file )?["''`](?<path>[^"'']+)(?:\\r|\^M)["'']'
      - '(?:^|[\s"''‘`])(?<path>[^\s"''‘`\\$]+)\\r(?:[._/][\w./-]+)?["''’`]? ?(?:: |\()No such file'
      - '(?:open|read|find|access)(?: \w+){0,2} ["''‘`]?(?<path>[^\s"''‘`\\$:]+)\\r(?:[._/][\w./-]+|["''’`:])'
    except:
      - '\benv: '
    unless:
      - '\\r.{0,2}: command not found|: invalid option'
    title: a file name ends in a carriage return
    summary: The name {{short path}} was given with a carriage return at its end, so the sample sheet, list or script that it comes from has Windows line endings (CRLF).
    actions:
      - Convert that file with `sed -i 's/\r$//' FILE`, and save it with LF endings from now on.
    examples:
      matches:
        - input: "cat: 'lane1.fq.gz'$'\\r': No such file or directory"
          facts: { path: lane1.fq.gz }
        - "FileNotFoundError: [Errno 2] No such file or directory: 's1.bam\\r'"
        - input: "[E::hts_open_format] Failed to open file \"in/s1\\r.bam\" : No such file or directory"
          facts: { path: in/s1 }
        - input: "Cannot read counts.tsv\\r: No such file or directory"
          facts: { path: counts.tsv }
        - input: "step.sh: line 3: cd: $'out\\r': No such file or directory"
          facts: { path: out }
      misses:
        - "/usr/bin/env: 'python3'$'\\r': No such file or directory"
        - 'cannot open "C:\data\reads.fq": No such file or directory'
        - 'data\ref.fa: No such file or directory'
