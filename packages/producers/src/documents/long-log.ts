import { type Interests, LogReducer } from '@causedby/logs';
import { MAX_INPUT_BYTES } from '@causedby/schema';
import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { plainLine } from './clean-text.ts';
import { isBinary, notText } from './decode.ts';
import { beforeLastKey, findYaml } from './find-yaml.ts';
import { type Line, splitLines, textOf, withReturnsInNames } from './lines.ts';
import { prefixesOf, withoutPrefixes } from './prefixes.ts';
import { readLines } from './read-body.ts';
import type { ValueContext } from './read-value.ts';
import type { Reading } from './reading.ts';
import { segment } from './segment.ts';
import { strip } from './strip.ts';

export const HEAD_BYTES = 64 << 10;
const FAILURES_DROPPED = 'it speaks of more failures than can be kept: the earliest were not read';

/** `undefined` unless the lines are one job's log. With records or calls among them, those left out may be too. */
function readOneLog(lines: readonly Line[], context: ValueContext): Reading | undefined {
  let hasRecord = false;
  const reading = readLines(lines, { ...context, onDocument: () => (hasRecord = true) });
  const { events, rejected, warnings } = reading;
  const isOneJob = events.length > 0 && events.every(({ id, call }) => id === events[0]?.id && !call);
  return isOneJob && !hasRecord && rejected.length + warnings.length === 0 ? reading : undefined;
}

/** Whether an input that starts with these lines is a log, plain or of JSON records, and not documents. */
function startsLog(head: readonly Line[], context: ValueContext): boolean {
  const { lines } = strip(head);
  const { documents, badLines } = segment(lines);
  if (badLines) return readOneLog(head, context)?.events[0]?.platform === 'log';
  const found = documents.length > 0 ? documents : (findYaml(beforeLastKey(lines))?.documents ?? []);
  return found.reduce((sum, { text }) => sum + text.length, 0) < textOf(lines).length / 2;
}

/** Rules see a line as it is once it has been stripped. */
function onStripped({ isKnown, isWanted, isContext }: Interests, head: readonly Line[]): Interests {
  const prefixes = prefixesOf(head.map(({ text }) => plainLine(text)));
  const stripped = (line: string): string => withoutPrefixes(plainLine(line), prefixes).trim();
  return {
    isKnown: isKnown && ((line) => isKnown(stripped(line))),
    isWanted: isWanted && ((line) => isWanted(stripped(line))),
    isContext: isContext && ((line) => isContext(stripped(line))),
  };
}

/** A log that is too long to read line by line. It is written in chunks, of which little is kept. */
export class LongLog {
  #size = 0;

  private constructor(
    private readonly reducer: LogReducer,
    private readonly context: ValueContext,
    private readonly startsBinary: boolean,
    private readonly utf16?: InstanceType<typeof TextDecoder>,
  ) {}

  /** `undefined` when the input that starts with these bytes is documents, which are read whole. */
  static open(start: Uint8Array, context: ValueContext): LongLog | undefined {
    const text = legacyHookDecode(start.subarray(0, HEAD_BYTES));
    const lines = splitLines(text);
    const head = lines.length > 2 ? lines.slice(0, -1) : lines;
    if (!startsLog(head, context)) return undefined;
    const encoding = getBOMEncoding(start);
    const utf16 = encoding?.startsWith('utf-16') ? new TextDecoder(encoding) : undefined;
    return new LongLog(new LogReducer(onStripped(context.interests ?? {}, head)), context, isBinary(text), utf16);
  }

  write(chunk: Uint8Array): void {
    this.#size += chunk.length;
    // A device may never end.
    if (this.startsBinary && this.#size > MAX_INPUT_BYTES) throw notText();
    this.reducer.write(this.utf16 ? Buffer.from(this.utf16.decode(chunk, { stream: true })) : chunk);
  }

  /** A text that tells of many jobs, as a table or an engine's log does, is read whole if that is still possible. */
  read(readWhole?: () => Reading): Reading {
    this.reducer.end();
    const kept = withReturnsInNames(this.reducer.lines());
    if (isBinary(textOf(kept))) throw notText();
    const reading = readOneLog(kept, this.context) ?? readWhole?.();
    if (reading) return reading;
    const { lines, isComplete } = this.reducer.allFailures();
    const all = readLines(withReturnsInNames(lines), this.context);
    return isComplete ? all : { ...all, warnings: [...all.warnings, FAILURES_DROPPED] };
  }
}
