import type { JobEvent, Signal } from '@causedby/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Diagnoser } from './diagnoser.ts';
import { requiredLiterals } from './rules/literals.ts';
import { parseRuleFile, withoutExamples } from './rules/rule-file.ts';

function diagnoserOf(rules: Record<string, object>) {
  const words = { kind: 'config', title: 't', summary: 's', actions: ['a'], examples: { matches: ['x'] } };
  const file = { rules: Object.entries(rules).map(([name, rule]) => ({ code: `test/${name}`, ...words, ...rule })) };
  return new Diagnoser(parseRuleFile(JSON.stringify(file), 'rules.yaml').rules.map(withoutExamples));
}

function job(lines: (string | Partial<Signal>)[], fields: Partial<JobEvent> = {}): JobEvent {
  const signals = lines.map((line, position) => ({
    source: 'log',
    text: '',
    position,
    ...(typeof line === 'string' ? { text: line } : line),
  }));
  return {
    platform: 'tes',
    instance: 'a',
    id: '1',
    state: 'failed',
    request: {},
    attempts: [],
    signals,
    ongoing: [],
    labels: {},
    details: {},
    readIn: [],
    ...fields,
  };
}

const symptom = { role: 'symptom', kind: undefined };
const diagnoser = diagnoserOf({
  outer: { patterns: ['outer'] },
  inner: { patterns: ['inner (?<thing>\\S+)'], identity: ['thing'] },
  coded: { codes: ['CODED'] },
  strong: { patterns: ['strong'], priority: 70, unless: ['harmless'] },
  vague: { patterns: ['vague'], priority: 30 },
  quoting: { patterns: ['it said (?<said>.+)'], identity: ['said'] },
  crash: { patterns: ['KeyError'], priority: 20 },
  last: { patterns: ['last words'], lines: 'final' },
  shared: { patterns: ['stock-out'], kind: 'capacity' },
  sign: { ...symptom, patterns: ['sign of trouble'], priority: 55 },
  chatter: { role: 'noise', kind: undefined, patterns: ['retrying'] },
});
const TRACEBACK = 'Traceback (most recent call last):';
const codeOf = (event: JobEvent) => diagnoser.diagnose([event])?.diagnosis.code;

test.each<[string, (string | Partial<Signal>)[], string]>([
  ['a cause beats a symptom', ['vague', 'sign of trouble'], 'test/vague'],
  ['a symptom keeps its own line from a vaguer cause', ['sign of trouble: vague'], 'test/sign'],
  ['a higher priority beats a later line', ['strong', 'outer'], 'test/strong'],
  [
    'a crash beats a vague complaint that the program outlived',
    ['vague', 'step 2', TRACEBACK, 'KeyError'],
    'test/crash',
  ],
  ['but not one that led straight to it', ['step 2', 'vague error', TRACEBACK, 'KeyError'], 'test/vague'],
  ['and a specific one too', ['outer', 'step 2', TRACEBACK, 'KeyError'], 'test/crash'],
  ['but not a verdict', ['strong', 'step 2', TRACEBACK, 'KeyError'], 'test/strong'],
  ['a rule for last errors reads no warning', ['WARNING: last words'], 'job/unknown'],
  ['nor an error that the job got past', ['error: last words', 'step 2', 'error: odd'], 'job/unknown'],
  ['no rule reads an echo', ['+ echo strong'], 'job/unknown'],
  ['a code beats later text', [{ text: 'CODED', isCode: true }, 'outer'], 'test/coded'],
  ['the later line wins a tie', ['inner x', 'outer'], 'test/outer'],
  ['on one line the innermost wins', ['outer: inner x'], 'test/inner'],
  ['`unless` looks at every line', ['strong', 'vague', 'harmless'], 'test/vague'],
  ['noise hides its line', ['retrying: strong'], 'job/unknown'],
  [
    'an earlier attempt is never the cause',
    [
      { text: 'strong', attempt: 1 },
      { text: 'odd', attempt: 2 },
    ],
    'job/unknown',
  ],
])('%s', (_, lines, code) => expect(codeOf(job(lines))).toBe(code));

test('the state decides whether anything is wrong', () => {
  expect(codeOf(job(['strong'], { state: 'succeeded' }))).toBeUndefined();
  expect(codeOf(job(['strong'], { state: 'running' }))).toBeUndefined();
  expect(codeOf(job([], { state: 'queued', ongoing: job(['stock-out']).signals }))).toBe('test/shared');
  expect(codeOf(job(['strong'], { state: 'cancelled' }))).toBe('job/cancelled');
  expect(codeOf(job(['all is well, 0 errors'], { state: 'unknown' }))).toBeUndefined();
});

