# Reads: their pairing, their records and their read groups.
lines: final
rules:
  - code: tools/unpaired-reads
    kind: input
    retry: after-change
    patterns:
      - '(?<error>paired reads have different names.*|fewer reads in file specified with -\d than in file specified with -\d|Reads are improperly paired.*)'
      - "(?<error>read files are not consistent, reached the end of the one before the other one|Input paired fastq files must be the same length|In paired mode, read name 1 .* does not match read name 2.*)"
    title: R1 and R2 are not a pair
    summary: "The two read files do not hold the same reads in the same order: {{clip error 220}}"
    actions:
      - Check that R1 and R2 are of the same sample and lane, and have the same number of lines. Trim and filter them together, never one at a time; `seqkit pair` restores the pairing.
    examples:
      matches:
        - "[mem_sam_pe] paired reads have different names: \"r0\", \"x0\"\nexit code 1"
        - "Error, fewer reads in file specified with -2 than in file specified with -1"
        - "ERROR: Error in sequence file at unknown line: Reads are improperly paired. There are more reads in file 1 than in file 2."
      misses:
        - "Error: Read r0 has more read characters than quality values."

  - code: tools/library-type
    kind: input
    retry: after-change
    patterns:
      - '(?<error>(?:No )?paired-end reads were detected in \w+-end read library) ?: (?<path>\S+)'
    title: the reads are not of the library type given
    summary: "featureCounts was told another library type than {{short path}} has: {{error}}."
    actions:
      - Pass `-p` for paired-end reads, and leave it out for single-end ones. Count the two sorts separately.
    examples:
      matches:
        - "ERROR: Paired-end reads were detected in single-end read library : a.bam"

  - code: tools/malformed-fastq
    kind: input
    priority: 40
    retry: after-change
    patterns:
      - '(?<error>quality string length is not equal to sequence length|Read \S+.* has more (?:read characters than quality values|quality values than read characters)|sequence and quality have different length)'
      - "(?<error>Error in FASTQ file at line.*|Sequence and quality line must be the same length.*|(?:Sequence|Quality) header must start with.*|FATAL ERROR in reads input: short read sequence line)"
    except:
      - "Premature end of file|ended prematurely"
    title: a FASTQ record is broken
    summary: "A FASTQ record is incomplete or malformed: {{clip error 240}}"
    actions:
      - "Look at that record. If it is the last, the file was cut short: copy it again. Each record has four lines, and R1 and R2 have the same number."
    examples:
      matches:
        - "ERROR: Error in FASTQ file at line 4: Length of sequence and qualities differ"
        - "Error: Read r0 has more read characters than quality values."
        - "EXITING because of FATAL ERROR in reads input: quality string length is not equal to sequence length"
      misses:
        - "Error, fewer reads in file specified with -2 than in file specified with -1"

  - code: tools/star-unreadable-format
    kind: input
    retry: after-change
    patterns:
      - "wrong read ID line format: the read ID lines should start with|unknown file format: the read ID should start with"
      - 'the file format of the genomeFastaFile: (?<path>\S+) is not fasta'
    title: STAR cannot read an input's format
    summary: "{{#if path}}{{short path}} does not start as a FASTA file does{{else}}A read file has a record that does not start with `@` or `>`{{/if}}. STAR says so of a compressed file, which it does not unpack by itself."
    actions:
      - "{{#if path}}Unpack the FASTA first{{else}}For gzipped reads, pass `--readFilesCommand zcat`{{/if}}. If the file is plain text, look at its first lines."
    examples:
      matches:
        - input: "EXITING because of FATAL ERROR in input reads: wrong read ID line format: the read ID lines should start with @ or >"
          says: [--readFilesCommand zcat]
      misses:
        - "EXITING because of FATAL ERROR in reads input: quality string length is not equal to sequence length"

  - code: tools/missing-sam-header
    kind: input
    retry: after-change
    patterns:
      - '\[E::\w+\] (?:no SQ lines present in the header|missing SAM header)'
    title: the alignments have no header
    summary: The alignments have no `@SQ` header lines to name their contigs.
    actions:
      - Keep the header in the step that writes them (`samtools view -h`; minimap2 needs `-a`, and `--split-prefix` for an index in several parts), or add it with `samtools view -T REFERENCE`.
    examples:
      matches:
        - "[E::sam_parse1] no SQ lines present in the header"
      misses:
        - "[E::sam_parse1] SEQ and QUAL are of different length"

  - code: tools/missing-read-group
    kind: input
    retry: after-change
    patterns:
      - 'is missing the read group \(RG\) tag|contains an \(RG\) tag with the group \S+ which is not found|Read "[^"]+" has no RG tag'
      - "ERROR:+(?:MISSING_READ_GROUP|RECORD_MISSING_READ_GROUP|READ_GROUP_NOT_FOUND)"
      - '(?:Exception|USER ERROR).*(?:sample list cannot be null or empty|samples cannot be empty|Found read with no readgroup|requires a read group entry|Unknown read group:|Number of read groups must be >= 1|SAMRecord\.getReadGroup\(\)" is null)'
    title: the alignments have no read group
    summary: The alignments lack a read group (`@RG`, with a sample's name), which the tool needs.
    actions:
      - Add one with `samtools addreplacerg -r ID:lane1 -r SM:sample -r PL:ILLUMINA`, or have the aligner write it (`-R` for bwa and minimap2).
    examples:
      matches:
        - "java.lang.IllegalArgumentException: the sample list cannot be null or empty"
        - "ERROR::MISSING_READ_GROUP:Read groups is empty"
      misses:
        - "[E::bwa_set_rg] no ID within the read group line"

  - code: tools/bad-read-group-option
    kind: command
    confidence: certain
    retry: after-change
    patterns:
      - "(?<error>the read group line is not started with @RG|no ID (?:within|in|at) the read group line|the read group line contained literal <tab> characters)"
    title: the read group option is malformed
    summary: "The aligner refused the value of `-R`: {{error}}."
    actions:
      - Write it as `-R '@RG\tID:lane1\tSM:sample'`, in quotes, with each tab as a backslash and a `t`.
    examples:
      matches:
        - "[E::bwa_set_rg] no ID within the read group line"
        - "[ERROR] the read group line is not started with @RG"
      misses:
        - "ERROR::MISSING_READ_GROUP:Read groups is empty"

  - code: tools/quality-encoding
    kind: input
    retry: after-change
    patterns:
      - '(?<error>wrong encoding for quality scores|Saw ASCII character -?\d+ but expected \d+-based Phred qual|Base quality \d+ is not in the range)'
    title: the base qualities have another encoding
    summary: The base qualities are not in the encoding that the tool expects ({{error}}).
    actions:
      - Tell the tool which offset the reads use (33 or 64), or convert old Phred+64 reads with `seqtk seq -Q64 -V`.
    examples:
      matches:
        - "Saw ASCII character 35 but expected 64-based Phred qual.\nexit code 1"
      misses:
        - "Error: Read r0 has more read characters than quality values."
