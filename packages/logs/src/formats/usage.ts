import { readMessage } from '../message.ts';
import { endOf, type Format, indentAt, joined, type Line, quoted, range, textAt } from '../record.ts';

const USAGE = /^(?:usage\b ?:|usage$|synopsis:?$|(?:options|optional arguments|flags):$)/i;
const OPTION = /^\[?--?[a-zA-Z@?](?!\w+: [a-z]|: (?:line \d|command not))|^-\d\s/;
const HEADING = /^[A-Z][\w /()-]{0,50}:$|^[A-Z][A-Z ]{3,30}$/;
const HINT =
  /^(?:Try|Use|See|Run|Type|For (?:more |usage )?(?:information|help),?(?: try)?) .{0,80}(?:--help|-help|\s-h)\b/;
/** How far the next option may be for prose to count as a part of the text. */
const MAX_PROSE_LINES = 25;

const MAX_ERROR_INDENT = 4;

/** What the program reports below the text, or in the middle of it where two streams were mixed. */
function isReport(lines: readonly Line[], at: number): boolean {
  if (indentAt(lines, at) > MAX_ERROR_INDENT || OPTION.test(textAt(lines, at))) return false;
  const { severity, level, type } = readMessage(textAt(lines, at), at);
  if (type === 'progress' && indentAt(lines, at) === 0) return true;
  return severity === 'error' || severity === 'fatal' || (level !== undefined && type !== 'message');
}

function nextOption(lines: readonly Line[], from: number): number {
  const end = endOf(
    lines,
    from,
    (text, at) => at < from + MAX_PROSE_LINES && !OPTION.test(text) && !isReport(lines, at),
  );
  return OPTION.test(textAt(lines, end)) ? end : -1;
}

/** A program's help, whose words ("use this if it runs out of memory") report nothing. */
export const usage: Format = (lines, at) => {
  if (HINT.test(textAt(lines, at))) return [quoted('usage', at, at + 1)];
  if (!USAGE.test(textAt(lines, at))) return undefined;
  let knownUntil = at;
  const end = endOf(lines, at + 1, (text, index) => {
    if (index <= knownUntil) return true;
    if (isReport(lines, index)) return false;
    if (OPTION.test(text) || indentAt(lines, index) > indentAt(lines, at)) return true;
    knownUntil = nextOption(lines, index);
    return knownUntil >= index || (HEADING.test(text) && !/error/i.test(text));
  });
  // That a program printed its usage is itself a statement.
  return [
    {
      ...quoted('usage', at, end, joined(lines, textAt(lines, at).includes(' ') ? [at] : [at, at + 1])),
      statements: [at],
    },
  ];
};

const LISTED_OPTION = /^(?:[#*] +)?--?[a-zA-Z][\w-]*,?(?:\t| {2}|\s.{1,30}?(?:\t| {2}))/;
const MIN_LISTED = 3;
const MAX_LINES_BETWEEN = 4;

/** A table of options with no heading: help text, or the settings of this run. */
export const optionList: Format = (lines, at) => {
  if (!LISTED_OPTION.test(textAt(lines, at))) return undefined;
  let last = at;
  endOf(lines, at + 1, (text, index) => {
    if (LISTED_OPTION.test(text)) last = index;
    return last === index || (index <= last + MAX_LINES_BETWEEN && !isReport(lines, index));
  });
  const listed = range(at, last + 1).filter((index) => LISTED_OPTION.test(textAt(lines, index)));
  return listed.length < MIN_LISTED ? undefined : [quoted('echo', at, last + 1)];
};