test('a failure that no rule knows has its telling lines as evidence', () => {
  const finding = diagnoser.diagnose([job(['starting', 'FATAL: the frobnicator broke', 'bye'], { state: 'unknown' })]);
  expect(finding?.diagnosis).toMatchObject({ kind: 'unknown', evidence: [{ text: 'FATAL: the frobnicator broke' }] });
});

test('ids, paths and times never split a cause, and different causes never merge', () => {
  const keyOf = (line: string, name = 'wf.a') =>
    diagnoser.diagnose([job([line], { call: { name, attempt: 1 } })])?.causeKey;
  expect(keyOf('2026-01-01T10:00:00 error in /a/shard-1/x on node7')).toBe(
    keyOf('2026-02-02T11:11:11 error in /b/y on node12'),
  );
  expect(keyOf('error in parser')).not.toBe(keyOf('error in writer'));
  expect(keyOf('inner out/shard-1')).toBe(keyOf('inner out/shard-22'));
  expect(keyOf('it said no reads in s1')).toBe(keyOf('it said no reads in s22'));
  expect(keyOf('it said no reads')).not.toBe(keyOf('it said no licence'));
  expect(keyOf('inner bwa')).not.toBe(keyOf('inner star'));
  expect(keyOf('outer', 'wf.a')).not.toBe(keyOf('outer', 'wf.b'));
  expect(keyOf('stock-out', 'wf.a')).toBe(keyOf('stock-out', 'other.b'));
});

test('a long log is stored without its middle, and with the same diagnosis', () => {
  const long = job(['strong', ...Array.from({ length: 1000 }, (_, at) => `progress ${at}`)]);
  const condensed = diagnoser.condense(long);
  expect([condensed.signals.length, codeOf(condensed)]).toEqual([210, 'test/strong']);
});

test.each([
  ['No space left on (\\S+)', ['no space left on ']],
  ['(?:access|permission) (?:denied)?', ['access ', 'permission ']],
  ['timed? out', ['timed out', 'time out']],
  ['error \\d+ in mate', [' in mate']],
  ['exception: \\w+ stack', [' stack']],
  ['denied|\\d+', ['']],
])('a match of %s must hold one of %j', (source, literals) => {
  expect(requiredLiterals(source)).toEqual(literals.filter(Boolean));
});

test('every match of a pattern holds one of its literals', () => {
  const { pattern } = fc.letrec<{ pattern: string; part: string }>((tie) => ({
    pattern: fc.array(tie('part'), { minLength: 1, maxLength: 4 }).map((parts) => parts.join('')),
    part: fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom('disk', 'No ', 'a', 's?', '\\d', '[xy]+'),
      fc
        .tuple(fc.array(tie('pattern'), { minLength: 1, maxLength: 3 }), fc.constantFrom('', '?', '+', '{2}'))
        .map(([choices, times]) => `(?:${choices.join('|')})${times}`),
    ),
  }));
  const matches = pattern.chain((source) => fc.tuple(fc.constant(source), fc.stringMatching(RegExp(`^${source}$`))));
  const holdsOne = ([source, text]: [string, string]) => {
    const literals = requiredLiterals(source);
    return literals.length === 0 || literals.some((literal) => text.toLowerCase().includes(literal));
  };
  fc.assert(fc.property(matches, holdsOne), { seed: 18, numRuns: 100 });
});

test.each(['\r', '\r\n'])('a rule file may end its lines with %j', (end) => {
  const text = '# Ours\ndisable:\n  - exit/killed\n';
  expect(parseRuleFile(text.replaceAll('\n', end), 'rules.yaml').disable).toEqual(['exit/killed']);
});

test("a capture cannot take a template helper's name", () => {
  expect(() => diagnoserOf({ bad: { patterns: ['found (?<count>\\d+)'] } })).toThrow(
    /rules\.yaml:1:\d+ .*cannot be named "count"/,
  );
});

test("a site's rule sees a line in the language in which it was printed", () => {
  const line = 'cp: /lustre/a.bam: Keine Berechtigung';
  const words = { kind: 'config', title: 't', summary: 's', actions: ['a'], examples: { matches: [line] } };
  const file = { rules: [{ code: 'site/lustre', patterns: ['lustre.*Keine Berechtigung'], ...words }] };
  const { rules } = parseRuleFile(JSON.stringify(file), 'rules.yaml');
  const ofSite = new Diagnoser(rules.map((rule) => ({ ...withoutExamples(rule), isFromSite: true })));
  expect(ofSite.diagnose([job([line])])?.diagnosis.code).toBe('site/lustre');
});
