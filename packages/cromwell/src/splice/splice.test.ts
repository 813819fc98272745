import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { added, diagnosis, node, ROOT } from '../fixtures/builders.ts';
import { Causes } from './causes.ts';
import { spliceCauses } from './splice.ts';

const SUB = ['997cf35f-f3b0-4b27-b471-1229ffc26080', '997cf35f-f3b0-4b27-b471-1229ffc26081'];
const causesOf = (summaries) => new Causes(Object.entries(summaries).map(([id, summary]) => [id, diagnosis(summary)]));
const splice = (metadata, summaries) => spliceCauses(metadata, ROOT, causesOf(summaries));
const failed = (tag, ...more) => node(`Task ${tag} failed with EXECUTOR_ERROR`, node('NodeAllocationFailed'), ...more);
const gathered = (...failures) => node('Workflow failed', ...failures);
const call = (failures, fields = {}) => ({ shardIndex: -1, attempt: 1, failures, ...fields });

describe('one call', () => {
  const workflow = (failure) => ({ id: ROOT, calls: { 'w.a': [call([failure])] }, failures: [gathered(failure)] });
  const id = `${ROOT}:w.a:NA:1`;

  test('gains the cause on the call and on the workflow', () => {
    expect(splice(workflow(failed('w.a:NA:1')), { [id]: 'Why' })).toEqual(workflow(failed('w.a:NA:1', added('Why'))));
  });

  test('is matched by its words when its failure has no tag', () => {
    expect(splice(workflow(node('No file')), { [id]: 'Why' })).toEqual(workflow(node('No file', added('Why'))));
  });

  test('has an earlier cause replaced, and kept when there is no newer one', () => {
    const written = workflow(failed('w.a:NA:1', node('Old [other/code]', node('Fix: Wait.'))));
    expect(splice(written, { [id]: 'New' })).toEqual(workflow(failed('w.a:NA:1', added('New'))));
    expect(splice(written, {})).toBe(written);
  });

  test("keeps Cromwell's words that look like a cause", () => {
    const own = node('No such file [data/reads]');
    expect(splice(workflow(node('Bad', own)), { [id]: 'Why' })).toEqual(workflow(node('Bad', own, added('Why'))));
  });

  test('gets messages of one line', () => {
    const causes = new Causes([[id, diagnosis('Two\nlines', { actions: ['Ask\r\nfor less.'] })]]);
    expect(spliceCauses(workflow(node('Bad')), ROOT, causes)).toEqual(workflow(node('Bad', added('Two lines'))));
  });

  test('gains nothing that a filter left out', () => {
    const slim = { id: ROOT, calls: { 'w.a': [{ shardIndex: -1, attempt: 1, executionStatus: 'Failed' }] } };
    expect(splice(slim, { [id]: 'Why', [ROOT]: 'Why' })).toBe(slim);
  });

  test('gains the cause in the reply of failed-jobs', () => {
    const reply = (failure) => ({ [SUB[0]]: { calls: { 'w.a': [call([failure])] } } });
    expect(splice(reply(node('Bad')), { [`${SUB[0]}:w.a:NA:1`]: 'Why' })).toEqual(reply(node('Bad', added('Why'))));
  });
});

test("the workflow shows the last attempt's cause, not that of an earlier one in the same words", () => {
  const calls = { 'w.a': [call([node('Bad')]), call([node('Bad')], { attempt: 2 })] };
  const causes = { [`${ROOT}:w.a:NA:1`]: 'First', [`${ROOT}:w.a:NA:2`]: 'Second' };
  expect(splice({ calls, failures: [gathered(node('Bad'))] }, causes)).toEqual({
    calls: { 'w.a': [call([node('Bad', added('First'))]), call([node('Bad', added('Second'))], { attempt: 2 })] },
    failures: [gathered(node('Bad', added('Second')))],
  });
});

test("failed-jobs shows a subworkflow's cause, although it files the call under the root", () => {
  const reply = (...cause) => ({ [ROOT]: { calls: { 's.a': [call([failed('s.a:NA:1', ...cause)])] } } });
  expect(splice(reply(), { [`${SUB[0]}:s.a:NA:1`]: 'Why' })).toEqual(reply(added('Why')));
});

