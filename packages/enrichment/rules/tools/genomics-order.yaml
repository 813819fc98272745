# Inputs in the wrong order, and the indexes that depend on order.
lines: final
rules:
  - code: tools/unsorted-input
    kind: input
    retry: after-change
    patterns:
      - "(?<error>Unsorted positions on sequence.*|Chromosome blocks not continuous|NO_COOR reads not in a single block)"
      - '(?<error>The input is not sorted \(.*\)|Data is not position sorted|file is not sorted by (?:position|chromosome|coordinate)|The reads are not sorted.*|not in coordinate sorted order|queryname sorted, must be sorted by coordinate)'
      - 'Sorted input specified, but the file (?<path>\S+) has the following (?<error>out of order record|record with a different sort order)'
      - 'file (?<path>\S+) is (?<error>not sorted lexicographically)|(?<error_2>sort ordering) for file (?<path_2>\S+) is inconsistent|(?<error_3>Chromosome \S+ found in non-sequential lines)'
      - "(?:Exception|USER ERROR).*?(?<error>(?:must be|is not|are not) coordinate.sorted|must be sorted by coordinate|either coordinate or query sorted|not sorted by (?:start position|coordinates)|(?:Alignments|Features|records were) added out of order)"
      - "^Error: (?<error>The file is not sorted, .*|.* has a split chromosome)|(?<error_2>The input file appears to be unsorted)"
    except:
      - "Sort order is queryname"
    captures:
      - '(?:failed to create index for "|tbx_index_build\d? failed: )(?<path>[^"\s]+)'
      - '^(?<alignments>samtools|\[markdup\]|\[E::(?:sam_index|bam_plp_push)\]|.*(?:either coordinate or query sorted|Alignments added out of order))'
      - "(?<intervals>Sorted input specified|not sorted lexicographically|sort ordering for file)"
      - "(?<plink>has a split chromosome)"
    title: an input is not sorted
    summary: "{{#if (eq path '-')}}The standard input{{else if path}}{{short path}}{{else}}An input{{/if}} is not sorted by position ({{clip error 150}})."
    actions:
      - "Sort it first{{#if plink}}, with `plink2 --make-pgen --sort-vars`{{else if intervals}}: `sort -k1,1 -k2,2n` for BED, `samtools sort` for BAM. All inputs need their contigs in the same order{{else if alignments}}, with `samtools sort`{{else}}: `samtools sort` for alignments, `bcftools sort` for variants, `sort -k1,1 -k2,2n` for BED{{/if}}."
    examples:
      matches:
        - input: |
            [E::hts_idx_push] Unsorted positions on sequence #2: 13638 followed by 8528
            samtools index: failed to create index for "s1.bam"
          facts: { path: s1.bam }
          says: [samtools sort]
        - input: "Error: Sorted input specified, but the file peaks.bed has the following out of order record"
          says: [peaks.bed, "sort -k1,1 -k2,2n"]
        - "[markdup] error: queryname sorted, must be sorted by coordinate."
        - "picard.PicardException: Input BAM must be sorted by coordinate"
      misses:
        - "picard.PicardException: Input file must be sorted by queryname"

  - code: tools/needs-name-order
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - "Coordinate sorted, require grouped/sorted by queryname"
      - "(?:Exception|USER ERROR).*(?:must be (?:sorted by queryname|queryname.sorted)|is not queryname sorted|added out of order.*Sort order is queryname|cannot be coordinate sorted)"
    title: the alignments are not in order of name
    summary: The tool needs the alignments in order of read name, with mates together, and they are in another order.
    actions:
      - Run `samtools sort -n` first (for Picard and GATK, `SortSam --SORT_ORDER queryname`, which orders names differently), and sort by position afterwards.
    examples:
      matches:
        - "[bam_mating_core] ERROR: Coordinate sorted, require grouped/sorted by queryname."
        - "picard.PicardException: Input file must be sorted by queryname"
      misses:
        - "[markdup] error: queryname sorted, must be sorted by coordinate."

  - code: tools/needs-fixmate
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - 'no (?<tag>ms score|MC) tag\. Please run samtools fixmate'
    title: the alignments lack mate tags
    summary: The alignments have no {{tag}} tag, which `samtools fixmate -m` adds.
    actions:
      - "Run the steps in this order: `samtools collate`, `samtools fixmate -m`, `samtools sort`, `samtools markdup`."
    examples:
      matches:
        - "[markdup] error: no ms score tag. Please run samtools fixmate on file first."
      misses:
        - "[markdup] error: not in coordinate sorted order."

  - code: tools/overlapping-parts
    kind: input
    retry: after-change
    patterns:
      - 'The chromosome block (?<contig>\S+) is not contiguous'
    title: the files to join are out of order
    summary: The files given to `bcftools concat` overlap or are out of order, so the records of {{contig}} are not in one block.
    actions:
      - List the files in the order of the genome (a glob puts 10 before 2), or index them and pass `-a`.
    examples:
      matches:
        - "The chromosome block chr1 is not contiguous, consider running with -a.\nexit code 255"
      misses:
        - "[E::hts_idx_push] Chromosome blocks not continuous"

  - code: tools/missing-index
    kind: input
    retry: after-change
    patterns:
      - 'Fasta (?:index|dict|bgzip index) file (?:(?:file://)?(?<path>\S.*?) )?for reference .*does not exist'
      - 'An index is required but was not found for file (?<path>[^\s\\"''‘’`,()]*[\w/*])'
      - '(?:(?:Could not|Cannot|Failed to|fail to) (?:retrieve|load) (?:the )?index(?: file)? (?:for|of|from)(?: input file)?|could not load .tbi(?:/.csi)? index of) [\\"''‘’`]*(?<path>[^\s\\"''‘’`,()]*[\w/*])'
      - '(?<path>\S+): could not load index'
      - 'Input (?<path>\S+) must support random access to enable'
      - '(?:No index for bam file|Index not found for:|No sequence dictionary found for|but file is not indexed:) (?<path>\S*\w)'
      - "fail to locate the index files|Traversal by intervals was requested but some input files are not indexed|Random alignment retrieval only works for indexed|Could not find/load indexes|fetch called on bamfile without index|No index is available for this|INPUT file must have an index|but no (?:index|dictionary) file was found|Please index input VCF|index file .{1,8} must be provided"
      - 'does not appear to have an index|^Fail to open index for (?<path>\S+\.(?:bam|cram))$'
    except:
      - "idx_find_and_load"
    captures:
      - "Could not retrieve index file for '(?<path>[^']+)'"
    title: an index is missing
    summary: The tool needs an index that is not beside its data file{{#if path}} ({{short path}}){{/if}}.
    actions:
      - Make the index (`samtools index` for BAM and CRAM, `tabix` for VCF and BED, `samtools faidx` and `samtools dict` for FASTA, `bwa index` for bwa) and {{#if wdl}}declare it as a `File` input too, so that it is copied beside the data{{else}}stage it beside the data{{/if}}.
    examples:
      matches:
        - "[E::bwa_idx_load_from_disk] fail to locate the index files"
        - input: "A USER ERROR has occurred: Fasta dict file file:///ref/hg38.dict for reference file:///ref/hg38.fa does not exist."
          facts: { path: /ref/hg38.dict }
        - input: "Failed to open calls.vcf.gz: could not load index"
          facts: { path: calls.vcf.gz }
        - input: |
            [E::idx_find_and_load] Could not retrieve index file for 's1.bam'
            samtools view: Random alignment retrieval only works for indexed SAM.gz, BAM or CRAM files.
          facts: { path: s1.bam }
        - "Fail to open index for in/s1.bam"
      misses:
        - "[E::idx_find_and_load] Could not retrieve index file for 's1.bam'"
        - "Error: Failed to open index for s1.bam: Permission denied"

  - code: tools/missing-aligner-index
    kind: input
    retry: after-change
    patterns:
      - '"(?<path>[^"]+)" does not exist or is not a (?<program>Bowtie 2) index'
      - 'Could not locate a (?<program>Bowtie|HISAT2) index corresponding to basename "(?<path>[^"]+)"'
      - '^EXITING because of .*could not open (?:genome )?file:? (?<path>\S+/(?:genomeParameters\.txt|chr(?:Name|Start|Length)\.txt|Genome|SA|SAindex))$'
      - 'The index version file (?<path>\S+) doesn''t seem to exist.*(?<program>salmon)'
    title: the aligner's index is missing
    summary: '{{or program "STAR"}} did not find its index{{#if path}} at {{short path}}{{/if}}.'
    actions:
      - Give the prefix or folder that the index was built with, and {{#if wdl}}declare all of its files as inputs{{else}}stage all of its files{{/if}}.
      - If there is none, build it with `bowtie2-build`, `STAR --runMode genomeGenerate` or `salmon index`, whichever is the aligner's.
    examples:
      matches:
        - '(ERR): "ref/hg38" does not exist or is not a Bowtie 2 index'
        - "EXITING because of FATAL ERROR: could not open genome file star//genomeParameters.txt"
        - "Exception : [Error: The index version file idx/versionInfo.json doesn't seem to exist.  Please try re-building the salmon index.]"
      misses:
        - "EXITING because of fatal input ERROR: could not open readFilesIn=r1.fq"

  # An older index alone is harmless, since copying changes a file's time.
  - code: tools/stale-index
    kind: input
    retry: after-change
    patterns:
      - 'Invalid (?:BGZF|GZIP) header|BGZF block offset \d+ set beyond|retrieval of region .*failed|Invalid file pointer'
    requires:
      - 'The index file is older than the data file: (?<path>\S+)|index file (?<path_2>\S+) is older than'
    unless:
      - '\[W::bam_hdr_read\] EOF marker is absent|No BGZF EOF marker'
    title: an index is out of date
    summary: The index {{short path}} is older than its data file, and reading by it failed, so it was probably made for an earlier version of the file.
    actions:
      - Make the index again (`samtools index`, `tabix -f`), in the step that writes the data file.
    examples:
      matches:
        - input: |
            [W::hts_idx_load3] The index file is older than the data file: s1.bam.bai
            [E::bgzf_read_block] Invalid BGZF header at offset 20480
          facts: { path: s1.bam.bai }
      misses:
        - "[W::hts_idx_load3] The index file is older than the data file: s1.bam.bai"
        - "[E::bgzf_read_block] Invalid BGZF header at offset 20480"

  - code: tools/incompatible-index
    kind: input
    retry: after-change
    patterns:
      - '(?<error>Genome version: \S+ is INCOMPATIBLE.*|old Genome is INCOMPATIBLE.*|is incompatible with the current STAR version|read no value for the versionGenome parameter)'
      - '(?<error>This version of salmon does not support indexing using the RapMap index|Index is corrupt: File size for \S+ should have been.*)'
      - '(?<error>Error reading (?:block of )?_\w+\[\] array)'
      - '(?<error>incompatible indices\. Found version.*|Database was built with a different version of Diamond|Not a valid version \d database)'
    title: the aligner cannot use its index
    summary: "The index was not built by this version of the aligner, or is incomplete: {{clip error 200}}"
    actions:
      - Build the index again with the version that the job runs, or run the version that built it.
    examples:
      matches:
        - "EXITING because of FATAL ERROR: Genome version: 2.7.1a is INCOMPATIBLE with running STAR version: 2.7.10b"
        - "Error reading _ebwt[] array: 1024, 4096"
        - "Error: incompatible indices. Found version 10, expected version 13"
      misses:
        - "EXITING because of FATAL ERROR: could not open genome file star//genomeParameters.txt"

  - code: tools/kraken-database
    kind: input
    retry: after-change
    patterns:
      - '(?<error>database \(".*"\) does not contain necessary file \S+\.k2d|unable to find \S+ in \$KRAKEN2_DB_PATH|classify: Error reading in hash table)'
    title: Kraken cannot use its database
    summary: "Kraken did not find a whole database: {{clip error 220}}"
    actions:
      - Give `--db` the unpacked folder that holds `hash.k2d`, `opts.k2d` and `taxo.k2d`, and compare their sizes with the source's.
    examples:
      matches:
        - 'kraken2: database ("./db") does not contain necessary file taxo.k2d'
        - "kraken2: unable to find standard.tgz in $KRAKEN2_DB_PATH (undefined)"

  - code: tools/needs-csi-index
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - 'Region \S+ cannot be stored in a (?<format>bai|tbi) index'
    title: a contig is too long for the index
    summary: A position lies beyond 512 Mb, the most that a {{format}} index can hold.
    actions:
      - Make a CSI index instead (`samtools index -c`, `tabix -C`).
    examples:
      matches:
        - "[E::hts_idx_check_range] Region 536870922..536871063 cannot be stored in a bai index. Try using a csi index"
      misses:
        - "[E::hts_idx_check_range] Region 5..9000 cannot be stored in a csi index. Please check headers match the data"
