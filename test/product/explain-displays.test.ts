// Logs whose form puts something other than the cause in view.
import { expect, test } from 'vitest';
import { inRepository } from '../harness/command.ts';

const { explain }: typeof import('@causedby/cli') = await import(inRepository('dist/index.js'));

const BAR = ' 45%|████▌     | 9/20 [00:01<00:02,  3.10it/s]';
const traceback = (raised: string, { frame = 'File "a.py", line 3, in <module>', source = 'main()' } = {}) => [
  'Traceback (most recent call last):',
  `  ${frame}`,
  `    ${source}`,
  raised,
];
const DURING = ['', 'During handling of the above exception, another exception occurred:', ''];
const badTermination = (signal: string) => [
  '='.repeat(83),
  '=   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES',
  '=   RANK 1 PID 2312 RUNNING AT n1',
  `=   KILLED BY SIGNAL: ${signal}`,
  '='.repeat(83),
];
const ofRank = (rank: number, lines: string[]) => lines.map((line) => `[rank${rank}]: ${line}`);

test.each<[string, string[], string, string]>([
  [
    "Rich's box of source",
    [
      '╭──────── Traceback (most recent call last) ────────╮',
      '│ /w/a.py:5 in load                                 │',
      '│   4 │   │   raise MemoryError("out of memory")    │',
      '│ ❱ 5 │   return {}[x]                              │',
      '╰───────────────────────────────────────────────────╯',
      'KeyError: 1',
    ],
    'python/exception',
    'KeyError: 1',
  ],
  [
    'a message in a box',
    ['╭─ Error ────────────────╮', '│ No such option: --nope │', '╰────────────────────────╯'],
    'general/bad-option',
    'No such option: --nope',
  ],
  [
    "a notebook's source",
    [
      'KeyError                       Traceback (most recent call last)',
      'Cell In[3], line 2',
      '      1     raise MemoryError("out of memory")',
      '----> 2 table[1]',
      '',
      'KeyError: 1',
    ],
    'python/exception',
    'KeyError: 1',
  ],
  [
    "Loguru's values",
    traceback('KeyError: 1', { source: 'main("out of memory")' }).with(1, '> File "a.py", line 3, in <module>'),
    'python/exception',
    'KeyError: 1',
  ],
  [
    'an import that was only tried',
    [
      ...traceback("ModuleNotFoundError: No module named 'ujson'"),
      ...DURING,
      ...traceback("PermissionError: [Errno 13] Permission denied: '/ref/a.fa'"),
    ],
    'linux/permission-denied',
    '/ref/a.fa',
  ],
  [
    'an import whose handler only says it again',
    [
      ...traceback("ModuleNotFoundError: No module named 'pysam'"),
      ...DURING,
      ...traceback('RuntimeError: a package is missing', { source: 'raise RuntimeError("a package is missing")' }),
    ],
    'python/module-not-found',
    'pysam',
  ],
  [
    'an import whose fallback lacks the same library',
    [
      ...traceback('ImportError: libxslt.so.1: cannot open shared object file: No such file or directory'),
      ...DURING,
      ...traceback("ModuleNotFoundError: No module named 'elementtree'"),
    ],
    'linux/missing-library',
    'libxslt',
  ],
  [
    "a finaliser's exception",
    [
      ...traceback('ZeroDivisionError: division by zero'),
      ...traceback("OSError: [Errno 16] Device or resource busy: '.nfs01'", {
        frame: 'File "/usr/lib/python3.11/multiprocessing/util.py", line 300, in _run_finalizers',
      }),
    ],
    'python/exception',
    'ZeroDivisionError',
  ],
  [
    "a logger's own fault",
    [
      '--- Logging error ---',
      ...traceback('TypeError: not all arguments converted', { frame: 'File "logging.py", line 9, in emit' }),
      'ERROR: no variants pass the filter',
    ],
    'general/empty-input',
    'no variants',
  ],
  [
    'a rank that lost its peer',
    [
      ...ofRank(1, traceback('ZeroDivisionError: division by zero')),
      ...ofRank(0, traceback('RuntimeError: [gloo/transport/tcp/pair.cc:534] Connection closed by peer [10.0.0.2]:42')),
      'Root Cause (first observed failure):',
      '  host      : n1',
    ],
    'python/exception',
    'ZeroDivisionError',
  ],
  [
    'what the JVM suppressed',
    [
      'Exception in thread "main" java.lang.RuntimeException: no result',
      '\tat a.B.main(B.java:1)',
      '\tSuppressed: java.io.IOException: Stream closed',
      '\t\tat a.B.close(B.java:9)',
      '\tCaused by: java.net.SocketException: Connection reset',
      'Caused by: java.lang.NumberFormatException: For input string: "NA"',
      '\tat a.B.parse(B.java:5)',
    ],
    'jvm/bad-value',
    '"NA"',
  ],
  [
    "Julia's frames",
    [
      'ERROR: LoadError: BoundsError',
      'Stacktrace:',
      ' [1] top-level scope',
      '   @ ~/a.jl:9',
      'in expression starting at a.jl:9',
    ],
    'tools/error',
    'BoundsError',
  ],
  ['a kill behind a progress bar', ['Loading', `${BAR}Killed`], 'shell/killed', 'Killed'],
  ['a crash behind a line of progress', ['Loading index...Segmentation fault'], 'linux/crash', 'Segmentation fault'],
  ['a bar that is drawn once more', [...traceback('IndexError: map::at').slice(1), BAR], 'python/exception', 'map::at'],
  ["R's timer", ['Error in f(x) : subscript out of bounds', 'Timing stopped at: 0 0 0'], 'r/error', 'subscript'],
  [
    "a trap that ends in the script's exit",
    ['sort: write failed: a.txt: No space left on device', '+ du -sh out', '4 out', '+ exit 2'],
    'linux/disk-full',
    'No space left',
  ],
  ['a script that exits without a word', ['+ test -s a.bam', 'Checked a.bam', '+ exit 3'], 'exit/non-zero', 'exit 3'],
  [
    'an error before Slurm ends the step',
    ['ERROR: Lost atoms', 'srun: Job step aborted: Waiting up to 32 seconds', 'srun: error: n1: tasks 0-7: Killed'],
    'job/unknown',
    'Lost atoms',
  ],
  [
    "htslib's remark on an index",
    [
      "[E::idx_find_and_load] Could not retrieve index file for 'a.bam'",
      ...traceback('IndexError: list index out of range'),
    ],
    'python/exception',
    'IndexError',
  ],
  [
    'a download that left half a file',
    ['10:00:01 ERROR 404: Not Found.', 'gzip: a.gz: unexpected end of file'],
    'http/not-found',
    '404',
  ],
  [
    'an exit code below a long sentence',
    ['The model was fitted to the samples that were left in the table', 'exit code 137'],
    'exit/killed',
    '137',
  ],
  [
    'a reason behind an exit status',
    ['FATAL: create command failed: exit status 1: the image failed its own test'],
    'exit/non-zero',
    'its own test',
  ],
  [
    "Snakemake's bare heading",
    ['Building DAG of jobs...', 'WorkflowError:', 'Target rules may not contain wildcards.'],
    'snakemake/refused',
    'Target rules',
  ],
  [
    "what Apptainer printed before Snakemake's own error",
    [
      'Building DAG of jobs...',
      'FATAL:   could not open image /w/a.simg: no such file',
      'WorkflowError:',
      'Error running conda info.',
    ],
    'apptainer/image-unreadable',
    '/w/a.simg',
  ],
  [
    "Nextflow's report, first drawn without its body",
    [
      'N E X T F L O W',
      'Launching `main.nf` [sad_curie]',
      "Error executing process > 'SORT (1)'",
      '[-        ] process > SORT -',
      "Error executing process > 'SORT (1)'",
      'Caused by:',
      '  Process `SORT` input file name collision -- There are multiple input files for: a.bam',
    ],
    'nextflow/script-error',
    'collision',
  ],
  [
    "GATK 3's page of advice",
    [
      '##### ERROR A USER ERROR has occurred (version 3.8):',
      '##### ERROR If the problem is an invalid argument, read the guide',
      '##### ERROR MESSAGE: Fasta dict file /ref/a.dict for reference /ref/a.fa does not exist.',
      '##### ERROR ----------',
      'INFO  10:00:01 Closing the report',
      'exit code 1',
    ],
    'tools/missing-index',
    'Fasta dict file',
  ],
  [
    "a package whose name ends like a verb, in conda's list",
    ['Solving environment: failed', 'ResolvePackageNotFound:', '  - libunistring==0.9.10', '  - wheel==0.41.2'],
    'python/conda-package-not-found',
    'ResolvePackageNotFound',
  ],
  [
    "a count of files before R's error",
    ['1 2 3 Error in read_quant(files) : ', "  object 'tx' not found", 'Execution halted'],
    'r/program-fault',
    "object 'tx' not found",
  ],
  [
    "the headings of Nextflow's last report",
    [
      'The exit status of the task that caused the workflow execution to fail was: 134.',
      'The full error message was:',
      "Error executing process > 'call (1)'",
      'Caused by:',
      '  Process `call (1)` terminated with an error exit status (134)',
    ],
    'exit/crashed',
    '134',
  ],
])('%s', (_, log, code, shown) => {
  const [first] = explain(`${log.join('\n')}\n`).diagnoses;
  expect(first).toMatchObject({ code });
  expect(first.evidence[0].text).toContain(shown);
  expect(first.summary).not.toContain('nothing here says why');
});