test("a workflow's own cause goes to the failure that belongs to no call", () => {
  const tree = (...cause) => ({ failures: [gathered(failed('w.a:NA:1'), node('Bad output', ...cause))] });
  expect(splice(tree(), { [ROOT]: 'Why' })).toEqual(tree(added('Why')));
});

describe('`failures` as a string', () => {
  const calls = (failures) => ({ 'w.a': [call(failures)] });
  const causes = { [`${ROOT}:w.a:NA:1`]: 'Why' };

  test("is restored from the workflow's tree", () => {
    const explained = failed('w.a:NA:1', added('Why'));
    expect(splice({ calls: calls('List(X)'), failures: [gathered(failed('w.a:NA:1'))] }, causes)).toEqual({
      calls: calls([explained]),
      failures: [gathered(explained)],
    });
  });

  test('becomes a node of its own where no tree has it', () => {
    expect(splice({ calls: calls('List(X)') }, causes)).toEqual({ calls: calls([node('List(X)', added('Why'))]) });
    expect(splice({ calls: calls('List(X)') }, {})).toEqual({ calls: calls([node('List(X)')]) });
  });
});

describe('subworkflows that are not expanded', () => {
  const workflow = (failures, linked) => ({
    calls: {
      'w.sub': failures.map((failure, shardIndex) =>
        call([gathered(failure)], { shardIndex, ...(linked && { subWorkflowId: SUB[shardIndex] }) }),
      ),
    },
    failures: [gathered(...failures.map((failure) => gathered(failure)))],
  });
  const twins = (...causes) => SUB.map((_, at) => failed('s.a:NA:1', ...(causes[at] ? [added(causes[at])] : [])));
  const [first, second] = SUB.map((id) => `${id}:s.a:NA:1`);

  test('get their own causes although their tags are equal', () => {
    expect(splice(workflow(twins(), true), { [first]: 'A', [second]: 'B' })).toEqual(workflow(twins('A', 'B'), true));
  });

  test("never get a sibling's cause", () => {
    expect(splice(workflow(twins(), true), { [first]: 'A' })).toEqual(workflow(twins('A'), true));
    expect(splice(workflow(twins()), { [first]: 'A' })).toEqual(workflow(twins()));
    expect(splice(workflow(twins()), { [first]: 'A', [second]: 'B' })).toEqual(workflow(twins()));
  });

  test('get no cause by their tag alone while the workflow runs and some calls are unread', () => {
    const partial = Object.assign(causesOf({ [first]: 'A' }), { isPartial: true });
    const [unexplained, explained] = [twins()[0], twins('A')[0]];
    const running = (failure, linked) => ({ ...workflow([failure], linked), failures: undefined });
    expect(spliceCauses(running(unexplained), ROOT, partial)).toEqual(running(unexplained));
    expect(spliceCauses(running(unexplained, true), ROOT, partial)).toEqual(running(explained, true));
    expect(spliceCauses(workflow([unexplained]), ROOT, partial)).toEqual(workflow([explained]));
    expect(splice(running(unexplained), { [first]: 'A' })).toEqual(running(explained));
  });

  test('get a cause that all of them have, even without their ids', () => {
    expect(splice(workflow(twins()), { [first]: 'A', [second]: 'A' })).toEqual(workflow(twins('A', 'A')));
  });

  test("are matched without a tag by a call's folder, or by the evidence", () => {
    const messages = [`file not found: /x/w/${ROOT}/call-sub/s/${SUB[0]}/call-a/execution/out`, 'Bad  input'];
    const causes = causesOf({ [first]: 'A' });
    causes.add(second, diagnosis('B', { evidence: [{ source: 'Cromwell', text: 'Bad input' }] }));
    expect(spliceCauses(workflow([node(messages[0]), node(messages[1])]), ROOT, causes)).toEqual(
      workflow([node(messages[0], added('A')), node(messages[1], added('B'))]),
    );
  });
});

test.each([null, 'text', {}, { calls: 3, failures: [{ message: 1 }] }, { calls: { a: [null], b: 2 } }])(
  'leaves %j alone',
  (metadata) => expect(splice(metadata, { [ROOT]: 'Why' })).toBe(metadata),
);

