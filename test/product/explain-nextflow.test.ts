import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectLabels, labelsOfCapture } from '../harness/engines/expect-labels.ts';
import { tempDir } from '../harness/process.ts';
import { causedby, inRepository } from './explain-harness.ts';

const captured = (name: string) => inRepository(`test/runs/nextflow-${name}`);
const RUNS = ['many-faults', 'fail-fast', 'slurm-cancelled', 'workflow-mistake', 'success'];

async function explain(path: string, input = '') {
  const { stdout, stderr } = await causedby(['explain', '--json', path], { input, env: { PATH: '' } });
  expect(stdout, stderr).not.toBe('');
  return JSON.parse(stdout);
}

function copyOf(name: string): string {
  const copy = tempDir('nextflow');
  cpSync(captured(name), copy, { recursive: true, verbatimSymlinks: true });
  return copy;
}

const stepsIn = ({ diagnoses }) => diagnoses.map(({ jobs }) => jobs[0].call?.name);

test.for(RUNS)('the directory of %s', async (run) =>
  expectLabels(await explain(captured(run)), labelsOfCapture(`nextflow-${run}`)),
);

test.for(RUNS.slice(1))('the console of %s', async (run) =>
  expectLabels(await explain(join(captured(run), 'console.log')), labelsOfCapture(`nextflow-${run}`)),
);

