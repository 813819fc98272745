import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Capture, captures, caseFolders, labSets } from '../harness/captures.ts';
import { labelsIn, score } from '../harness/score.ts';
import { inRepository } from './explain-harness.ts';

const { explain }: typeof import('@causedby/cli') = await import(inRepository('dist/index.js'));

const explained = new Map<string, ReturnType<typeof explain>>();
/** Several tests judge the same answers. */
const explainOnce: typeof explain = (input, options) => {
  const key = `${options?.exitCode} ${input}`;
  if (!explained.has(key)) explained.set(key, explain(input, options));
  return explained.get(key);
};

const fromRoot = (folder: string) => folder.replace(inRepository(''), '');

test.each(labSets.map(fromRoot))('92 in 100 are right, 85 useful, 96 located and at most 2 wrong in %s', (set) => {
  const scored = score(inRepository(set), explainOnce);
  const misses = scored.misses.join('\n');
  expect(scored.errors, misses).toBe(0);
  expect(scored.right / scored.total, misses).toBeGreaterThanOrEqual(0.92);
  expect(scored.useful / scored.total, misses).toBeGreaterThanOrEqual(0.85);
  expect(scored.wrong / scored.total, misses).toBeLessThanOrEqual(0.02);
  expect(scored.located / scored.withLine, misses).toBeGreaterThanOrEqual(0.96);
  expect(scored.certainAndRight / scored.certain, misses).toBeGreaterThanOrEqual(0.99);
});

test.each(caseFolders.map(fromRoot))('95 in 100 are right, 90 useful and at most 2 wrong in %s', (folder) => {
  const { total, right, useful, wrong, errors, misses } = score(inRepository(folder), explainOnce);
  expect(errors, misses.join('\n')).toBe(0);
  expect(right / total, misses.join('\n')).toBeGreaterThanOrEqual(0.95);
  expect(useful / total, misses.join('\n')).toBeGreaterThanOrEqual(0.9);
  expect(wrong / total, misses.join('\n')).toBeLessThanOrEqual(0.02);
});

test('no healthy run has a cause, but for two whose last line is an error, which only their exit code can clear', () => {
  const blamed = captures.filter(
    ({ exitCode, log }) => !exitCode && explainOnce(log).diagnoses.some(({ kind }) => kind !== 'unknown'),
  );
  expect(blamed.map(({ file }) => file).sort()).toEqual(['seen/gemmi-healthy.txt', 'seen/rdkit-healthy.txt']);
  expect(blamed.flatMap(({ log }) => explain(log, { exitCode: 0 }).diagnoses)).toEqual([]);
});

test('the code, line and summary of every case are as reviewed', async () => {
  const cases = [...labSets, ...caseFolders].flatMap((folder) =>
    labelsIn(folder).map(({ file, exit }) => {
      const [first] = explainOnce(readFileSync(`${folder}/${file}`, 'utf8'), { exitCode: exit || undefined }).diagnoses;
      return [`${basename(folder)}/${file}`, first?.code, first?.evidence[0]?.line, first?.summary].join(' | ');
    }),
  );
  await expect(`${cases.join('\n')}\n`).toMatchFileSnapshot('answers.txt');
});

/** A log that holds no error is answered with its last line, which an addition may rightly change. */
function answerOf(log: string, { exitCode }: Capture, explainLog = explain): string {
  const [first] = explainLog(log, { exitCode }).diagnoses;
  return first?.facts.lastLine || first?.kind === 'unknown' ? first.code : `${first?.code}: ${first?.summary}`;
}

describe('nothing changes with', () => {
  const fault = fc.constantFrom('No space left on device', 'Permission denied', 'out of memory', 'Connection refused');
  const before = (lines: fc.Arbitrary<string[]>) =>
    lines.map((added) => (log: string) => `${added.join('\n')}\n${log}`);
  const after = (lines: fc.Arbitrary<string[]>) =>
    lines.map((added) => (log: string) => `${log}\n${added.join('\n')}\n`);
  const warning = fc
    .tuple(fc.constantFrom('WARNING:', '[W::cache_open]', 'count: warning:'), fault)
    .map(([level, text]) => [`${level} the cache is off: ${text}`]);
  const progress = (count: number) =>
    Array.from({ length: count }, (_, at) => `[count] batch ${at}: ${at * 97} reads, 0 failed, error rate 0.0${at}`);
  const retry = fc.constantFrom(
    ['curl: (22) The requested URL returned error: 503', 'Warning: Will retry in 1 seconds.', 'Downloaded ref.fa'],
    ['ERROR: Connection reset by peer', 'Attempt 1 of 3 failed, retrying in 5 s', 'Fetched 1 file'],
  );
  const colour = fc
    .integer({ min: 31, max: 36 })
    .map((code) => (log: string) => log.replace(/^.+$/gm, `\x1b[${code}m$&\x1b[0m`));

  function check(chosen: Capture[], additions: fc.Arbitrary<(log: string) => string>) {
    const add = fc.sample(additions, { seed: 14, numRuns: chosen.length });
    const changed = chosen.map((capture, at) => [capture.file, answerOf(add[at](capture.log), capture)]);
    expect(Object.fromEntries(changed)).toEqual(
      Object.fromEntries(chosen.map((each) => [each.file, answerOf(each.log, each, explainOnce)])),
    );
  }

  test.each([
    ['a warning', fc.oneof(before(warning), after(warning))],
    ['an echo', before(fault.map((text) => [`+ echo '${text}'`]))],
    [
      'usage text',
      before(
        fault.map((text) => [
          'Usage: count [-k] FILE',
          `  -k  go on after "${text}"`,
          'Starting',
          'Loading the reference',
        ]),
      ),
    ],
    ['a retry that was survived', before(retry)],
    ['colours', colour],
    ['clean-up after', after(fault.map((text) => ['Cleaning up', `rm: cannot remove 'tmp': ${text}`]))],
  ])('%s', (_, additions) => check(captures, additions));

  test('10,000 lines of progress before', () => {
    const chosen = fc.sample(fc.constantFrom(...captures), { seed: 14, numRuns: 12 });
    check(chosen, before(fc.constant(progress(10_000))));
  });
});
