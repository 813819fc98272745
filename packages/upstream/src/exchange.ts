import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createUnzip } from 'node:zlib';

export interface Question {
  method?: string;
  body?: string | FormData;
  headers?: Record<string, string>;
  signal: AbortSignal;
}

export interface Answer {
  status: number;
  statusText: string;
  ok: boolean;
  headers: IncomingHttpHeaders;
  body: Readable;
}

/** A refusal may name an encoding and have no body, and a job that is killed leaves its packed log without an end. */
const unzip = (): Transform => createUnzip({ finishFlush: constants.Z_SYNC_FLUSH });
const DECODERS = new Map([
  ['gzip', unzip],
  ['x-gzip', unzip],
  ['deflate', unzip],
  ['br', () => createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH })],
]);

function answerOf(message: IncomingMessage): Answer {
  const { statusCode: status = 0, statusMessage: statusText = '', headers } = message;
  // A blob that was stored compressed comes so, whatever is asked for.
  const decoder = DECODERS.get(headers['content-encoding']?.toLowerCase() ?? '');
  const body = decoder ? pipeline(message, decoder(), () => {}) : message;
  return { status, statusText, ok: status >= 200 && status < 300, headers, body };
}

/**
 * One try of a request. It follows no redirect, which could lead outside the configured address. Reads are made for
 * each of a great many jobs, where `fetch` and its streams would cost more than the diagnosis.
 */
export async function exchange<T>(
  url: URL,
  { method = 'GET', body, headers, signal }: Question,
  read: (answer: Answer) => Promise<T>,
): Promise<T> {
  const { request } = url.protocol === 'https:' ? await import('node:https') : await import('node:http');
  const encoded = body === undefined ? undefined : new Response(body);
  const bytes = encoded && Buffer.from(await encoded.arrayBuffer());
  const usual = { 'user-agent': 'causedby', accept: '*/*', 'accept-encoding': 'identity' };
  const all: Record<string, string> = Object.assign(usual, encoded && Object.fromEntries(encoded.headers));
  // A token that comes from a file often ends in a line break, which Node refuses.
  for (const [name, value] of Object.entries(headers ?? {})) all[name] = value.trim();
  let message: IncomingMessage | undefined;
  try {
    message = await new Promise<IncomingMessage>((resolve, reject) =>
      request(url, { method, headers: all, signal }, resolve)
        .on('error', reject)
        .on('close', () => reject(new Error('the connection closed without an answer')))
        .end(bytes),
    );
    const result = await read(answerOf(message));
    // A body of no stated length that is cut off seems only to have ended.
    signal.throwIfAborted();
    return result;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    // A body that is left unread would hold its connection.
    if (message?.complete) message.resume();
    else message?.destroy();
  }
}
