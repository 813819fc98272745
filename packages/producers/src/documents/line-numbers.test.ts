import { describe, expect, test } from 'vitest';
import { readInput } from './read-input.ts';

const signalsIn = (input: string, options = {}) => readInput(input, options).events.flatMap(({ signals }) => signals);
const lineOf = (input: string, text: string) => signalsIn(input).find((signal) => signal.text === text)?.line;

const LOG = '\nTraceback (most recent call last):\n  File "a.py", line 1\n\tf()\n    ^^^\n\n\nValueError: bad\n';

describe('a plain log keeps its numbers and indentation', () => {
  test.each([
    ['with blank lines', LOG, 8],
    ['with CRLF', LOG.replaceAll('\n', '\r\n'), 8],
    ['with CR', LOG.replaceAll('\n', '\r'), 8],
    ['behind timestamps', LOG.replace(/^/gm, '2025-01-01T10:00:00Z '), 8],
    ['under a prompt and a fence', `\`\`\`\n$ cat stderr${LOG}\`\`\``, 9],
    ['under a progress bar', ` 10%\r 90%${LOG}`, 8],
    ['around JSON', `start\n{"error": "a\\nb"}${LOG}`, 9],
    ['under a line that was wrapped', `${'a'.repeat(80)}\n${'b'.repeat(80)}\nc${LOG}`, 10],
    ['beside a job that succeeded', `{\n"id": "t", "state": "COMPLETE", "executors": []\n}${LOG}`, 10],
  ])('%s', (_, input, line) => {
    expect(lineOf(input, 'ValueError: bad')).toBe(line);
    expect(signalsIn(input).find(({ text }) => text === 'f()')).toMatchObject({ line: line - 4, indent: 8 });
  });
});

test.each([
  ['slurm', 'slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-01-01T10:00:00 ***'],
  ['cromwell', 'Job w.t:NA:1 exited with return code 1'],
  ['aws-batch', 'Essential container in task exited'],
  ['azure-batch', 'AZ_BATCH_TASK_ID is 7'],
  ['gcp-batch', 'Job state is set from RUNNING to FAILED'],
  ['dataflow', 'INFO:apache_beam.runners.dataflow:JOB_MESSAGE_ERROR: Workflow failed.'],
  ['flux', 'flux-job: task(s) exited with exit code 1'],
  ['tes', 'EXECUTOR_ERROR'],
])('a log of %s has its numbers and its file', (platform, mark) => {
  const { events } = readInput(`$ cat stderr\nagain\n\n10%\r90%\nagain\n${mark}`, { fileName: 'job.log' });
  expect(events.map((event) => event.platform)).toEqual([platform]);
  const placed = events[0].signals.filter(({ source }) => source.endsWith('job.log'));
  expect(placed.map(({ line }) => line)).toEqual([2, 4, 4, 5, 6]);
});

test('equal lines of two calls each have their own number', () => {
  const call = (name) => `Job w.${name}:NA:1 exited with return code 1\nNo space left on device\n`;
  const lines = readInput(call('a') + call('b')).events.map(({ signals }) => signals.map(({ line }) => line));
  expect(lines).toEqual([
    [1, 2],
    [3, 4],
  ]);
});

test.each([
  ['a box', [`//${'='.repeat(76)}\\\\`, `|| Input : a.bam${' '.repeat(62)}||`, `\\\\${'='.repeat(76)}//`, 'x']],
  [
    'a line of 80 characters',
    ['task.sh: line 12: /mnt/bin/svcall: cannot execute binary file: Exec format error', 'Copying logs'],
  ],
  [
    'a line that ends in a space',
    [`Command: aligner ${'--option value '.repeat(5)}`, '(ERR): aligner exited with value 1'],
  ],
  ['progress of one width', [1, 2, 3].flatMap((at) => [`[M::mem] ${'x'.repeat(60)} ${at}`, '[M::process] read'])],
])('%s is not taken for wrapping', (_, lines) => {
  expect(signalsIn(lines.join('\n')).map(({ text }) => text)).toEqual(lines.map((line) => line.trim()));
});

test('a document is named by its line in the file', () => {
  const { warnings } = readInput(' 10%\r 90%\r100%\n{"error": "it broke", "step": "ali');
  expect(warnings).toEqual([expect.stringContaining('starts on line 2 ')]);
});

describe('a carriage return', () => {
  const error = 'samtools view: failed to open "in/s1\r.bam": No such file or directory\n';
  const progress = 'Sorted 1000 reads\n'.repeat(5000);
  const inTask = JSON.stringify({
    id: 't',
    state: 'EXECUTOR_ERROR',
    logs: [{ logs: [{ exit_code: 1, stderr: error }] }],
  });

  test.each([
    ['a log', error],
    ['a long log', progress + error],
    ["a task's stderr", inTask],
  ])('stays in a name that an error in %s quotes', (_, input) =>
    expect(signalsIn(input).map(({ text }) => text)).toContain(error.replace('\r', '\\r').trim()),
  );

  test('otherwise redraws the line', () =>
    expect(signalsIn('copying in/a\r/data/b\n').map(({ text }) => text)).toEqual(['copying in/a', '/data/b']));

  test.each([
    ['Error: failed login password=S3\r.CRET: denied', 'Error: failed login password=[redacted] denied'],
    ['fetching https://u:S3CRET\r@example.org/x', 'fetching https://u:[redacted]@example.org/x'],
  ])('gives no secret away in %j', (line, kept) => {
    for (const end of ['\n', '\r', '']) expect(signalsIn(line + end).map(({ text }) => text)).toEqual([kept]);
  });

  test('ends the line in a text with no line feed', () =>
    expect(signalsIn('cannot open in\r/bin/sh: 1: Killed\r').map(({ line }) => line)).toEqual([1, 2]));
});

test.each([
  ['    |   at a.B.c(B.java:1)', { text: 'at a.B.c(B.java:1)', indent: 2 }],
  ['Jan 02 17:42:04 | Caused by: x', { text: 'Caused by: x' }],
  ['[17:42:04] Caused by: x', { text: 'Caused by: x' }],
  ['    > Caused by: x', { text: 'Caused by: x' }],
  ['> library(x)', { text: '> library(x)' }],
  ['| reads | 12 |', { text: '| reads | 12 |' }],
])("a script's gutter is taken off, and a table's is not: %s", (line, signal) =>
  expect(signalsIn(`Error: one\nError: two\n${line}\n`).at(-1)).toMatchObject(signal),
);

test('a progress bar that never got past its bracket is no truncated JSON', () =>
  expect(readInput('Converting\n[\nTime for merging: 2 ms\n')).toMatchObject({ warnings: [], rejected: [] }));
