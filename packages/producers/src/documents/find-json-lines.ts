import { describeError } from '@causedby/schema';
import { isContent } from './clean-text.ts';
import { checkNesting, checkSize, isWithinSize } from './limits.ts';
import type { Line } from './lines.ts';
import { parseJson } from './parse.ts';
import type { Segments } from './segments.ts';

function faultOf(text: string, value: unknown): string | undefined {
  try {
    checkSize(text);
    checkNesting(value);
    return value ? undefined : 'this line is not valid JSON';
  } catch (error) {
    return describeError(error);
  }
}

/** `undefined` unless at least half of the lines are JSON objects. */
export function findJsonLines(source: readonly Line[]): Segments | undefined {
  const opening = source.filter(({ text }) => /^\{\s*\S/.test(text)).length;
  const lines = opening > 0 ? source.filter(({ text }) => isContent(text)) : [];
  if (lines.length < 2 || opening < lines.length / 2) return undefined;
  const values = lines.map(({ text }) => (text.startsWith('{') && isWithinSize(text) ? parseJson(text) : undefined));
  const isDocumentAfterProse = opening === 1 && values[0] === undefined;
  if (!values.some(Boolean) || isDocumentAfterProse) return undefined;

  const prose = lines.filter(({ text }) => !text.startsWith('{') && isWithinSize(text));
  const segments: Required<Segments> = { documents: [], prose, badLines: [] };
  lines.forEach(({ number: line, text }, at) => {
    const reason = faultOf(text, values[at]);
    if (reason) segments.badLines.push({ line, reason, text });
    else segments.documents.push({ value: values[at], line, text });
  });
  return segments;
}
