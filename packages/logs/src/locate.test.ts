import { expect, test } from 'vitest';
import { linesOf } from './lines.test-helper.ts';
import { locate } from './locate.ts';
import { parse } from './parse.ts';

/** The line that begins with `*` is the cause. */
function check(log: string[], exitCode?: number) {
  const lines = linesOf(log.map((line) => line.replace(/^\*/, '')).join('\n'));
  const [cause] = locate(parse(lines), { hasFailed: exitCode !== undefined, exitCode }).episode;
  expect(cause?.statements[0] ?? -1).toBe(log.findIndex((line) => line.startsWith('*')));
}

const ERROR = 'count: cannot parse a.tsv';
const traceback = (raised: string) => [
  'Traceback (most recent call last):',
  '  File "a.py", line 3, in <module>',
  raised,
];

test.each<[string, string[], number?]>([
  ['an error that work follows was survived', ['Error: no cache', 'Loading reads', `*${ERROR}`], 1],
  ['an error needs none of the usual words', ['Loading reads', '*Taxon mouse occurs twice in the tree', 'bye'], 1],
  [
    'and outweighs what the script got past',
    ['cat: a.txt: No such file or directory', '*Only 2 taxa, but 4 are needed'],
    2,
  ],
  [
    'a wrapper needs none of them either',
    [`*${ERROR}`, '100% done', 'Error: the second stage did not go well, see above log'],
    1,
  ],
  [
    'a logger may pass an error on as news',
    ['*INFO count: --paired needs an even number of files', 'ERROR exit code 2'],
    2,
  ],
  [
    'with no outcome, a script that passes one complaint may pass the next',
    ['3 files', 'cp: cannot stat a', 'cp: cannot stat b'],
  ],
  [
    'a report of the failure may fail too',
    [`*${ERROR}`, 'Reporting the status', 'curl: (22) The URL returned error: 500'],
    1,
  ],
  [
    'an error that is said to be ignored',
    ['Sorted 3 files', 'curl: (22) The URL returned error: 500', '(not sent, ignored)'],
  ],
  [
    'a monitor repeats its complaint',
    ['cat: a: No such file or directory', '5% done', `*${ERROR}`, 'cat: a: No such file or directory'],
    1,
  ],
  ['R passes on the exit code of a program', [`*${ERROR}`, 'Error: the step returned status 1', 'Execution halted'], 1],
  [
    'so may saving results after a kill',
    ['*a.sh: line 2: 17 Killed   bwa', 'Saving results', 'cp: cannot stat a', 'Saved.'],
    137,
  ],
  ['a file that was skipped', ['Reading trees', 'skipping a.csv - Error parsing line 1', 'b.nwk']],
  ['but one alone may be its end', ['3 files', '*cp: cannot stat a']],
  [
    'in a job that was stopped, an odd line is no error',
    ['Loading reads', 'Taxon mouse occurs twice in the tree'],
    143,
  ],
  ['and a remark is none', ['Loading reads', 'Please cite the paper if you use this program'], 1],
  ['so was one that was retried', ['Error: 503', 'Retrying.', `*${ERROR}`], 1],
  ['the last try is the cause', ['Error: 502', 'Retrying.', '*Error: 503', 'Retrying.', 'Giving up.'], 1],
  ['a retry that succeeded is never one', ['Error: 503', 'Retrying.', 'Fetched 3 files'], 1],
  ['nor is what the script let pass', ['+ probe', 'probe: cannot connect', '+ true'], 1],
  ['the first of a pipe to fail', [`*${ERROR}`, 'samtools sort: failed to read header from "-"'], 1],
  ['though its neighbour goes on', ['*a.sh: line 7: sort2: command not found', '[M::process] read 200'], 127],
  ['and then complains', [`*${ERROR}`, 'Writing to tmp', 'Failed to read from standard input'], 1],
  ['a kill, and not what the pipe makes of it', ['view: truncated file', '*a.sh: line 2: 17 Killed   bwa'], 137],
  ['a silent kill leaves no cause in the log', ['Error: no cache', 'Loading reads'], 137],
  ['other jobs go on after one was killed', ['*a.sh: line 2: 17 Killed   bwa', 'Finished job 3.', 'Exiting.'], 137],
  ['clean-up is no cause', [`*${ERROR}`, 'Cleaning up', "cp: cannot stat 'a.log': No such file or directory"], 1],
  [
    'nor is a trap, whatever its name',
    [`*${ERROR}`, '+ wrap_up', '+ rc=3', '+ mv a b', "mv: cannot stat 'a': No such file or directory"],
    3,
  ],
  [
    'nor the next command, which misses the result',
    [`*${ERROR}`, '+ sort a.out', 'sort: cannot read: a.out: No such file or directory'],
    2,
  ],
  [
    'a traceback between a warning and work was caught',
    ['WARNING no metrics', ...traceback('OSError: a'), 'INFO staged'],
  ],
  [
    'a summary points to what it sums up',
    ['*rsync: link_stat "a" failed: No such file or directory', 'b', 'rsync: some failed (see previous errors)'],
    23,
  ],
  [
    'nor what the script tried after it',
    [`*${ERROR}`, 'Posting the status', 'curl: (7) Failed to connect', 'not posted', 'chgrp: invalid group'],
    1,
  ],
  ['a comment that the shell printed is none', ['export A=1', '# Error: cannot mount the share', 'test -r a'], 1],
  ['nor a profile that is missing', ['a.sh: line 2: /etc/.siterc: No such file or directory', `*${ERROR}`], 1],
  ['nor an error whose second attempt worked', ['Error: 503', 'second attempt succeeded', 'the sheet has 0 rows'], 1],
  ['a level may follow a tag', ['*[S1] Error 44 : the frame is odd', 'summary: 0 ok, 1 failed'], 1],
  [
    "Ruby's system() is no cause",
    [`*${ERROR}`, "run.rb:6:in `system': Command failed with exit 1: bash (RuntimeError)"],
    1,
  ],
  ['a wrapper points inwards', [`*${ERROR}`, ...traceback('CalledProcessError: returned non-zero exit status 1.')], 1],
  [
    'a chain points to its root',
    [...traceback('*OSError: a'), 'The above exception was the direct cause:', ...traceback('RuntimeError: b')],
    1,
  ],
  ['with no outcome, a log that ends in work has not failed', ['Error: no cache', 'Loading reads', 'Done']],
  [
    'an error outweighs what its program prints after it',
    ['*Invalid option: --threads', '-i\tthe input', '-o\tthe output', '-k\tcannot be negative', 'Loading'],
    1,
  ],
  [
    'a utility misses the result of an error that work followed',
    ['*count: unsupported option --fast', '3 files done', 'wc: out/a.txt: No such file or directory'],
    1,
  ],
  [
    'so does the next script',
    ['*Error: too many positional arguments', ...traceback("FileNotFoundError: No such file or directory: 'a.tsv'")],
  ],
  [
    'usage text at the end shows that the program failed',
    ['*Error: cannot read a.vcf', 'count 1.2 2024 build 7', 'Usage: count FILE'],
  ],
  [
    'a script may pass on an exit code in any words',
    [`*${ERROR}`, ...traceback('RuntimeError: tool.sh failed with code 1')],
    1,
  ],
  [
    'Nextflow lists what it did not start',
    ['*FATAL: the image is gone', '[-        ] process > SORT -', '[-        ] process > CALL -'],
  ],
  [
    'comments go on over several lines',
    ['set -v', '# This gets killed on big inputs.', '# The mirror says connection refused.', 'count a'],
    1,
  ],
  [
    'a file that a script read in vain is no cause of an unrelated error',
    ['gzip: old.gz: No such file or directory', '*Error: the output folder is invalid'],
    1,
  ],
  ['but it is of an empty input', ['*gzip: a.gz: No such file or directory', 'count: error: the input is empty'], 1],
  [
    "a utility's summary in the clean-up is no failure",
    [
      'ERROR: row 3 has no unit',
      'Wrote 2 rows',
      'Cleaning up',
      'tar: logs: Cannot stat: No such file or directory',
      'tar: Exiting with failure status due to previous errors',
    ],
  ],
  ['a heading is no error', ['exit code 1', 'Caused by:', '(empty)'], 1],
  [
    'an assertion that cannot hold only stops the program',
    ['*Taxon mouse is not in the tree', "count: a.c:4: fail: Assertion `0' failed."],
    134,
  ],
  [
    'a utility that misses a file long after the error',
    [
      '*count: error: the output exists already',
      ...Array.from({ length: 30 }, (_, at) => `saved part ${at}`),
      "mv: cannot stat 'a': No such file or directory",
    ],
    1,
  ],
  ['unless a program died in it', [...traceback('*KeyError: 3'), 'Finished']],
  [
    "a trap's commands may stand behind a file and a line",
    [`*${ERROR}`, '+ run.sh:4 rc=3', '+ run.sh:4 curl -d rc=3 http://a', 'curl: (7) Failed to connect to a'],
    3,
  ],
  ['a trap may quote the command that failed', [`*${ERROR}`, 'run.sh: line 4: `count a.tsv` returned 1'], 1],
  ['R may only check that a command succeeded', [`*${ERROR}`, 'Error in run() : status == 0 is not TRUE'], 1],
  [
    'two tolerated commands at the start are no failure',
    ["mkdir: cannot create directory 'out': File exists", "rm: cannot remove 'a': No such file or directory"],
  ],
  [
    'a file is missing because it could not be written',
    ["*Warning: cannot create file 'out/a.xlsx': Permission denied", 'md5sum: out/a.xlsx: No such file or directory'],
    1,
  ],
  [
    'but not where it was written at last',
    ['Warning: cannot write out/a.tsv', 'Wrote out/a.tsv', '*count: out/a.tsv: No such file or directory'],
    1,
  ],
  [
    "an event's name and exit code are no reason",
    ['*This problem is infeasible', '{"level":"error","event":"task_finished","rc":2}'],
    2,
  ],
  [
    'a command that was not found at the start did not break a pipe',
    [
      'a.sh: line 3: module: command not found',
      'Using the system tools',
      ...traceback('*BrokenPipeError: Broken pipe'),
    ],
    1,
  ],
  ['what a query returned is no exit code', ['start', "The query for 'BRCA1' returned 42", 'stop']],
  ["Fortran's last words give no reason", [`*${ERROR}`, 'ERROR STOP 1'], 1],
  ['curl did not end a job that has another exit code', ['curl: (22) error: 503', '*Repository a does not exist.'], 2],
  ["a utility's complaint does not explain a stop from outside", ["cp: cannot stat 'a.pdf': No such file"], 124],
  [
    'a program that is not found leaves a file unmade',
    ['*a.sh: line 6: align: command not found', 'cut: out/a.txt: No such file or directory'],
    1,
  ],
  [
    'but one that sets up the environment does not',
    ['a.sh: line 2: module: command not found', '*count: in/a.txt: No such file or directory'],
    1,
  ],
  [
    "nor does one in a shell's profile",
    ['/home/a/.bashrc: line 2: pyenv: command not found', '*count: in/a.txt: No such file or directory'],
    1,
  ],
  [
    'and no program makes a library',
    ['a.sh: line 3: dos2unix: command not found', '*count: libgsl.so.25: cannot open shared object file: No such file'],
    1,
  ],
  [
    'a failure to write something else for a file does not explain that it is missing',
    ['WARNING: could not write cache for a.yaml', 'step 1 done', '*Error: a.yaml: No such file or directory'],
    1,
  ],
  ['curl does not retry a 404', ['*curl: (22) The requested URL returned error: 404', 'Usage: fetch.sh URL OUT'], 1],
  ['a measured error is none', ['GPU unavailable: no driver', 'epoch 1 error 0.21', 'epoch 2 error 0.12']],
])('%s', (_, log, exitCode) => check(log, exitCode));