test.each([
  'run.sh: line 9: venv/bin/activate: No such file or directory',
  'run.sh: line 9: module: command not found',
  'Lmod has detected the following error: The following module(s) are unknown: "Python/3.9.5"',
  "CondaError: Run 'conda init' before 'conda activate'",
])('a module that is missing after "%s" is not first to be installed', (setup) => {
  const log = [setup, 'Starting', ...traceback("ModuleNotFoundError: No module named 'torch'")].join('\n');
  const [{ code, actions }] = explain(log, { exitCode: 1 }).diagnoses;
  expect([code, actions[0]]).toEqual(['python/module-not-found', expect.stringContaining('was not set up')]);
});

test.each([
  ['Exception ignored in: <function Pool.__del__ at 0x7f12>', 'OSError: [Errno 9] Bad file descriptor', []],
  ['--- Logging error ---', 'TypeError: not all arguments converted', []],
  ['--- Logging error ---', 'OSError: [Errno 28] No space left on device', ['linux/disk-full']],
])('"%s" with "%s" gives %j', (heading, raised, codes) => {
  const log = ['Done.', heading, ...traceback(raised, { frame: 'File "lib.py", line 9, in close' })].join('\n');
  expect(explain(log).diagnoses.map(({ code }) => code)).toEqual(codes);
});

