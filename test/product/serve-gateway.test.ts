import { createServer } from 'node:http';
import { node } from '@causedby/cromwell/fixtures/builders';
import { expect, onTestFinished, test } from 'vitest';
import { DISK_FULL, WORKFLOW_ID } from '../harness/jobs.ts';
import { closeServer, eventually, freePort, listen } from '../harness/process.ts';
import { startService } from '../harness/service.ts';

const failed = (why: string) => node('Task sub.align:NA:1 failed with EXECUTOR_ERROR', node(why));

test("while a running workflow cannot be read again, a subworkflow does not get its sibling's cause", async () => {
  // As `includeKey=failures` shows it: the first subworkflow runs on, so that its failed call is hidden.
  const failures = [node('Workflow failed', failed('MemoryError'))];
  const narrowed = { id: WORKFLOW_ID, calls: { 'main.sub': [{ shardIndex: 1, attempt: 1, failures }] } };
  const cromwell = createServer(({ url }, response) =>
    url?.endsWith('?includeKey=failures') ? response.end(JSON.stringify(narrowed)) : response.writeHead(503).end(),
  );
  const [url, gateway] = [`http://127.0.0.1:${await listen(cromwell)}`, `127.0.0.1:${await freePort()}`];
  onTestFinished(() => closeServer(cromwell));
  const service = await startService({ cromwell: { url, gateway, gateway_budget: '30s', poll_interval: 0 } });
  onTestFinished(async () => void (await service.stop()));

  const call = { shardIndex: -1, attempt: 1, executionStatus: 'Failed', failures: [failed(DISK_FULL)] };
  const subWorkflowMetadata = { id: '997cf35f-f3b0-4b27-b471-1229ffc26080', calls: { 'sub.align': [call] } };
  const first = { shardIndex: 0, attempt: 1, executionStatus: 'Running', subWorkflowMetadata };
  await service.post({ id: WORKFLOW_ID, workflowName: 'main', status: 'Running', calls: { 'main.sub': [first] } });
  await eventually(async () => expect(await service.incidents()).toHaveLength(1));
  const [{ diagnosis }] = await service.incidents();

  const answer = await fetch(`http://${gateway}/api/workflows/v1/${WORKFLOW_ID}/metadata?includeKey=failures`);
  const text = await answer.text();
  expect(text).not.toContain(diagnosis.code);
  expect(text).toMatch(/memory[\w-]*\]/);
});