test("the console leads to each ignored failure, and for a script's own files asks for the directory", async () => {
  const run = captured('many-faults');
  const [byConsole, byDirectory] = [await explain(join(run, 'console.log')), await explain(run)];
  expect(stepsIn(byConsole).toSorted()).toEqual(stepsIn(byDirectory).toSorted());
  expect(byConsole.diagnoses.map(({ code }) => code)).toContain('nextflow/time-limit');
  const { why } = byConsole.unread.find(({ job }) => job.name?.startsWith('QC:annotate'));
  expect(why).toMatch(/annotate\.log: .*give the run's directory/);
});

test("an input is named by the user's path, a fix by `withName`, and the verdict by the session", async () => {
  const run = captured('many-faults');
  const { diagnoses, verdict } = await explain(run);
  const of = (step: string) => diagnoses.find(({ jobs }) => jobs[0].call.name === step);
  expect(of('QC:index_reference').facts.path).toBe(join(run, 'refs/genome.fa'));
  expect(of('QC:call_variants').actions[0]).toContain("`time` under `withName: 'QC:call_variants'`");
  expect(of('QC:call_variants').changes).toMatchObject([{ setting: 'time', from: 2 }]);
  expect(of('QC:align').summary).not.toContain('.command.sh');
  expect(verdict.text).toContain('not installed where the job runs, or not on its `PATH`. Install bwa-mem2 there');
  expect(verdict.text).toMatch(/nextflow run main\.nf -ansi-log false -resume [\da-f-]{36}/);
});

test.for(['.nextflow.log', 'console.log'])(
  'a retry may stand before the note that announces it, in %s',
  async (name) => {
    const copy = copyOf('fail-fast');
    const log = readFileSync(join(copy, name), 'utf8');
    const raced = log.replace(/(.*Execution is retried.*\n)((?:.*\n)*?.*Re-submitted process.*\n)/g, '$2$1');
    expect(raced).not.toBe(log);
    writeFileSync(join(copy, name), raced);
    expectLabels(
      await explain(name === 'console.log' ? join(copy, name) : copy),
      labelsOfCapture('nextflow-fail-fast'),
    );
  },
);

test('a run is found behind the log of another command', async () => {
  const copy = copyOf('fail-fast');
  renameSync(join(copy, '.nextflow.log'), join(copy, '.nextflow.log.1'));
  writeFileSync(
    join(copy, '.nextflow.log'),
    'Jan-02 10:39:00.000 [main] DEBUG nextflow.cli.Launcher - $> nextflow log\n',
  );
  expectLabels(await explain(copy), labelsOfCapture('nextflow-fail-fast'));
});

test('without a log the tasks speak for themselves, and the one that was terminated is left out', async () => {
  const copy = copyOf('fail-fast');
  rmSync(join(copy, '.nextflow.log'));
  const explanation = await explain(copy);
  expect(stepsIn(explanation)).toEqual(['QC:unpack_panel']);
  expect(explanation.notes[0]).toContain('No .nextflow.log');
});

test("with the work directory deleted, the log's report still gives the cause", async () => {
  const copy = copyOf('fail-fast');
  rmSync(join(copy, 'work'), { recursive: true });
  expect((await explain(copy)).diagnoses[0]).toMatchObject({ code: 'tools/damaged-archive' });
});

test('a log that stops halfway is of a run that is still going', async () => {
  const copy = copyOf('success');
  const log = readFileSync(join(copy, '.nextflow.log'), 'utf8');
  writeFileSync(join(copy, '.nextflow.log'), log.slice(0, log.indexOf('Task completed') + 30));
  expect(await explain(copy)).toMatchObject({ diagnoses: [], notes: [expect.stringContaining('still going')] });
});

test("a task's directory gives that task alone, with what only the run's log knows", async () => {
  const run = captured('many-faults');
  const [, task] = /work-dir=\S+\/(work\S+)\n.*Missing output/.exec(readFileSync(join(run, '.nextflow.log'), 'utf8'));
  const explanation = await explain(join(run, task));
  expect(stepsIn(explanation)).toEqual(['QC:filter_calls']);
  expect(explanation.diagnoses[0].kind).toBe('output');
});

test('a report that the console draws again counts once, and names the log that the script writes', async () => {
  const report = `executor >  local (2)
[22/b790d3] MARKDUP (NA12891) | 1 of 2, failed: 1
ERROR ~ Error executing process > 'MARKDUP (NA12891)'

Caused by:
  Process \`MARKDUP (NA12891)\` terminated with an error exit status (1)

Command executed:

  markdup in.bam > markdup.log 2>&1

Command exit status:
  1

Work dir:
  s3://lab/work/22/b790d3ae87b8b2d15ffa233ef6248d
`;
  const banner = 'N E X T F L O W  ~  version 25.04.6\nLaunching `main.nf` [sad_curie] DSL2\n';
  const { diagnoses } = await explain('-', banner + report + report);
  expect(diagnoses).toMatchObject([{ jobCount: 1, samples: ['NA12891'] }]);
  expect(diagnoses[0].evidence.map(({ text }) => text)).toContain('> markdup.log 2>&1');
  expect(diagnoses[0].actions[0]).toContain('s3://lab/work/22/b790d3ae87b8b2d15ffa233ef6248d/markdup.log');
});

test.for([
  ["a quarter above a successful sibling's peak", 12, 15],
  ['twice as much, where the peaks are low', 5, 8],
  ['not led by a peak above what that sibling had', 90, 20],
] as const)('the next memory is %s', async ([, peakGb, to]) => {
  const run = tempDir('nextflow');
  const tasks = [
    {
      name: 'ALIGN (A)',
      askedGb: 4,
      exitCode: 137,
      log: 'slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.',
    },
    { name: 'ALIGN (B)', askedGb: 4, usedGb: 1 },
    { name: 'ALIGN (C)', askedGb: 16, usedGb: peakGb },
    { name: 'ALIGN_LONG (A)', askedGb: 64, usedGb: 60 },
  ];
  for (const [at, { name, askedGb, usedGb, exitCode = 0, log = '' }] of tasks.entries()) {
    const folder = join(run, `work/0${at}`, 'a'.repeat(30));
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, '.command.run'), `#SBATCH --mem ${askedGb * 1024}M\n### name: '${name}'\n`);
    writeFileSync(join(folder, '.command.trace'), usedGb ? `nextflow.trace/v2\npeak_rss=${usedGb * 2 ** 20}\n` : '');
    writeFileSync(join(folder, '.command.log'), log);
    writeFileSync(join(folder, '.exitcode'), String(exitCode));
  }
  expect((await explain(run)).diagnoses).toMatchObject([{ changes: [{ setting: 'memory', from: 4, to }] }]);
});
