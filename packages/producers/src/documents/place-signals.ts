import type { JobEvent, Signal } from '@causedby/schema';
import { toSignals } from '../signals.ts';
import type { Line } from './lines.ts';

/** How far ahead a line is looked for of which a platform's reader kept only a part. */
const MAX_LINES_AHEAD = 20;

/** The first of these rising indexes that is not below `from`, or else the last. */
function nextOf(indexes: readonly number[], from: number): number | undefined {
  let [low, high] = [0, indexes.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((indexes[middle] ?? 0) < from) low = middle + 1;
    else high = middle;
  }
  return indexes[low];
}

/**
 * Finds the line that each signal came from, for a platform's reader, which regroups lines and drops some. It keeps
 * their order, which tells equal lines apart. What it made up itself is on no line.
 */
export function placeSignals(events: readonly JobEvent[], lines: readonly Line[], fileName?: string): JobEvent[] {
  if (events.every(({ signals }) => signals.length === 0)) return [...events];
  // One by one, the lines keep their prefixes, as they may have for that reader.
  const printed = toSignals(lines.map(({ number, text }) => ({ source: '', text, numbers: [number] })));
  const byText = new Map<string, number[]>();
  for (const [at, { text }] of printed.entries()) if (!byText.get(text)?.push(at)) byText.set(text, [at]);

  function indexOf({ text }: Signal, from: number): number | undefined {
    const same = byText.get(text);
    if (same) return nextOf(same, from);
    const ahead = printed.slice(from, from + MAX_LINES_AHEAD).findIndex((line) => line.text.includes(text));
    return ahead < 0 ? undefined : from + ahead;
  }

  return events.map((event) => {
    let from = 0;
    const signals = event.signals.map((signal) => {
      const at = signal.isCode ? undefined : indexOf(signal, from);
      if (at === undefined) return signal;
      from = at + 1;
      return { ...signal, line: printed[at]?.line };
    });
    return { ...event, signals: fileName ? inFile(signals, fileName) : signals };
  });
}

/** Each source is parsed as a stream of its own, so those of one file must stay apart. */
function inFile(signals: readonly Signal[], fileName: string): Signal[] {
  const sources = new Set(signals.flatMap(({ source, line }) => (line ? source : [])));
  const nameOf = (source: string): string => (sources.size > 1 ? `${source} in ${fileName}` : fileName);
  return signals.map((signal) => (sources.has(signal.source) ? { ...signal, source: nameOf(signal.source) } : signal));
}