test('explains 100,000 shards on the calls and on the workflow', () => {
  const shards = Array.from({ length: 100_000 }, (_, shard) => shard);
  const metadata = {
    calls: { 'w.a': shards.map((shardIndex) => call([failed(`w.a:${shardIndex}:1`)], { shardIndex })) },
    failures: [{ message: 'Workflow failed', causedBy: shards.map((shard) => failed(`w.a:${shard}:1`)) }],
  };
  const cause = diagnosis('Why');
  const spliced = spliceCauses(metadata, ROOT, new Causes(shards.map((shard) => [`${ROOT}:w.a:${shard}:1`, cause])));
  expect(JSON.stringify(spliced).split('[test/cause]')).toHaveLength(200_001);
});

describe('any workflow', () => {
  const leaf = fc.record({ attempts: fc.integer({ min: 1, max: 2 }), tagged: fc.boolean(), known: fc.boolean() });
  const callsOf = (shard) => fc.array(fc.array(shard, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 2 });
  const shapes = callsOf(fc.oneof(leaf, callsOf(fc.oneof(leaf, callsOf(leaf)))));

  /** The document as Cromwell gives it, or with `explained` as it should become. Each summary is its job's id. */
  function build(shape, { expanded, explained }) {
    const causes = {};
    let subworkflows = 0;
    const workflow = (calls, id, depth) => {
      const last = [];
      const entries = calls.map((shards, index) => {
        const name = `w${depth}.c${index}`;
        const attempts = shards.flatMap((shard, shardIndex) => {
          if (Array.isArray(shard)) {
            const subId = `${ROOT.slice(0, -4)}${1000 + subworkflows++}`;
            const { failures, ...sub } = workflow(shard, subId, depth + 1);
            last.push(...failures);
            return call(failures, {
              shardIndex,
              ...(expanded ? { subWorkflowMetadata: sub } : { subWorkflowId: subId }),
            });
          }
          return Array.from({ length: shard.attempts }, (_, before) => {
            const tag = `${name}:${shardIndex}:${before + 1}`;
            if (shard.known) causes[`${id}:${tag}`] = `${id}:${tag}`;
            const cause = shard.known && explained ? [added(`${id}:${tag}`)] : [];
            const failure = node(shard.tagged ? `Job ${tag} exited` : 'No file', node(`in ${id} ${tag}`), ...cause);
            if (before + 1 === shard.attempts) last.unshift(failure);
            return call([failure], { shardIndex, attempt: before + 1 });
          });
        });
        return [name, attempts];
      });
      return { id, calls: Object.fromEntries(entries), failures: [gathered(...last)] };
    };
    return { metadata: workflow(shape, ROOT, 0), causes };
  }

  const withoutOurs = (metadata) =>
    JSON.parse(JSON.stringify(metadata), (key, value) =>
      key === 'causedBy' ? value.filter(({ message }) => !message.endsWith('[test/cause]')) : value,
    );
  const check = (property) => fc.assert(fc.property(shapes, fc.boolean(), property), { seed: 89, numRuns: 150 });

  test('has, when expanded, each cause under every copy of its own failure and nowhere else', () =>
    check((shape) => {
      const { metadata, causes } = build(shape, { expanded: true });
      expect(splice(metadata, causes)).toEqual(build(shape, { expanded: true, explained: true }).metadata);
    }));

  test('is the same after a second splice', () =>
    check((shape, expanded) => {
      const { metadata, causes } = build(shape, { expanded });
      const once = splice(metadata, causes);
      expect(splice(once, causes)).toEqual(once);
    }));

  test('is the original again without our nodes, and the input is never changed', () =>
    check((shape, expanded) => {
      const { metadata, causes } = build(shape, { expanded });
      expect(withoutOurs(splice(metadata, causes))).toEqual(metadata);
      expect(metadata).toEqual(build(shape, { expanded }).metadata);
    }));

  test("never shows one job's cause under the failure of another", () =>
    check((shape, expanded) => {
      const { metadata, causes } = build(shape, { expanded });
      JSON.stringify(splice(metadata, causes), (key, value) => {
        const [where, cause] = key === 'causedBy' ? value : [];
        if (cause && where.message.startsWith('in '))
          expect(cause).toEqual(added(where.message.slice(3).replace(' ', ':')));
        return value;
      });
    }));
});
