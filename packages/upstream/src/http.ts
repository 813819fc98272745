import { unescape as percentDecode } from 'node:querystring';

export { exchange } from './exchange.ts';

const LONGEST_WAIT_MS = 3_600_000;

/** The header for a token, or else for a URL's `user:password@`. */
export function authorizationHeader({ username, password }: URL, token?: string): Record<string, string> {
  if (token) return { authorization: `Bearer ${token}` };
  if (!username && !password) return {};
  return { authorization: `Basic ${Buffer.from(percentDecode(`${username}:${password}`)).toString('base64')}` };
}

export function isRetryableStatus(status: number): boolean {
  return status === 408 || status === 425 || status === 429 || status >= 500;
}

/** The wait that a `Retry-After` header asks for, as seconds or as a date, up to an hour. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.min(Math.max(0, ms), LONGEST_WAIT_MS);
}
