import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createTlsServer } from 'node:https';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { makeCertificate } from '../harness/certificate.ts';
import { closeServer, freePort, listen, tempDir } from '../harness/process.ts';
import { startTes } from '../harness/tes.ts';
import { causedby } from './explain-harness.ts';

const ID = '458cf97b-689a-4c23-9a94-ff10c9aa474d';
const TOKEN = 'let-me-in';
const folder = tempDir('explain');
const tes = await startTes();

function call(name: string, stderr: string | undefined, more: object = {}) {
  if (stderr !== undefined) writeFileSync(join(folder, name), stderr);
  const failures = [
    {
      message: `Job w.${name}:NA:1 exited with return code 1 which has not been declared as a valid return code.`,
      causedBy: [],
    },
  ];
  const attempt = { attempt: 1, shardIndex: -1, backend: 'Local', stderr: join(folder, name) };
  return { [`w.${name}`]: [{ ...attempt, executionStatus: 'Failed', returnCode: 1, failures, ...more }] };
}

const metadata = {
  id: ID,
  workflowName: 'w',
  status: 'Running',
  submittedFiles: {
    workflow: 'version 1.0\nworkflow w { call big }\ntask big { input { Int gb = 4 } runtime { memory: "~{gb} GB" } }',
  },
  calls: {
    ...call('big', 'Traceback (most recent call last):\nMemoryError\n', { runtimeAttributes: { memory: '4 GB' } }),
    ...call('gone', undefined),
    ...call('stuck', '', {
      backend: 'TES',
      jobId: tes.add({ state: 'PREEMPTED' }).id,
      executionStatus: 'Running',
      returnCode: undefined,
      failures: undefined,
    }),
  },
};

const cromwell = createServer((request, response) => {
  const isKnown = request.url?.startsWith(`/api/workflows/v1/${ID}/metadata`);
  response.statusCode = request.headers.authorization !== `Bearer ${TOKEN}` ? 401 : isKnown ? 200 : 404;
  response.end(response.statusCode === 200 ? JSON.stringify(metadata) : '{}');
});
const url = `http://127.0.0.1:${await listen(cromwell)}`;
afterAll(() => Promise.all([closeServer(cromwell), tes.stop()]));

const kindsIn = (stdout: string): string[] => JSON.parse(stdout).diagnoses.map(({ kind }: { kind: string }) => kind);

test('stderr is read, a running call is followed to its task, and what was not read is named', async () => {
  const args = ['explain', '--cromwell', url, ID, '--tes', tes.url, '--token', TOKEN];
  const [json, text] = [await causedby([...args, '--json']), await causedby(args)];
  expect(kindsIn(json.stdout)).toEqual(expect.arrayContaining(['out-of-memory', 'preempted']));
  expect(JSON.parse(json.stdout)).toMatchObject({
    verdict: { decision: 'change', text: expect.stringMatching(/^Abort the workflow/), inputs: { 'w.big.gb': 8 } },
    unread: [{ job: { name: 'w.gone' }, why: expect.stringContaining('does not exist') }],
  });
  expect(text.stdout).toContain('Not read  w.gone: stderr');
});

test('a server behind TLS is read once its authority is trusted, and not before', async () => {
  const { caFile, keyFile } = await makeCertificate();
  const pem = { cert: readFileSync(caFile), key: readFileSync(keyFile) };
  const server = createTlsServer(pem, (request, response) => cromwell.emit('request', request, response));
  const args = ['explain', '--json', '--cromwell', `https://127.0.0.1:${await listen(server)}`, ID, '--token', TOKEN];
  onTestFinished(() => closeServer(server));
  expect(await causedby(args)).toMatchObject({ code: 2, stderr: expect.stringContaining('self-signed certificate') });
  const { stdout } = await causedby(args, { env: { NODE_EXTRA_CA_CERTS: caFile }, ownProcess: true });
  expect(kindsIn(stdout)).toContain('out-of-memory');
});

test('a TES that is down is named, and the rest is explained', async () => {
  const down = `http://127.0.0.1:${await freePort()}/v1`;
  const { code, stdout } = await causedby([
    'explain',
    '--json',
    '--cromwell',
    url,
    ID,
    '--tes',
    down,
    '--token',
    TOKEN,
  ]);
  expect(code).toBe(0);
  expect(kindsIn(stdout)).toContain('out-of-memory');
  expect(JSON.parse(stdout).unread[0].why).toContain('cannot reach TES');
});

test("the server and the last workflow come from cromshell's files", async () => {
  const env = { CROMSHELL_CONFIG: folder, CROMWELL_TOKEN: TOKEN };
  const save = (name: string, text: string) => writeFileSync(join(folder, '.cromshell', name), text);
  mkdirSync(join(folder, '.cromshell'));
  save('cromshell_config.json', JSON.stringify({ cromwell_server: url }));
  expect(kindsIn((await causedby(['explain', '--json', ID], { env })).stdout)).toContain('out-of-memory');

  save('cromshell_config.json', JSON.stringify({ cromwell_server: 'String' }));
  const rows = [
    ['DATE', 'CROMWELL_SERVER', 'RUN_ID', 'WDL_NAME', 'STATUS', 'ALIAS'],
    ['20250101_100000', url, ID.replace('4', '0'), 'old.wdl', 'Failed', ''],
    ['20250102_100000', url, ID, 'w.wdl', 'Submitted', ''],
  ];
  save('all.workflow.database.tsv', rows.map((row) => `${row.join('\t')}\r\n`).join(''));
  expect(kindsIn((await causedby(['explain', '--json', '--last'], { env })).stdout)).toContain('out-of-memory');
});

test("a configuration's servers are used, and its token goes to no other server", async () => {
  const config = join(folder, 'causedby.yaml');
  const configure = (cromwellUrl: string) =>
    writeFileSync(
      config,
      JSON.stringify({ cromwell: { url: cromwellUrl, token: TOKEN }, platforms: { tes: { url: tes.url } } }),
    );
  configure(url);
  expect(kindsIn((await causedby(['explain', '--json', '--config', config, ID])).stdout)).toContain('preempted');
  configure(tes.url);
  expect((await causedby(['explain', '--config', config, '--cromwell', url, ID])).stderr).toContain('(401)');
});

test.each([
  ['no token', async () => [url, ID], 'in CROMWELL_TOKEN or with --token'],
  ['an unknown id', async () => [url, ID.replace('4', '0'), '--token', TOKEN], 'knows no workflow'],
  ['a server that is down', async () => [`http://127.0.0.1:${await freePort()}`, ID], 'cannot reach Cromwell'],
])('%s gets one line', async (_, args, reason) => {
  const { code, stderr } = await causedby(['explain', '--cromwell', ...(await args())]);
  expect(code).toBe(2);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(reason)]);
});
