import { plainLines } from './clean-text.ts';
import type { Line } from './lines.ts';
import { prefixesOf, withoutPrefixes } from './prefixes.ts';

export interface Stripped {
  lines: readonly Line[];
  /** A platform may know its own log by the prefixes. */
  withPrefixes: readonly Line[];
}

/** Takes off what terminals, CI systems and mail add to each line. */
export function strip(given: readonly Line[]): Stripped {
  const withPrefixes = plainLines(given);
  const prefixes = prefixesOf(withPrefixes.map(({ text }) => text));
  if (prefixes.length === 0) return { lines: withPrefixes, withPrefixes };
  const lines = withPrefixes.map(({ number, text }) => ({ number, text: withoutPrefixes(text, prefixes) }));
  return { lines, withPrefixes };
}
