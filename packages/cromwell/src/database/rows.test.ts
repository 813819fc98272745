import { expect, test } from 'vitest';
import { diagnosis, ROOT } from '../fixtures/builders.ts';
import { Causes } from '../splice/causes.ts';
import { planRows } from './rows.ts';

const CAUSES = new Causes([[`${ROOT}:w.a:NA:1`, diagnosis('Why')]]);
const ofWorkflow = (key, value, timestamp = '1') => ({
  workflowId: ROOT,
  call: null,
  shard: null,
  attempt: null,
  key,
  value,
  timestamp,
});
const ofCall = (...fields) => ({ ...ofWorkflow(...fields), call: 'w.a', attempt: 1 });
const CALL_ROWS = [ofCall('failures[7]:message', 'Job w.a:NA:1 exited'), ofCall('failures[7]:causedBy[]', null)];
const keysOf = ({ rows }) => rows.map(({ key }) => key);
const asStored = ({ rows }) => rows.map((row) => ({ ...row, timestamp: row.timestamp + (row.isLater ? '1' : '') }));

test('a cause is its message, its fixes, and an empty list under each fix', () => {
  const cause = 'failures[7]:causedBy[2147483647]';
  expect(planRows(ROOT, CALL_ROWS, CAUSES).rows).toMatchObject([
    ofCall(`${cause}:message`, 'Why [test/cause]'),
    ofCall(`${cause}:causedBy[0]:message`, 'Fix: Ask for less.'),
    ofCall(`${cause}:causedBy[0]:causedBy[]`, null),
  ]);
});

test("waits for the workflow's end, and then adds only what is missing, even after a revision", () => {
  const early = planRows(ROOT, [...CALL_ROWS, ofWorkflow('status', 'Running')], CAUSES);
  const stored = [...CALL_ROWS, ...asStored(early), ofWorkflow('status', 'Failed')];
  expect([early.waiting, planRows(ROOT, stored, CAUSES).waiting]).toEqual([true, true]);
  stored.push(ofWorkflow('failures[9]:message', 'Workflow failed'));
  stored.push(ofWorkflow('failures[9]:causedBy[0]:message', 'Job w.a:NA:1 exited'));
  const late = planRows(ROOT, stored, CAUSES);
  expect([late.waiting, ...late.rows.map(({ call }) => call)]).toEqual([false, null, null, null]);
  const revised = new Causes([[`${ROOT}:w.a:NA:1`, diagnosis('Other', { actions: ['One', 'Two'] })]]);
  expect(planRows(ROOT, [...stored, ...asStored(late)], revised).rows).toEqual([]);
});

test('rows that a later string hides are restated after it, once', () => {
  const stored = [...CALL_ROWS, ofCall('failures', 'List(X)', '2')];
  const plan = planRows(ROOT, stored, CAUSES);
  expect(keysOf(plan).slice(0, 2)).toEqual(['failures[007]:message', 'failures[007]:causedBy[]']);
  expect(plan.rows.map(({ timestamp, isLater }) => [timestamp, isLater])).toEqual(Array(5).fill(['2', true]));
  expect(planRows(ROOT, [...stored, ...asStored(plan)], CAUSES).rows).toEqual([]);
});

test('a cause that a late string hid is restated with its failure', () => {
  const stored = [...CALL_ROWS, ...asStored(planRows(ROOT, CALL_ROWS, CAUSES)), ofCall('failures', 'List(X)', '2')];
  expect(keysOf(planRows(ROOT, stored, CAUSES))).toContain('failures[007]:causedBy[2147483647]:message');
});

test('an earlier string hides nothing, and a string alone is left until the list comes', () => {
  expect(planRows(ROOT, [ofCall('failures', 'List(X)', '0'), ...CALL_ROWS], CAUSES).rows).toHaveLength(3);
  expect(planRows(ROOT, [ofCall('failures', 'List(X)')], CAUSES).rows).toEqual([]);
});

test.each([
  [16, 3, 0],
  [17, 2, 0],
  [18, 0, 1],
])('under %i workflows, the key leaves room for %i rows', (depth, rows, tooDeep) => {
  const stored = Array.from({ length: depth + 1 }, (_, level) =>
    ofWorkflow(
      `failures[7]${':causedBy[0]'.repeat(level)}:message`,
      level < depth ? 'Workflow failed' : 'Job w.a:NA:1 exited',
    ),
  );
  const plan = planRows(ROOT, stored, CAUSES);
  expect([plan.rows.length, plan.tooDeep]).toEqual([rows, tooDeep]);
});
