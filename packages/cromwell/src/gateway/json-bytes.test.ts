import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, rewriteJson } from './json-bytes.ts';

const { signal } = new AbortController();
const padding = JSON.stringify('x'.repeat(300_000));
const parse = (text) => parseJson(Buffer.from(text), signal);
const rewrite = async (text, changes) =>
  String(Buffer.concat([...(await rewriteJson(Buffer.from(text), changes, signal))]));

test('reads what JSON.parse reads, in small documents and in those that it takes apart', () =>
  fc.assert(
    fc.asyncProperty(fc.json({ stringUnit: 'grapheme' }), fc.boolean(), async (json, isLarge) => {
      const text = isLarge ? ` { "a\\"]" : [ ${padding} , ${json} , [] ] ,\n"b": ${json} } ` : json;
      expect(await parse(text)).toEqual(JSON.parse(text));
    }),
    { seed: 89, numRuns: 100 },
  ));

test.each(['[P,1', '[P,1,]', '[P,1 2]', '{"a":P,"b"}', '{"a":P,"b":1]', '[P,1],', '[P,"open', '', '<html>'])(
  'refuses %j',
  (text) => expect(parse(text.replace('P', padding))).rejects.toThrow(SyntaxError),
);

test('refuses more than 500 levels', async () => {
  await expect(parse('['.repeat(500) + ']'.repeat(500))).resolves.toBeInstanceOf(Array);
  await expect(parse('['.repeat(501) + ']'.repeat(501))).rejects.toThrow('500 levels');
});

test('lets other work run during a long document, which can end it', async () => {
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  await expect(parseJson(Buffer.from(`[${'{"a":1},'.repeat(2_000_000)}1]`), stop.signal)).rejects.toThrow('aborted');
});

test.each([
  ['[ ]', ['ü'], '[ "ü"]'],
  ['[ 1.0 ]', [1, 'ü'], '[ 1.0 ,"ü"]'],
  ['[ 1.0, 2 ]', [1, 'ü'], '[ 1.0, "ü" ]'],
  ['[ 1.0 ]', [2, 'ü'], '[2,"ü"]'],
  ['[ {"a": 1} ]', [{ b: 1 }], '[ {"b":1} ]'],
  ['"text"', ['ü'], '["ü"]'],
])('keeps every byte that did not change, when %s becomes %j', async (was, list, is) => {
  const text = (list) =>
    `{ "id": 9007199254740993, "2": 1.0, "1": 1E+3, "é": "\\u00e9", "in": [ 0.10, {"list": ${list} } ] }`;
  const before = await parse(text(was));
  const after = { ...before, in: [before.in[0], { list }] };
  expect(await rewrite(text(was), [{ at: 0, before, after }])).toBe(text(is));
});

test('makes changes that come in any order, all through a long document', async () => {
  const text = (item) => `[${`${item},`.repeat(100_000)}0]`;
  const changes = Array.from({ length: 100_000 }, (_, index) => ({ at: 1 + 3 * index, before: [], after: ['é'] }));
  expect(await rewrite(text('[]'), changes.reverse())).toBe(text('["é"]'));
});