test.each([
  ['an error', "[ERROR] unknown preset 'x'", '-'],
  ['a missing input', "[load] fail to open file 'ref.sa' : No such file or directory", 'a.sam'],
])('a script without `set -e` goes on after %s, and each later program only misses a result', (_, cause, read) => {
  const log = [
    cause,
    `samtools sort: failed to read header from "${read}"`,
    '[E::open] Failed to open file "a.bam" : No such file or directory',
    'samtools index: failed to open "a.bam": No such file or directory',
  ];
  const { standings } = locate(parse(linesOf(log.join('\n'))), { hasFailed: true, exitCode: 1 });
  expect([...standings.values()]).toEqual(['final', 'consequence', 'consequence', 'consequence']);
});

test("curl's error stays in sight beside an empty input, whatever the exit code", () => {
  const records = parse(linesOf('curl: (22) error: 503\ncount: error: the input is empty'));
  expect(locate(records, { hasFailed: true, exitCode: 2 }).suspects.map(({ record }) => record)).toContain(records[0]);
});

const NO_MODULE = 'task.sh: line 2: module: command not found';

test.each<[string, string[], string]>([
  ['a program that was not found before', [NO_MODULE, ...traceback('ValueError: no column 7')], 'no column 7'],
  [
    'a notification that failed after',
    [...traceback('ValueError: no column 7'), 'task.sh: line 6: notify: command not found'],
    'no column 7',
  ],
  ['no systemd to ask', ['Failed to connect to bus: Host is down', 'Error: no rows', 'Execution halted'], 'no rows'],
  [
    'a download that was retried',
    ['curl: (22) The requested URL returned error: 503', ...traceback('ValueError: no column 7')],
    'no column 7',
  ],
  [
    'a listing of the folder after',
    [ERROR, 'total 8', '-rw-r--r-- 1 ann lab 622 Jan  4 06:23 a.log', 'tmpfs 16K 0 16K 0% /scratch'],
    ERROR,
  ],
  [
    'a missing program before an empty input',
    ['run.sh: line 3: bcftools: command not found', 'Error in read.table(x) : no lines available in input'],
    'bcftools',
  ],
  [
    "a launcher's exception after",
    [ERROR, 'Exception in thread "main" java.lang.IllegalStateException: Step returned 1', '\tat a.B.main(B.java:7)'],
    ERROR,
  ],
  ['the program that a caller names', ['sh: 1: blastn: not found', ...traceback('OSError: blastn gave up')], 'sh: 1:'],
])('with no exit code and %s, the cause is still found', (_, log, cause) =>
  expect(locate(parse(linesOf(log.join('\n'))), { hasFailed: false }).episode[0]?.message).toContain(cause),
);