test('an error that work follows is no failure without an exit code, and is quoted all the same', () => {
  const work = 'Loading reads\nProcessed 100 reads\n';
  expect(explain(`ERROR: the \`skyline\` did not converge\n${work}`)).toEqual({
    diagnoses: [],
    notes: [expect.stringContaining("line 1 (ERROR: the 'skyline' did not converge)")],
  });
  expect(explain(`Fontconfig error: No writable cache directories\n${work}`)).toEqual({ diagnoses: [] });
  expect(explain(`ERROR: the skyline did not converge\n${work}`, { exitCode: 0 })).toEqual({ diagnoses: [] });
});

test("an error on the first line that Cromwell quotes of a task's stderr is read without the quote's heading", () => {
  const log = [
    '[2024-03-04 10:00:10,11] [info] WorkflowManagerActor: Workflow 1a2b3c4d-1111-2222-3333-444455556666 failed (during ExecutingWorkflowState): Job wf.index:NA:1 exited with return code 1 which has not been declared as a valid return code.',
    ' [First 3000 bytes]:[E::hts_idx_push] Chromosome blocks not continuous',
    'tbx_index_build failed: calls.vcf.gz',
  ].join('\n');
  expect(explain(log).diagnoses[0].code).toBe('tools/unsorted-input');
});

