// A task's log seldom arrives bare. What launchers, loggers, engines and people put around it must not change the answer.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { captures } from '../harness/captures.ts';
import { inRepository } from '../harness/command.ts';
import { crashedTask } from '../harness/jobs.ts';

const { explain }: typeof import('@causedby/cli') = await import(inRepository('dist/index.js'));

const SAMPLE_SIZE = 100;
/** A few logs are read rightly only by a narrow margin. */
const MAX_CHANGED = 2;

const usual = captures.filter(({ exitCode, log }) => exitCode === 1 && log.endsWith('\n') && log.length < 10_000);
const [sample = []] = fc.sample(fc.shuffledSubarray(usual, { minLength: usual.length }), { seed: 14, numRuns: 1 });
const named = sample
  .slice(0, 2 * SAMPLE_SIZE)
  .map(({ file, log }) => ({ file, log, first: explain(log, { exitCode: 1 }).diagnoses[0] }))
  .filter(({ first }) => first.retry !== 'unknown' || first.kind !== 'command')
  .slice(0, SAMPLE_SIZE);

const before = (prefix: string, log: string) => log.replace(/^(?!$(?![\s\S]))/gm, prefix);
const inTask = (log: string) => JSON.stringify(crashedTask({ id: 'a' }, log));
const DASHES = '-'.repeat(74);

test.each<[string, (log: string) => string, number?]>([
  ['srun --label', (log) => before('0: ', log), 1],
  ['parallel --tag', (log) => before('S1\t', log), 1],
  ['aws logs tail', (log) => before(`2027-01-04T10:00:00.123000+00:00 align/default/${'0a'.repeat(16)} `, log), 1],
  ['a question and a fence', (log) => `My job fails, any idea?\n\n\`\`\`\n${log}\`\`\`\n\nThanks!\n`, 1],
  ["times in a task's record", (log) => inTask(before('2027-01-04T10:00:00.123456789Z ', log))],
  ["ranks in a task's record", (log) => inTask(before('0: ', log))],
  ['make', (log) => `${log}make: *** [Makefile:12: out/a.bam] Error 1\n`],
  [
    'mpirun',
    (log) =>
      `${log}${DASHES}\nmpirun detected that one or more processes exited with non-zero status, thus causing\nthe job to be terminated. The first process to do so was:\n\n  Process name: [[4211,1],0]\n  Exit code:    1\n${DASHES}\n`,
  ],
  [
    "a site's report",
    (log) =>
      `${log}Resource usage summary:\n  Exit status:        1\n  CPUs requested: 4    CPUs used: 4    Nodes: 1\n`,
  ],
  ['seff', (log) => `${log}Job ID: 123\nCluster: hpc\nState: FAILED (exit code 1)\nCPU Utilized: 00:00:40\n`],
  [
    'Snakemake with no exit code',
    (log) =>
      `Building DAG of jobs...\n[Mon Jan  4 10:00:00 2027]\nrule align:\n    jobid: 1\n\n${log}[Mon Jan  4 10:00:01 2027]\nError in rule align:\n    jobid: 1\n    shell:\n        bash task.sh\n        (one of the commands exited with non-zero exit code; note that snakemake uses bash strict mode!)\n\nExiting because a job execution failed. Look above for error message\n`,
  ],
  [
    "Cromwell's log",
    (log) =>
      `[2027-01-04 10:00:00,12] [error] WorkflowManagerActor Job w.align:NA:1 exited with return code 1 which has not been declared as a valid return code.\n [First 3000 bytes]:${log}\n[2027-01-04 10:00:01,12] [info] WorkflowManagerActor WorkflowActor-1c46ff4f is in a terminal state: WorkflowFailedState\n`,
  ],
])('98 in 100 named causes stay the same with %s', (_, wrap, exitCode) => {
  const changed = named.filter(({ log, first }) => explain(wrap(log), { exitCode }).diagnoses[0]?.code !== first.code);
  expect(named).toHaveLength(SAMPLE_SIZE);
  expect(changed.map(({ file }) => file).slice(MAX_CHANGED)).toEqual([]);
});

test('an error that a logger passes on as news is read as the program printed it', () => {
  const log = ['Loading the reference', 'Traceback (most recent call last):', '  File "a.py", line 3, in <module>'];
  const relayed = before('INFO:runner:', [...log, '    raise MemoryError("no")', 'KeyError: 1', ''].join('\n'));
  expect(explain(relayed, { exitCode: 1 }).diagnoses[0].evidence[0].text).toBe('KeyError: 1');
});

const thrice = (line: string) => `${line}\n`.repeat(3);

test.each([
  'Login refused for DRIVER=x;PWD={S3CRETabc123};',
  'DRIVER=x;PWD={S3CRETabc123};',
  'api_key\tS3CRETabc123456',
  'mysql\t-u root -pS3CRETabc123 failed',
])("a secret's name is no prefix in %j", (line) => {
  for (const input of [thrice(line), inTask(thrice(line))]) {
    const answer = JSON.stringify(explain(input, { exitCode: 1 }));
    expect(answer).toContain('[redacted]');
    expect(answer).not.toContain('S3CRET');
  }
});

test.each([
  ['a repeated error', thrice('upload failed, No space left on device {"attempt": 1}'), 'linux/disk-full'],
  ['a status like a rank', thrice('404: Not Found'), 'http/not-found'],
  ['a fence that the job printed', 'Reply:\n```\nok\n```\nCUDA out of memory.\n', 'tools/gpu-out-of-memory'],
  [
    'an error like a row of a report',
    'Job summary:\nSamples: 12\nError: 503 Service Unavailable\n',
    'http/server-error',
  ],
  ['an error beside a fence', 'I ran\n```\nsh a.sh\n```\nand I get: No space left on device\n', 'linux/disk-full'],
  ["a cause in a site's report", 'Job summary:\nSample: s1\nFastQC: Too many open files\n', 'linux/too-many-files'],
  [
    "a rank's error in Open MPI's notice",
    `MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD\ncp: No space left on device\n${DASHES}\n`,
    'linux/disk-full',
  ],
])('%s is not taken for what stands around a log', (_, log, code) => {
  expect(explain(log).diagnoses[0].code).toBe(code);
  expect(explain(inTask(log)).diagnoses[0].code).toBe(code);
});

test('a level before every line stays', () =>
  expect(explain('TRACE\topening db\nTRACE\tprobe /etc/a.cfg: No such file or directory\n').diagnoses).toEqual([]));

test("a site's report of exit status 0 clears the last complaint", () =>
  expect(explain('cp: a: No space left on device\nJob epilogue\nExit status:   0\n').diagnoses).toEqual([]));
