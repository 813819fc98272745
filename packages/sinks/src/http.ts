import { text } from 'node:stream/consumers';
import { authorizationHeader, exchange, isRetryableStatus, retryAfterMs } from '@causedby/upstream/http';
import type { Failure } from './channel.ts';
import type { Outcome } from './sink.ts';

interface Answer {
  status: number;
  body: string;
  retryAfterMs?: number;
}

interface Request {
  method?: 'GET' | 'HEAD';
  /** JSON. With it, the request is a POST. */
  body?: string;
  token?: string;
  headers?: Record<string, string>;
  signal: AbortSignal;
}

export function request(address: string, { method, body, token, headers, signal }: Request): Promise<Answer> {
  const url = new URL(address);
  const question = {
    method: method ?? 'POST',
    headers: {
      ...(body && { 'content-type': 'application/json; charset=utf-8' }),
      ...authorizationHeader(url, token),
      ...headers,
    },
    body,
    signal,
  };
  return exchange(new URL(url.origin + url.pathname + url.search), question, async (answer) => ({
    status: answer.status,
    body: await text(answer.body),
    retryAfterMs: retryAfterMs(answer.headers['retry-after']),
  }));
}

/** Nothing for a success. `who` names the server in the reason. */
export function failureOf(who: string, { status, body, retryAfterMs }: Answer): Failure | undefined {
  if (status >= 200 && status < 300) return undefined;
  const reported = status < 400 ? 'a redirect, which is not followed' : body.slice(0, 4000);
  const why = `${who} answered ${status}${reported && `: ${reported}`}`;
  return isRetryableStatus(status) ? { kind: 'retry', why, afterMs: retryAfterMs } : { kind: 'rejected', why };
}

export function outcomeOf(who: string, answer: Answer): Outcome {
  return failureOf(who, answer) ?? { kind: 'sent' };
}

export function below(base: string, path: string): string {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${path}`;
  return url.href;
}
