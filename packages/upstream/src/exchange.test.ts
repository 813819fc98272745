import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test, vi } from 'vitest';
import { exchange } from './exchange.ts';

const { signal } = new AbortController();

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${server.address().port}`);
}

test('a form arrives with its length and its boundary', async () => {
  const url = await serve(async (request, response) => {
    const form = await new Response(await buffer(request), { headers: request.headers }).formData();
    response.end(`${request.headers['content-length'] > 0} ${await form.get('source').text()}`);
  });
  const body = new FormData();
  body.set('source', new Blob(['workflow é {}']));
  expect(await exchange(url, { method: 'POST', body, signal }, (answer) => text(answer.body))).toBe(
    'true workflow é {}',
  );
});

test.each([
  ['gzip', 'a log', gzipSync('a log')],
  ['X-Gzip', 'a log', gzipSync('a log')],
  ['deflate', 'a log', deflateSync('a log')],
  ['br', 'a log', brotliCompressSync('a log')],
  ['gzip', 'a log with no end', gzipSync('a log with no end').subarray(0, -8)],
  ['gzip', '', ''],
])('an answer in %s is unpacked to "%s"', async (encoding, unpacked, bytes) => {
  const url = await serve((_, response) => response.setHeader('content-encoding', encoding).end(bytes));
  expect(await exchange(url, { signal }, ({ body }) => text(body))).toBe(unpacked);
});

test("a token's line break is not sent", async () => {
  const url = await serve(({ headers }, response) => response.end(headers.authorization));
  const headers = { authorization: 'Bearer fake\n' };
  expect(await exchange(url, { headers, signal }, ({ body }) => text(body))).toBe('Bearer fake');
});

test('a redirect is an answer, and a body that is left unread loses its connection', async () => {
  const onClose = vi.fn();
  const url = await serve((_, response) => response.on('close', onClose).writeHead(302, { location: '/' }).write('…'));
  expect(await exchange(url, { signal }, async ({ status, ok }) => ({ status, ok }))).toEqual({
    status: 302,
    ok: false,
  });
  await vi.waitFor(() => expect(onClose).toHaveBeenCalledOnce(), { timeout: 20_000 });
});

test('an answer that breaks off is an error, not a short text', async () => {
  const url = await serve((_, response) => response.write('{"sta', () => response.destroy()));
  await expect(exchange(url, { signal }, ({ body }) => text(body))).rejects.toThrow();
});

test.each([
  ['no answer', ''],
  ['a body of no stated length', 'HTTP/1.1 200 OK\r\n\r\nhalf'],
  ['a body that falls short', 'HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhalf'],
])('giving up on %s fails for the reason given', async (_, sent) => {
  const [deadline, reason] = [new AbortController(), new Error('too late')];
  const url = await serve(({ socket }) => (sent ? socket.write(sent) : deadline.abort(reason)));
  const read = ({ body }) => text(body.once('data', () => deadline.abort(reason)));
  await expect(exchange(url, { signal: deadline.signal }, read)).rejects.toBe(reason);
});

test('a switch of protocols is no answer', async () => {
  const url = await serve(({ socket }) => socket.write('HTTP/1.1 101 OK\r\nconnection: upgrade\r\nupgrade: x\r\n\r\n'));
  await expect(exchange(url, { signal }, ({ body }) => text(body))).rejects.toThrow('without an answer');
});
