# Data that does not fit its reference, or its own header.
lines: final
rules:
  - code: tools/unknown-contig
    kind: input
    retry: after-change
    patterns:
      - 'The sequence "(?<contig>[^"]+)" (?:was )?not found|Failed to fetch sequence in (?<contig_2>\S+)|faidx_fetch_seq failed at (?<contig_3>[^\s:]+)'
      - '(?:samtools \w+:|\[E::\w+\]) (?:cannot|could not|fail(?:ed)? to) parse region ["''](?<contig>[^"'']+)["'']'
      - 'Contig (?<contig>\S+) (?:not present in|given as location, but this contig isn''t present in) (?:the )?\w* ?sequence dictionary'
      - 'Query interval "(?<contig>[^"]+)" is not valid for this input'
      - "(?:Sequence|Reference index for) '(?<contig>[^']+)' (?:was )?not found in (?:the )?sequence dictionary"
      - 'Unable to find (?:FASTA index )?entry for (?:contig: |'')(?<contig>[^\s'']+)'
      - 'chromosome "?(?<contig>[^\s"]+)"? (?:does not exist in the genome file (?<path>\S*\w)|doesn''t present in the \.genome file|is not found among the genomic chromosomes|is not present in (?<path_2>\S*\w))'
      - "ValueError: invalid contig `(?<contig>[^`]+)`"
    except:
      - 'Query interval "[^"]+\.(?:bed|interval_list|intervals|list|vcf)(?:\.gz)?"'
    title: a contig is not in the reference
    summary: "{{contig}} names no contig or region of {{#if path}}{{short path}}{{else}}the reference or the file's header{{/if}}."
    actions:
      - "Compare the names in both files (`samtools view -H`, `bcftools view -h`, the `.fai`): `chr2` and `2` are different contigs. Then correct the name, rename the contigs (`bcftools annotate --rename-chrs`), or use the reference that the data was made with."
    examples:
      matches:
        - input: '[E::faidx_adjust_position] The sequence "chr1" was not found'
          facts: { contig: chr1 }
        - input: 'samtools depth: cannot parse region "2"'
          facts: { contig: "2" }
        - "Error: requested chromosome chr2 does not exist in the genome file sizes.txt. Exiting."
        - 'A USER ERROR has occurred: Badly formed genome unclippedLoc: Query interval "20" is not valid for this input.'
        - "A USER ERROR has occurred: Contig chrUn not present in reads sequence dictionary"
      misses:
        - '[main_samview] region "2" specifies an invalid region or unknown reference. Continue anyway.'

  - code: tools/contig-names-differ
    kind: input
    retry: after-change
    patterns:
      - 'ERROR: File (?<path>\S+) has (?:inconsistent naming convention|a record where naming convention)'
      - 'no valid exon lines in the GTF file: (?<path>\S+)'
    title: the inputs name their contigs differently
    summary: The contig names in {{short path}} do not match those of the other input, as when one says `chr2` and the other `2`.
    actions:
      - Take both files from the same source, or add or remove the `chr` prefix in one of them.
    examples:
      matches:
        - "ERROR: File peaks.bed has inconsistent naming convention for record:"
        - "Fatal INPUT FILE error, no valid exon lines in the GTF file: gencode.gtf"
      misses:
        - "***** WARNING: File peaks.bed has inconsistent naming convention for record:"

  - code: tools/reference-mismatch
    kind: input
    retry: after-change
    patterns:
      - '(?<error>(?:Input files \S+ and \S+ )?have incompatible contigs[^.]*|(?:Sequence|SAM) dictionaries (?:are not the same|differ).*|Sequences at index \d+ don''t match|Dictionary in \S+ does not match dictionary in \S+|Lexicographically sorted human genome)'
      - '(?<error>MD5 checksum reference mismatch.*|Reference sequence MD5 mismatch|Reference allele mismatch at .*|fasta (?:sequence|reference) does not match the (?:VCF )?REF allele at \S*\d|The REF prefixes differ.*)'
      - "(?<error>Query asks for data past end of contig.*|Badly formed genome unclippedLoc: Parameters to GenomeLocParser are incorrect.*)"
      - "(?<error>Cache assembly version .* do not match|Mismatch in assembly versions.*)"
      - '(?<error>The decoy file contained the names of \d+ decoy sequences, but \d+ were matched|Transcript \S+ appears in the reference but did not appear in the BAM|Please provide a reference FASTA file that includes all targets)'
    title: the inputs do not match the reference
    summary: The inputs and the reference do not belong together ({{clip error 220}}).
    actions:
      - "Use the reference and index that the data was made with. Compare contig names (`chr1` or `1`) and lengths: `samtools view -H`, `bcftools view -h`."
    examples:
      matches:
        - "A USER ERROR has occurred: Input files reference and features have incompatible contigs: No overlapping contigs found."
        - "Reference allele mismatch at chr1:100 .. REF_SEQ:'A' vs VCF:'C'\nexit code 255"
        - "[E::cram_decode_slice] MD5 checksum reference mismatch at chr1:1-19275"
      misses:
        - "A USER ERROR has occurred: A reference file is required when using CRAM files."

  - code: tools/reference-needed
    kind: input
    retry: after-change
    patterns:
      - "Unable to fetch reference #|Failed to populate reference for id|No reference specified and no embedded reference"
      - "(?:Exception|USER ERROR).*(?:A reference (?:file )?is required|reference was not provided|no reference was provided|You must provide a reference|valid CRAM reference was not supplied)"
      - "ERROR: Cannot .* without a FASTA file"
    captures:
      - '^samtools \w+: error reading file "(?<path>[^"]{2,})"'
    title: the reference is not available
    summary: The tool needs the reference sequence{{#if path}} to read {{short path}}{{/if}}, and was given none that it could use.
    actions:
      - Pass the FASTA that the data was made with (`--reference` for samtools and GATK, `--fasta` for VEP), and stage it with its `.fai`. A CRAM does not hold its reference.
    examples:
      matches:
        - "[E::cram_decode_slice] Unable to fetch reference #0:1-19275"
        - "A USER ERROR has occurred: A reference file is required when using CRAM files."
      misses:
        - "[E::cram_decode_slice] MD5 checksum reference mismatch at chr1:1-19275"

  - code: tools/missing-vep-cache
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - 'ERROR: (?<error>Cache directory \S+ not found|No cache found for \w+, version.*)'
    title: VEP did not find its cache
    summary: "VEP did not find its cache: {{clip error 250}}"
    actions:
      - Point `--dir_cache` at the folder that holds the species' folder, mount it where the job runs, and make `--species`, `--assembly` and `--cache_version` match it.
    examples:
      matches:
        - "MSG: ERROR: Cache directory /opt/vep/.vep/homo_sapiens not found"
        - "MSG: ERROR: No cache found for homo_sapiens, version 110"
      misses:
        - "MSG: ERROR: Can't detect input format"

  - code: tools/extra-contigs
    kind: input
    confidence: certain
    retry: after-change
    patterns:
      - "^Error: Invalid chromosome code '(?<contig>[^']+)'"
    title: PLINK does not know a contig
    summary: The input has variants on {{contig}}, which is not one of the chromosomes that PLINK expects.
    actions:
      - Pass `--allow-extra-chr` to accept such contigs, or `--chr-set` for a species with more chromosomes.
    examples:
      matches:
        - "Error: Invalid chromosome code 'chrUn_KI270302v1' on line 184 of --vcf file."
      misses:
        - "Error: Line 6 of --vcf file has fewer tokens than expected."

  - code: tools/undeclared-in-header
    kind: input
    retry: after-change
    patterns:
      - '\[E::bcf_write\] Unchecked error|Error encountered while parsing the input|Undefined tags in the header|Invalid BCF, .* not present in the header|found in VariantContext field .* isn''t defined in the VCFHeader'
    requires:
      - '(?<field>(?:Contig|INFO|FORMAT|FILTER) ''[^'']+'')(?: at \S+)? is not defined in the header|(?<field_2>Key \S+) found in VariantContext'
    title: a VCF's header is incomplete
    summary: The records of a VCF use {{field}}, which its header does not declare.
    actions:
      - "Add the missing header lines: `bcftools reheader --fai` for contigs, `bcftools annotate --header-lines` for fields."
    examples:
      matches:
        - input: |
            [W::vcf_parse] Contig 'scaf_9' is not defined in the header. (Quick workaround: index the file with tabix.)
            [E::bcf_write] Unchecked error (1) at scaf_9:100
            [main_vcfview] Error: cannot write to (null)
          says: [scaf_9]
      misses:
        - "[W::vcf_parse_info] INFO 'XX' is not defined in the header, assuming Type=String"

  - code: tools/unknown-field
    kind: input
    retry: after-change
    patterns:
      - 'no such tag defined in the VCF header: (?<field>[\w/.]*\w)'
      - 'the (?:INFO |FORMAT )?tag "(?<field>[^"]+)" is not defined in '
      - '^(?:Error: )?No such (?:INFO|FORMAT) (?:field|tag):? "?(?<field>\w+)'
    title: a VCF lacks a field
    summary: The command uses the field {{field}}, which the VCF's header does not define.
    actions:
      - Compare the name with those that `bcftools view -h` lists. Correct it, or add the field first (`bcftools +fill-tags` computes AF, AC and the like).
    examples:
      matches:
        - input: "Error: no such tag defined in the VCF header: INFO/AF"
          facts: { field: INFO/AF }
      misses:
        - "Error: No such sample: NA12878"

  - code: tools/unknown-sample
    kind: input
    retry: after-change
    patterns:
      - 'subset called for sample that does not exist in header: "(?<sample>[^"]+)"'
      - '^(?:Error: )?No such sample(?: in [^:]+)?: ["\[]?(?<sample>[^\s"\]]+)'
      - 'sample #\d+ not found in the header|Samples entered on command line .*not present in the VCF|Sample IDs given .* do not match samples from VCF'
      - 'Bad input: Sample (?<sample>\S+) is not in BAM header'
    title: a sample is not in the input
    summary: "{{#if sample}}The sample {{sample}}{{else}}A sample that the command names{{/if}} is not in the input's header."
    actions:
      - Compare the name with the file's own (`bcftools query -l`, `samtools samples`). A list with Windows line endings adds an unseen character to each name.
    examples:
      matches:
        - input: 'Error: subset called for sample that does not exist in header: "S9". Use "--force-samples" to ignore this error.'
          facts: { sample: S9 }
      misses:
        - "Error: Duplicate sample names (S1), use --force-samples to proceed anyway."

  - code: tools/samples-conflict
    kind: input
    retry: after-change
    patterns:
      - '(?<error>Duplicate sample names \([^)]+\)|Duplicated sample name ''[^'']+''|Duplicate sample: \S*\w|Different (?:sample names|number of samples) in \S*\w)'
    title: the inputs' samples do not fit together
    summary: "The files cannot be combined with the samples that they have: {{clip error 220}}."
    actions:
      - Use `bcftools merge` for different samples and `bcftools concat` for different regions of the same samples. Check that no file is listed twice, and rename samples with `bcftools reheader -s`.
    examples:
      matches:
        - "Error: Duplicate sample names (S1), use --force-samples to proceed anyway."
        - "Different sample names in b.vcf.gz. Perhaps \"bcftools merge\" is what you are looking for?\nexit code 255"
      misses:
        - "Error: No such sample: S1"
