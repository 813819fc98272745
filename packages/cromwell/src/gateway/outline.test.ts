import fc from 'fast-check';
import { expect, test } from 'vitest';
import { added, diagnosis, node, ROOT } from '../fixtures/builders.ts';
import { Causes } from '../splice/causes.ts';
import { spliceCauses } from '../splice/splice.ts';
import { rewriteJson } from './json-bytes.ts';
import { readOutline } from './outline.ts';

const { signal } = new AbortController();
const SUB = '997cf35f-f3b0-4b27-b471-1229ffc26080';
const LONG = JSON.stringify(Array(40_000).fill({ a: 1 }));
const ids = [ROOT, SUB].flatMap((id) => [
  id,
  `${id}:w.a:NA:1`,
  `${id}:w.a:0:1`,
  `${id}:w.a:0:2`,
  `${id}:failures:NA:1`,
]);
const causes = new Causes(ids.map((id) => [id, diagnosis(id)]));

async function withCauses(text) {
  const bytes = Buffer.from(text);
  const { metadata, changesIn } = await readOutline(bytes, signal);
  return String(
    Buffer.concat([...(await rewriteJson(bytes, changesIn(spliceCauses(metadata, ROOT, causes)), signal))]),
  );
}

test('gives the same causes as the whole document, whatever else that holds and in any order', async () => {
  const failure = fc.constantFrom(node('Bad é'), node('Job w.a:0:1 exited'), node('Workflow failed', node('Bad é')));
  const failures = fc.oneof(fc.array(failure, { maxLength: 2 }), fc.constantFrom('List(Gone)', null));
  const shuffled = (fields) =>
    fc
      .record({ ...fields, inputs: fc.record({ failures, calls: fc.jsonValue() }) }, { requiredKeys: ['inputs'] })
      .chain((record) => fc.shuffledSubarray(Object.entries(record), { minLength: Object.keys(record).length }))
      .map(Object.fromEntries);
  const workflow = (id, more) => {
    const call = shuffled({ failures, shardIndex: fc.constantFrom(-1, 0), attempt: fc.constantFrom(1, 2), ...more });
    const attempts = fc.array(fc.oneof(call, call, fc.constant(null)), { maxLength: 3 });
    return shuffled({ id: fc.constant(id), failures, calls: fc.record({ 'w.a': attempts, failures: attempts }) });
  };
  const root = workflow(ROOT, { subWorkflowId: fc.constant(SUB), subWorkflowMetadata: workflow(SUB) });
  const reply = fc.oneof(root, fc.record({ [ROOT]: root }, { noNullPrototype: true }));
  let explained = 0;
  await fc.assert(
    fc.asyncProperty(reply, fc.constantFrom(0, 2), async (document, indent) => {
      const text = JSON.stringify(document, null, indent);
      const result = await withCauses(text);
      expect(JSON.parse(result)).toEqual(spliceCauses(JSON.parse(text), ROOT, causes));
      if (result !== text) explained++;
    }),
    { seed: 89, numRuns: 300 },
  );
  expect(explained).toBeGreaterThan(150);
});

test('passes long values, and knows a key that is written with escapes', async () => {
  const text = (...cause) =>
    `{"inputs":${LONG},"calls":{"w.a":[{"é\\"":${LONG},"f\\u0061ilures":${JSON.stringify([node('Bad', ...cause)])}}]}}`;
  expect(await withCauses(text())).toBe(text(added(`${ROOT}:w.a:NA:1`)));
});

test.each([
  '{"failures":[],"inputs":{"a":1}',
  '{"failures":[],"inputs":"open',
  '{"failures":[],"inputs":L',
  '{"failures":[],inputs:1}',
  '{"failures":[] "id":1}',
  '{"failures":[oops]}',
  '{"failures":[],"calls":{"w.a":[{}}}',
  '{"failures":[]} and more',
  '<html>"failures"</html>',
])('refuses %j', (text) => expect(withCauses(text.replace('L', LONG))).rejects.toThrow(SyntaxError));

test.each([
  ['a value that it passes', `{"inputs":${'['.repeat(500)}${']'.repeat(500)}}`],
  ['subworkflows', `${'{"subWorkflowMetadata":'.repeat(501)}1${'}'.repeat(501)}`],
])('refuses more than 500 levels of %s', (_, text) => expect(withCauses(text)).rejects.toThrow('500 levels'));

test.each([
  ['calls', `{"calls":{"w.a":[${'{"attempt":1},'.repeat(1_000_000)}{}]}}`],
  ['inputs', `{"inputs":[${'{"a":1},'.repeat(2_000_000)}1]}`],
])('lets other work run during long %s, which can end it', async (_, text) => {
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  await expect(readOutline(Buffer.from(text), stop.signal)).rejects.toThrow('aborted');
});
