import { text } from 'node:stream/consumers';
import { describeError } from '@causedby/schema';
import { exchange, retryAfterMs } from '@causedby/upstream/http';
import {
  type FetchFunction,
  type Logger,
  LogLevel,
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
  WebClient,
} from '@slack/web-api';
import type { Failure } from '../channel.ts';
import { failureOf } from '../http.ts';
import type { SlackConfig } from './config.ts';

/** `error` is Slack's own name for the failure. */
export type Result = { failure?: Failure; error?: string; channel: string; ts: string };

const RETRYABLE_ERRORS = new Set([
  'ratelimited',
  'rate_limited',
  'internal_error',
  'fatal_error',
  'service_unavailable',
  'request_timeout',
  // The workspace is being moved into an Enterprise organisation.
  'team_added_to_org',
  'org_login_required',
]);
const ADVICE = new Map([
  ['not_in_channel', 'invite the app to the channel'],
  ['channel_not_found', 'check the channel, and invite the app to it if it is private'],
  ['missing_scope', 'give the app the chat:write scope'],
  ['invalid_auth', 'check the token'],
]);

/** The client would print to the console. Its faults are returned, and logged without their secrets. */
const ignore = (): void => {};
const SILENT: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

const waitOf = (seconds: number | undefined): number | undefined => retryAfterMs(seconds?.toString());

function classify(thrown: unknown): Pick<Result, 'failure' | 'error'> {
  if (thrown instanceof WebAPIPlatformError) {
    // For an answer that is not JSON, the client gives its text.
    const { error = '', response_metadata } = thrown.data;
    if (!/^\w+$/.test(error))
      return { failure: { kind: 'retry', why: "api_url did not answer as Slack's Web API does" } };
    const why = [`Slack answered ${error}`, ADVICE.get(error) ?? []].flat().join('; ');
    const afterMs = waitOf(response_metadata?.retryAfter);
    return {
      error,
      failure: RETRYABLE_ERRORS.has(error) ? { kind: 'retry', why, afterMs } : { kind: 'rejected', why },
    };
  }
  if (thrown instanceof WebAPIRateLimitedError)
    return { failure: { kind: 'retry', why: 'Slack answered 429', afterMs: waitOf(thrown.retryAfter) } };
  const refusal =
    thrown instanceof WebAPIHTTPError &&
    failureOf('Slack', {
      status: thrown.statusCode,
      body: typeof thrown.body === 'string' ? thrown.body : JSON.stringify(thrown.body),
      retryAfterMs: retryAfterMs(thrown.headers['retry-after']),
    });
  return {
    failure: refusal || {
      kind: 'retry',
      why: describeError(thrown instanceof WebAPIRequestError ? thrown.original : thrown),
    },
  };
}

/** The client wants its answers as `fetch` gives them. */
const fetchUntil =
  (signal: AbortSignal): FetchFunction =>
  (url, { method, headers, body } = {}) =>
    exchange(new URL(url), { method, headers, body, signal }, async (answer) => {
      const fields = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]);
      return new Response((await text(answer.body)) || null, { status: answer.status, headers: fields });
    });

/** Makes one try, since the outbox owns the clock. It never throws, so that a thread which was started is remembered. */
export async function callSlack(
  { api_url, token }: SlackConfig,
  signal: AbortSignal,
  call: (client: WebClient) => Promise<{ ok: boolean; channel?: string; ts?: string }>,
): Promise<Result> {
  const client = new WebClient(token, {
    slackApiUrl: api_url,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    logger: SILENT,
    fetch: fetchUntil(signal),
  });
  try {
    const { channel = '', ts = '' } = await call(client);
    return { channel, ts };
  } catch (error) {
    return { channel: '', ts: '', ...classify(error) };
  }
}
