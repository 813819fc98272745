import { saysFailed } from '@causedby/logs';
import { type JobEvent, refOf } from '@causedby/schema';
import { jobEvent } from '../job-event.ts';
import { messagesIn } from '../platforms/log/messages.ts';
import { isContent, isFence, isFrame } from './clean-text.ts';
import { checkSize } from './limits.ts';
import { type Line, textOf } from './lines.ts';
import { type FileContext, readAsLog, recogniseLines } from './recognise.ts';
import type { FoundDocument } from './segments.ts';
import type { Stripped } from './strip.ts';
import { unwrap } from './unwrap.ts';

const MAX_PROSE_LINES = 8;
const PERSONAL = /(?:^| )(?:I|I'm|[Mm]y|[Ww]e|[Oo]ur) |\w\?$/;

/** A question may stand around a fenced log, and its words are not the job's. A log may also print a fence of its own. */
function questionIn(lines: readonly Line[]): ReadonlySet<Line> | undefined {
  if (!lines.some(({ text }) => isFence(text))) return undefined;
  let isInside = false;
  const outside = new Set(
    lines.filter(({ text }) => {
      isInside = isInside !== isFence(text);
      return !isInside && isContent(text);
    }),
  );
  const impersonal = [...outside].filter(({ text }) => !PERSONAL.test(text));
  const isQuestion =
    !isInside &&
    outside.size <= MAX_PROSE_LINES &&
    impersonal.length < outside.size &&
    !impersonal.some(({ text }) => saysFailed(text)) &&
    lines.some((line) => !outside.has(line) && saysFailed(line.text));
  return isQuestion ? outside : undefined;
}

/** The whole text as one log: a platform's if one knows it, or else a plain one. */
export function readLog(
  { lines, withPrefixes }: Stripped,
  documents: readonly FoundDocument[],
  context: FileContext,
): JobEvent[] {
  const joined = unwrap(lines) ?? lines;
  const printed = joined.filter(({ text }) => !isFrame(text));
  const text = textOf(printed);
  checkSize(text);
  const known =
    recogniseLines(printed, context) ?? (joined === withPrefixes ? undefined : recogniseLines(withPrefixes, context));
  if (known) return known;

  const question = questionIn(joined);
  const events = readAsLog(question ? printed.filter((line) => !question.has(line)) : printed, context);
  // Escapes and folding hide these from the rules. They are no lines of the file, so they have a source of their own.
  const signals = documents
    .map(({ value }) => ({ source: 'document in the log', text: messagesIn(value) }))
    .filter((messages) => !text.includes(messages.text));
  if (signals.length === 0) return events;
  return [...events, ...events.map((log) => jobEvent({ ...refOf(log), state: 'unknown', signals }))];
}
