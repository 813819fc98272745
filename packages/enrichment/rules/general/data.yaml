# What programs say of their files, whichever program it is: a verb, and what it was done to.
lines: final
rules:
  - code: general/file-not-found
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:file|directory|folder|path|blob|input|index|reference)s? (?:\S+ ){0,3}(?:was |is )?(?:not found|does ?n.t (?:\w+ to )?exist|could not be found|is missing|not accessible(?:$|[^ ]| [^b]))'
      - '(?:cannot|can.t|could ?n.?t|could not|unable to|fail(?:ed)? to) (?:find|locate|stat) (?:the |an? )?(?:\w+ ){0,2}(?:file|directory|index|database)|\bstat\(\) failed'
      - 'FileNotFound(?:Error|Exception)|NoSuchFileException: |non-?exist[ae]nt (?:input|file|path)|missing (?:input )?file\b'
      - '\bno (?:\w+ ){0,3}files? (?:was |were )?(?:found|matched)'
      - '(?:[./]\w+[\"''’`\])]?|[\"''‘]{2}) (?:does ?n.t|does not) (?:\w+ to )?exist'
    except:
      - '\bconfiguration file|Unable to dump|skipping delocalization|Required (?:file|directory) output|not found in task output'
    unless:
      - '\boutputs?\b.{0,20}(?:not found|does not exist)|/(?:rc|\.exitcode|[\w.-]+-rc\.txt)\b'
      - for (?:error )?diagnos[it]
    title: a file is missing
    summary: "A file was not found: {{clip said 270}}"
    actions:
      - "Check the path, and that the file is copied or mounted to where the job runs. If an earlier step should have made it, that step is the one that failed."
    examples:
      matches:
        - "ERROR: input file reads_2.fq does not exist"
        - "Error: no input files found"
        - "ERROR: 'ref/hg38' does not appear to exist"
      misses:
        - "Error: output file not found"
        - "INFO config file not found, using defaults\nthe job failed"

  - code: general/unsorted
    kind: input
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - '\bnot (?:\w+[ -]){0,2}sorted\b|(?:^|\s)unsorted(?:$|[ ,:;!)]|\.(?:$| ))|out[ -]of[ -]order|not in (?:\w+ )?order|must be (?:\w+[ -]){0,2}(?:sorted|ordered)|\bdisorder\b|requires? (?:\w+ ){0,6}sorted\b|(?:wrong|incorrect|unexpected) (?:sort )?order'
    title: an input is not sorted
    summary: "An input is not in the order that the program needs: {{clip said 240}}"
    actions:
      - "Sort it first: `samtools sort` for alignments, `bcftools sort` for variants, `sort -k1,1 -k2,2n` for BED, and `LC_ALL=C sort` on the key for plain text."
    examples:
      matches:
        - "merge: regions.txt:5: is not sorted"
        - "Error: the records are out of order at line 7"
      misses:
        - "Sorting: 3 of 4 chunks are not sorted yet\nFinished"

  - code: general/bad-input
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '(?:^|[\s(])(?:corrupt(?:ed|ion)?|truncated|damaged)(?:$|[ ,:;!)]|\.(?:$| ))|\bis (?:incomplete|malformed)\b'
      - '(?:checksum|crc\d*|md5|sha\d+) (?:\w+ ){0,2}(?:mismatch|error|fail|does ?n.t match|did not match)|(?:bad |invalid |incorrect |wrong )(?:checksum|crc|data check|header check)|^\S+: FAILED$'
      - 'premature (?:end|EOF)|unexpected(?:ly)? (?:end|EOF)|(?:ended|ends) (?:unexpectedly|prematurely|before)|\bEOF(?:Error|Exception| marker)|short read\b|error: End of file|not enough (?:data|bytes)|unexpected (?:\S+ ){0,4}file size'
      - '(?:error|fail\w*|unable|cannot|could not) (?:\w+ ){0,3}(?:decompress|inflat|uncompress|decod)\w*|(?:decompress|inflat)\w+ (?:\w+ )?(?:error|fail)|moov atom not found|java\.util\.zip\.(?:DataFormat|Zip)Exception'
    except:
      - '(?:output|log|message|trace|line)s? (?:is |was |were )?(?:truncated|incomplete)|\[truncated|<truncated|truncated\]|double free|heap|stack|memory corruption|corrupted (?:size|double|top)|while looking for|syntax error|since they might'
    title: an input is damaged
    summary: "An input is damaged or cut short: {{clip said 260}}"
    actions:
      - "Check the file where it is stored (its size, its checksum, `gzip -t`), and fetch or make it again. A copy or an earlier step that broke off leaves such a file."
    examples:
      matches:
        - "Error: reads.fq is corrupt"
        - "unpack: error while decompressing a.gz"
        - "a.fq.gz: FAILED\nexit code 1"
      misses:
        - "Error: the output is truncated to 100 lines"

  - code: general/empty-input
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:input|file|table|dataset|data|matrix|alignment|sequence|database|list)s? (?:\S+ ){0,2}(?:is|are|was|appears to be|seems to be) empty|\w\.\w{1,5}\W? is empty|\bempty (?:input|file(?:$|[ :.])|table|data|matrix|sequence|alignment)'
      - '\b(?:no|zero) (?:valid |usable |input |mapped |aligned )?(?:reads|records|sequences|variants|alignments|samples|rows|lines|entries|features|transcripts|sites|columns)(?: (?:\w+ )?(?:found|in|to|read|loaded|left|remain\w*|available|present|detected|pass\w*)\b|[.!]?$)|(?:contains?|has|found) (?:no|zero|0) (?:\w+ )?(?:reads|records|sequences|variants|alignments|samples|rows|data)\b'
    title: an input is empty
    summary: "An input holds nothing that the program can use: {{clip said 245}}"
    actions:
      - "Look at the step that made it: it may have failed without saying so, or filtered everything out. This command's own filters can do the same."
    examples:
      matches:
        - "Error: input file calls.vcf is empty"
        - "fatal: no sequences found in proteins.faa"
      misses:
        - "INFO no reads found in lane 3, skipping\nexit code 1"

  - code: general/wrong-format
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:is not |are not |was not |is neither )(?:an? |in )?(?:valid |proper |supported |recogni[sz]ed )?(?:\w+ )?(?:fast[aq]|[bs]am|cram|[vb]cf|bed\d*|g[tf]f3?|[ct]sv|json|xml|hdf5?|parquet|avro|gzip|bgzf|bzip2|[xl]z|zstd|zip|tar|png|jpeg|tiff|pdf|newick|phylip|stockholm|sqlite|database|archive)\b|\bnot (?:an? |in )(?:valid )?(?:fast[aq]|[bs]am|cram|[vb]cf|bed\d*|g[tf]f3?|[ct]sv|json|xml|hdf5?|parquet|avro|gzip|bgzf|bzip2|[xl]z|zstd|zip|tar|png|jpeg|tiff|pdf|newick|phylip|stockholm|sqlite|database|archive|text)(?: data)? (?:file|format)|not compressed with'
      - 'does ?n.?t (?:\w+ )?(?:look like|(?:appear|seem) to be|(?:start|begin) with)|(?:expected to|should|must) (?:start|begin) with \W|does not (?:look like|(?:appear|seem) to be|(?:start|begin) with)'
      - '(?:unknown|unrecogni[sz]ed|unsupported|invalid|wrong|incorrect|improper|unexpected|bad) (?:\w+ ){0,2}(?:file ?type|file format|input format|magic|signature\b.*\bfile)|(?:file|input|sequence) (?:format|type) (?:is )?(?:not recogni[sz]ed|unknown|not supported)|format not recogni[sz]ed'
      - '(?:determine|detect|guess|identify|recogni[sz]e) (?:the )?(?:\w+ ){0,2}(?:format|types? (?:of|for)|file type|image file)|not detected as|file signature not found|Invalid data found when processing input'
    except:
      - "like an? (?:option|flag|command)|^Option |to be (?:installed|running|set|available)"
      - '\bnot in the \w+ header'
    title: an input has another format
    summary: "An input is not in the format that the program expects: {{clip said 240}}"
    actions:
      - "See what the file really is (`file`, `head`), and convert it or give the right one. A failed download often leaves an error page under the file's name."
    examples:
      matches:
        - "java.lang.RuntimeException: gs://a/b is not a Parquet file."
        - "Error: reads file does not look like a FASTQ file"
      misses:
        - "Error: this does not look like an option"
        - "Error: sample S1 is not in the VCF header"

  - code: general/malformed-data
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:bad |(?:malformed|invalid|illegal|ill-formed|incorrect|improper|unexpected|unrecogni[sz]ed|unparse?able|unterminated|duplicated?|non-numeric) )(?:\S+ ){0,2}(?:input|files?|data|lines?|records?|entry|rows?|reads?|sequences?|alignments?|headers?|fields?|columns?|tables?|matrix|index|characters?|bytes?|formats?|blocks?|streams?|intervals?|coordinates?|positions?|alleles?|genotypes?|quality|cigar|tokens?|tree|fast[aq]|[bs]am|cram|[vb]cf|bed\d*|g[tf]f3?|[ct]sv|json|xml|hdf5?|parquet|avro|gzip|bgzf|bzip2|[xl]z|zstd|zip|tar|png|jpeg|tiff|pdf|newick|phylip|stockholm|sqlite|database|archive)\b'
      - '\bpars(?:e|er|ing) ?(?:error|fail|exception)|(?:error|fail\w*|unable|cannot|can.t|could ?n.?o?t|problem) (?:to |while |in |when )?(?:pars|tokeniz)(?:e|ing)\b|not well-formed|Expecting value: line|(?:^|\s)malformed(?:$|[ ,:;!)]|\.(?:$| ))|(?:[^r]Format|Decode|Parse|Malformed(?:CSV|Json|Input))(?:Error|Exception)'
      - '(?:fail(?:ed|ure)? to|unable to|could not|cannot|error) (?:read|reading) (?:\w+ ){0,2}(?:header|record|line)'
      - '\berror in (?:the )?(?:\S+ )?(?:fast[aq]|[bs]am|cram|[vb]cf|bed\d*|g[tf]f3?|[ct]sv|json|xml|hdf5?|parquet|avro|gzip|bgzf|bzip2|[xl]z|zstd|zip|tar|png|jpeg|tiff|pdf|newick|phylip|stockholm|sqlite|database|archive|input|sequence|data) (?:file|record|line|format)|(?:fast[aq]|[bs]am|cram|[vb]cf|bed\d*|g[tf]f3?|[ct]sv|json|xml|hdf5?|parquet|avro|gzip|bgzf|bzip2|[xl]z|zstd|zip|tar|png|jpeg|tiff|pdf|newick|phylip|stockholm|sqlite|database|archive) (?:format|syntax) error'
      - '(?:too (?:few|many)|wrong number of|not enough|missing|fewer|expected (?:at least )?\d+) (?:\w+ )?(?:columns?|fields?|tokens|elements)\b|number of (?:columns|fields)|did not have \d+ elements|\bline \d+ (?:has|contains|is|did|does)\b|\bquality (?:\w+ )?(?:length|values|string|scores?)\b|sequence and qualit'
      - 'cannot (?:be )?convert(?:ed)? (?:\S+ ){1,3}to (?:an? )?(?:int|float|num|double)|is not (?:an? )?(?:valid )?(?:integer|number|numeric)\b'
      - 'Fortran runtime error: Bad (?:value during|integer|real number|logical value|repeat count)|forrtl: severe \((?:24|59|64|67)\)'
    except:
      - '\b(?:option|flag|argument|parameter|command.line|config\w*|query|expression|regex|URL|WDL|workflow|template|request|response|policy|filter|token|required field|format specification|Workflow\w*|while parsing value)\b|unexpected input in "|unexpected end of|bad file (?:format|descriptor)|\boutput (?:field|format|column)|\s--\w|(?:Type|Attribute|Name|Syntax|Index)Error'
    unless: ['^usage\b']
    title: an input is malformed
    summary: "An input is not in the form that the program expects: {{clip said 240}}"
    actions:
      - "Look at the place that the message names, and correct the file or the step that writes it. Stray headers, spaces for tabs and Windows line endings are the usual faults."
    examples:
      matches:
        - "Error: malformed BED entry at line 9"
        - "Error in pixReadStream: failed to read the header"
        - "convert: line 12 has 3 columns\nexit code 1"
      misses:
        - "Error: invalid option --records"

  - code: general/inputs-disagree
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:different|unequal|differing|inconsistent|mismatch(?:ed|ing)?|incompatible) (?:\w+ )?(?:numbers?|lengths?|sizes?|names?|counts?|dimensions?|shapes?|contigs?|samples|headers?|references?)\b|(?:length|size|name|count|allele|sample|header|reference|dimension|shape)s? (?:\w+ )?(?:mismatch|differ)'
      - '(?:number|length|size|name|id|sequence|sample|header|allele|reference|dictionar\w+)s?\b.{0,100}\b(?:do(?:es)? ?n.?o?t (?:match|agree|equal)|(?:is|are) (?:not (?:the same|equal)|different from)|must (?:all )?(?:be|have) (?:of )?(?:the same|equal))'
      - '\b(?:more|fewer|less) (?:reads|records|sequences|lines|rows)\b.{0,60}\bthan\b|improperly paired|not (?:properly )?paired|out of sync|not (?:all )?(?:of )?the same length'
    except:
      - "regex|pattern|regular expression|certificate|signature|checksum|\\b(?:sha\\d+|md5) doe"
    title: the inputs do not belong together
    summary: "The inputs do not agree with each other: {{clip said 250}}"
    actions:
      - "Check that the files are of the same sample, run and reference, and that none was cut short or filtered by itself."
    examples:
      matches:
        - "Error: the two files have different numbers of records"
        - "ERROR: sequence length 98 does not match 100"
      misses:
        - "Error: the password does not match"

  - code: general/not-in-input
    kind: input
    priority: 25
    confidence: possible
    retry: after-change
    patterns:
      - '\b(?:contig|chromosome|sequence|sample|column|field|gene|transcript|region|attribute|tag|reference|read group|variant|feature|taxon|taxid|label|entry|key|id)s?\b.{0,80}\b(?:not (?:be )?(?:found|present|defined|listed)|does ?n.?o?t exist|is missing|(?:is|are) not) (?:in|from)\b'
      - '\b(?:contig|chromosome|sequence|sample|column|region|gene|transcript)s? (?:name )?\S+ (?:was |is )?(?:not found|does ?n.?o?t exist|unknown|missing)'
      - '\b(?:unknown|invalid|missing|no such|undefined|unrecogni[sz]ed) (?:contig|chromosome|sequence|sample|column|table|reference name)s?\b'
      - '(?:cannot|can.t|could ?n.?o?t|unable to|failed to) find (?:\w+ ){0,4}(?:contig|chromosome|sequence|sample|column|entry|attribute|gene)s?\b'
    except:
      - '(?:Attribute|Name|Import|ModuleNotFound)Error|environment|\bPATH\b|config'
    title: an input lacks something that the job names
    summary: "An input does not have something that the job names: {{clip said 240}}"
    actions:
      - "Compare the name with those in the file, letter for letter: `chr2` and `2` are different contigs. Then correct the name, or use the file that has it."
    examples:
      matches:
        - "Error: sample NA1 is not present in the header"
        - "plot: unknown column \"depth\"\nexit code 2"
      misses:
        - "Error: queue main was not found"

  - code: general/not-read
    kind: input
    priority: 25
    confidence: possible
    patterns:
      - '(?:failed to|unable to|could not|couldn.t|error) (?:download|localiz|localis)(?:e|ing)?\b'
      - '(?:fail(?:ed|ure)? to|unable to|could ?n.?o?t|cannot|can.t|error(?: while| in| on)?|problem) (?:open|read|load)(?:ing)?\b(?: \S+){0,5} (?:file|input|database|index|reference|from|for reading|\S*\w[./]\w)'
      - '\b(?:open|read|reading|opening) (?:\S+ )?failed\b|\bfile (?:\S+ )?(?:could not|cannot) be (?:opened|read)'
    except:
      - '\boutput\b|for writ|or create|open URL|such file --|\bfont\b|/dev/|(?:open|read|load)\w* (?:\S+ ){0,3}\S*config|config\S* (?:\S+ ){0,3}(?:open|read|load|could|cannot)|(?:shared|dynamic|native|load) librar|shared object|\.so\b|plugin|module|\bclass\b|credential|display|/(?:rc|stderr|stdout|\.exitcode)\b|-rc\.txt'
      # These are as often written as read.
      - "open (?:the )?(?:dump|log|checkpoint|report|results?) file"
      # Only the folder shows whether it was to be read or written.
      - 'open (?:file )?\W{0,3}(?:results?|figures?|plots?|outputs?|reports?|logs?|te?mp)/'
    title: an input could not be read
    summary: "An input could not be fetched or read: {{clip said 256}}"
    actions:
      - "Check that it exists where the job runs, that it is whole, and that the job may read it."
    examples:
      matches:
        - "Error: failed to download https://example.org/ref.fa"
        - "ERROR: Failed to open file: in/a.fq.gz"
      misses:
        - "Error: could not open output file a.sam"

  - code: general/not-written
    kind: output
    priority: 25
    confidence: possible
    patterns:
      - '(?:failed to|unable to|could not|couldn.t|error) (?:delocali[sz](?:e|ing)\b|upload(?:ing)?\b.{0,80}(?:output|result|://))|Did not find output file|\b(?:expected|required) output (?:file )?(?:\S+ )?(?:was |is )?(?:not found|missing|does not exist)'
    exited: false
    title: an output could not be stored
    summary: "An output was not made or could not be stored: {{clip said 250}}"
    actions:
      - "Check that the command writes it, that its destination exists and that the job may write there."
    examples:
      matches:
        - "Error: failed to upload results to gs://a/b"
      misses:
        - "java.io.IOException: Failed to upload authentication file"

  - code: general/output-not-opened
    kind: output
    priority: 40
    confidence: possible
    retry: after-change
    patterns:
      - '(?:fail(?:ed|ure)? to|unable to|could ?n.?o?t|cannot|can.t|error) (?:open|create|write|writing|opening|creating)(?: to)? (?:(?:\S+ ){0,2}(?:output|out ?file|for writ)|or create)|\bopen \S+ (?:for|in mode|with mode) \W[wa][bt+]?\W'
      - '^Error in (?:grDevices::)?(?:pdf|png|jpeg|tiff|bmp|svg|postscript|cairo_\w+)\(.*(?:cannot|could not) open file|^Error in (?:grDevices::)?(?:pdf|postscript)\(.* :$'
      - '(?:cannot|could not|unable to|failed to) create (?:regular |temporary )?(?:file|directory)\b.*No such file|\boutput (?:file|director\w+|folder|path)\b.{0,100}(?:does ?n.?o?t exist|not writ[ae]ble|already exists)|already exists;\s+not overwritten|\bfile \W?\S+\.\w+\W? already exists'
    except:
      - "Permission denied|not permitted|Read-only|No space|quota|Too many open|output format"
    title: an output could not be written
    summary: "An output could not be written: {{clip said 260}}"
    actions:
      - "Make its folder first (`mkdir -p`), and check that the job may write there and that nothing of that name is in the way."
    examples:
      matches:
        - "Error: Could not open alignment output file /mnt/out/a.sam"
        - "cp: cannot create regular file 'out/a.txt': No such file or directory"
      misses:
        - "Error: cannot open output file a.sam: No space left on device"

  - code: general/announced-output
    kind: output
    priority: 35
    confidence: possible
    retry: after-change
    patterns:
      - '(?:failed to|unable to|could ?n.?o?t|cannot|can.t) open (?:the )?(?:file:? )?\W?(?<path>[\w./-]+\.\w+)\W{0,2}$'
    analyser: announcedOutput
    title: an output could not be written
    summary: The program could not open {{short path}}, which it had set out to write.
    actions:
      - "Make its folder first (`mkdir -p`), and check that the job may write there."
    examples:
      matches: ["Saving the model to fits/a.rds\nError: cannot open file 'fits/a.rds'"]
      misses: ["Creating an index from refs/a.fa\nError: cannot open file 'refs/a.fa'"]

  - code: general/write-failed
    kind: output
    priority: 25
    confidence: possible
    patterns:
      - '(?:fail(?:ed|ure)? to|unable to|could ?n.?o?t|cannot|can.t|error) (?:write|writing|save|saving|create (?:the |a )?(?:directory|folder|file))\b.{0,80}\w[./]\w|\bwrite error on \S'
    except:
      - '(?:\s|[^v]/)std(?:out|err)\b|Broken pipe|\b(?:log|cache|lock)\b|://'
    exited: true
    title: an output could not be written
    summary: "An output could not be written: {{clip said 260}}"
    actions:
      - Make its folder first (`mkdir -p`), and check that the job may write there and that the disk has room.
    examples:
      matches:
        - "Error: unable to write to out/a.tsv\nexit code 1"
        - "count: write error on /dev/stdout\nexit code 2"
      misses:
        - "Error: unable to write the cache /home/a/.cache/x\nexit code 1"

  - code: general/no-index
    kind: input
    priority: 30
    confidence: possible
    retry: after-change
    patterns:
      - '\bno (?:\w+ )?index (?:\w+ )?(?:found|for|available)|\bnot (?:been )?indexed|\b(?:must|needs? to) be indexed|index (?:\w+ )?is (?:older|out of date|required|incompatible)|incompatible ind(?:ex|ices)'
    title: an index is missing or does not fit
    summary: "An input's index is missing or does not fit it: {{clip said 250}}"
    actions:
      - Make the index again from that file, with the version of the tool that reads it, and keep the two together.
    examples:
      matches:
        - "ERROR: the database is not indexed"
      misses:
        - "IndexError: list index out of range"