test.each([
  ["Cromwell's link for an empty glob", ["ln: failed to access '*.png': No such file or directory"]],
  [
    'a traceback that a warning quotes',
    [
      'sklearn/model_selection/_validation.py:425: FitFailedWarning: ',
      '5 fits failed with the following error:',
      ...traceback('ValueError: Solver lbfgs supports only l2 penalties'),
      '',
      '  warnings.warn(some_fits_failed_message, FitFailedWarning)',
    ],
  ],
])('%s is no cause', (_, lines) => {
  const log = ['Processing sample A', ...lines].join('\n');
  expect(explain(log)).toEqual({ diagnoses: [] });
  expect(explain(log, { exitCode: 1 }).diagnoses).toMatchObject([{ code: 'exit/non-zero' }]);
});

test('a warning that is raised as an error is no part of an earlier one', () => {
  const raised = traceback('UserWarning: the matrix is singular', { source: 'warnings.warn(message)' });
  const [first] = explain(['<string>:3: FutureWarning: an old name', ...raised].join('\n'), { exitCode: 1 }).diagnoses;
  expect(first.evidence[0].text).toBe('UserWarning: the matrix is singular');
});

test.each([
  [
    'an unrelated error before a cut archive',
    ['2024-01-01 10:00:00 ERROR Could not send usage statistics', 'gzip: reads.fq.gz: unexpected end of file'],
    'reads.fq.gz',
  ],
  [
    'a missing program before an empty table',
    ['/bin/sh: 1: nvcc: not found', 'Loading data', ...traceback('ValueError: Dataset is empty')],
    'Dataset is empty',
  ],
  [
    'a failure between two warnings',
    [
      'sys:1: DtypeWarning: Columns (3) have mixed types.',
      'cp: error writing out.csv: No space left on device',
      'Epoch 3: tracker.py:224: UserWarning: 1 leaked semaphore',
      "  warnings.warn('1 leaked semaphore')",
    ],
    'out.csv',
  ],
  ['a reason in the same sentence', ['Error: Failed to execute the query because the table is locked.'], 'is locked'],
  [
    'an index that fails after a damaged input',
    [
      '[E::sam_parse1] SEQ and QUAL are of different length',
      'samtools view: error reading file "in.sam"',
      'samtools index: failed to create index for "out.bam"',
    ],
    'in.sam',
  ],
])('with %s, the summary names the cause', (_, log, named) =>
  expect(explain(log.join('\n'), { exitCode: 1 }).diagnoses[0].summary).toContain(named),
);

test("a script's tag before every line changes nothing", () => {
  const log = traceback('KeyError: 1');
  const answerTo = (lines: string[]) => explain(lines.join('\n'), { exitCode: 1 }).diagnoses[0].summary;
  expect(answerTo(log.map((line) => `Jan 04 17:22:48 [run7] ${line}`))).toBe(answerTo(log));
});

test.each(['\r', '\x1b[0m\r\x1b[K'])('a password before %j and its host is hidden in a text of one line', (between) => {
  const found = explain(`fatal: unable to access 'https://u:S3CRET${between}@example.org/x': rejected`, {
    exitCode: 1,
  });
  expect(found.diagnoses[0].evidence[0].text).toContain('https://u:[redacted]@example.org');
  expect(JSON.stringify(found)).not.toContain('S3CRET');
});

test.each([
  ['with no error before', ['Reading mesh'], 'exit/killed'],
  ["after another's error", ['Error: unknown element type 17 in grid.msh'], 'general/data-refused'],
  ["after another's crash", badTermination('11 (Segmentation fault)'), 'linux/crash'],
])('an MPI rank that is killed %s', (_, before, code) =>
  expect(explain([...before, ...badTermination('9 (Killed)')].join('\n'), { exitCode: 255 }).diagnoses[0].code).toBe(
    code,
  ),
);
