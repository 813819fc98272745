import { exitCodeIn, isWrapper } from '../exit-notice.ts';
import { readMessage } from '../message.ts';
import {
  endOf,
  type Format,
  indentAt,
  isAside,
  joined,
  type Line,
  type LogRecord,
  quoted,
  range,
  textAt,
} from '../record.ts';

/** A frame of the JVM, .NET, Node.js, Ruby, Go, Rust or a C backtrace, or the line that heads or ends them. */
const FRAME = new RegExp(
  [
    String.raw`^at (?:[\w$./<>@\x60+-]+ ?\([^)]{0,300}\)(?: ~?\[[^\]]{0,200}\]| in \S+:line \d+| \{)?|(?:\S+ ){0,3}\(?\S+:\d+:\d+\)?(?: \{)?)$`,
    String.raw`^.{1,80}\sat [\w$.]+\(\w+\.(?:java|scala|groovy):\d+\)$`,
    String.raw`^\.\.\. \d+ (?:more|common frames omitted)$|^--- End of .*---$|^from \S+:\d+:in [\x60']`,
    String.raw`^goroutine \d+ .*\]:$|^\S+\.(?:go|s):\d+(?: \+0x\w+.*)?$|^[\w./-]+\.[\w.()*]+\((?:\{?0x.*|\.\.\.)?\)$|^created by [\w./-]+\.\w`,
    // A compiler shows the source beside a margin.
    String.raw`^\d+ \|(?: |$)|^\| +[\^~]`,
    String.raw`^stack (?:backtrace|trace(?:back)?):$|^(?:\[C\]|\S+:\d+): in [\w?]|^note: .*RUST_BACKTRACE|^\d+: +(?:0x\w+ - )?<?\w+::\S|^#\d+ +0x[\da-f]+ |^\S+ ?\[0x[\da-f]+\]$`,
    String.raw`^=+ (?:Backtrace|Memory map): =+$|^[\da-f]+-[\da-f]+ [r-][w-][x-][ps] |^frame #\d+: |^Exception raised from |^STACK:? \S|^\[\S+:\d+\] (?:\[ ?\d+\] |Signal code: |Failing at address: |\*\*\* (?:Process received signal|End of error message))|^#\d+ (?:\S+\(\d+\): |\{main\})`,
  ].join('|'),
);
const THROWN = /^(?:Exception in thread "[^"]*" |Caused by: |Suppressed: )?(?:[a-z]\w*\.)+[A-Z][\w$]*(?::|$)/;
const CAUSE = /^Caused by: /;
const MAX_MESSAGE_LINES = 6;

export const isFrame = (text: string): boolean => FRAME.test(text);

export const frames: Format = (lines, at) =>
  isFrame(textAt(lines, at)) ? [quoted('frames', at, endOf(lines, at, isFrame))] : undefined;

/** What failed while resources were closed is indented below the frames, with causes of its own. */
function endOfSuppressed(lines: readonly Line[], start: number, at: number): number {
  const isSuppressed = textAt(lines, at).startsWith('Suppressed: ');
  return isSuppressed ? endOf(lines, at, (_, index) => indentAt(lines, index) > indentAt(lines, start)) : at;
}

function thrown(lines: readonly Line[], start: number): LogRecord {
  const record = readMessage(textAt(lines, start), start);
  const isMessage = (text: string, at: number): boolean =>
    at <= start + MAX_MESSAGE_LINES && !isFrame(text) && !THROWN.test(text);
  const firstFrame = endOf(lines, start + 1, isMessage);
  // Only frames below them show that further lines are a part of its message.
  const messageEnd = isFrame(textAt(lines, firstFrame)) ? firstFrame : start + 1;
  for (let at = start + 1; at < messageEnd; at++) {
    record.statements.push(at);
    record.message += ` ${textAt(lines, at)}`;
  }
  return {
    ...record,
    type: record.type === 'wrapper' || isWrapper(record.message.replace(THROWN, '').trim()) ? 'wrapper' : 'exception',
    end: endOfSuppressed(lines, start, endOf(lines, messageEnd, isFrame)),
    statements: [...new Set([start, ...record.statements])],
    message: record.message.replace(/^(?:Exception in thread "[^"]*"|Caused by:) /, ''),
    level: undefined,
    program: undefined,
  };
}

/** An exception of the JVM with its causes, whose last is the root. */
export const jvm: Format = (lines, at, previous) => {
  const head = textAt(lines, at);
  if (!THROWN.test(head) || !(/Exception|Error/.test(head) || isFrame(textAt(lines, at + 1)))) return undefined;
  const chain = [thrown(lines, at)];
  for (
    let next = chain[0]?.end ?? lines.length;
    CAUSE.test(textAt(lines, next));
    next = chain.at(-1)?.end ?? lines.length
  )
    chain.push(thrown(lines, next));
  const isUncaught = head.startsWith('Exception in thread "main"');
  // A logger prints the exception that the program caught below its own line.
  const isWarnedOf = !head.startsWith('Exception in') && isAside(previous);
  return chain.map((record, depth) => ({
    ...record,
    depth,
    severity: isUncaught ? 'fatal' : isWarnedOf ? 'minor' : 'error',
  }));
};

const RUBY = /^(?:<[^>]{1,200}>|\S{1,300}):\d+:in [`'][^']{0,200}': (.+\([A-Z][\w:]*\))$/;

export const ruby: Format = (lines, at) => {
  const message = RUBY.exec(textAt(lines, at))?.[1];
  if (!message) return undefined;
  const exitCode = exitCodeIn(message);
  const type = exitCode === undefined ? 'exception' : 'wrapper';
  const end = endOf(lines, at + 1, isFrame);
  return [{ type, severity: 'fatal', start: at, end, statements: [at], message, exitCode }];
};

/** Julia lists its frames below the error that ended it, and last the expression that it was running. */
export const julia: Format = (lines, at) => {
  if (textAt(lines, at) !== 'Stacktrace:') return undefined;
  const end = endOf(lines, at + 1, (text) => /^(?:\[\d+\] |@ |\.\.\.$|in expression starting at )/.test(text));
  return [quoted('frames', at, end)];
};

const BANNER = /^-{5,} (EXCEPTION|WARNING)\b.{0,60}-{5,}$/;

/** BioPerl and Ensembl, which VEP is built on, put a banner above the message. */
export const bioperl: Format = (lines, at) => {
  const level = BANNER.exec(textAt(lines, at))?.[1];
  if (!level || !textAt(lines, at + 1).startsWith('MSG:')) return undefined;
  const isMessage = (text: string, index: number): boolean =>
    index <= at + MAX_MESSAGE_LINES && !isFrame(text) && !/^(?:-{5}|FILE: )/.test(text);
  const statements = range(at + 1, endOf(lines, at + 2, isMessage));
  const end = endOf(lines, at + 1 + statements.length, isFrame);
  const record = { ...quoted('message', at, end, joined(lines, statements).replace(/^MSG: */, '')), statements };
  return [level === 'WARNING' ? { ...record, level: 'warning' } : { ...record, type: 'exception', severity: 'fatal' }];
};

const MAX_PAGE_LINES = 40;
const GATK3 = '##### ERROR';
const GATK3_MESSAGE = `${GATK3} MESSAGE: `;

/** GATK 3 puts its one message at the end of a page of advice, with a level on every line. */
export const gatk3: Format = (lines, at) => {
  if (!textAt(lines, at).startsWith(GATK3)) return undefined;
  const end = endOf(lines, at + 1, (text, index) => index < at + MAX_PAGE_LINES && text.startsWith(GATK3));
  const first = range(at, end).find((index) => textAt(lines, index).startsWith(GATK3_MESSAGE));
  if (first === undefined) return undefined;
  const statements = range(first, end).filter((index) => /\w/.test(textAt(lines, index).slice(GATK3.length)));
  const message = textAt(lines, first).slice(GATK3_MESSAGE.length);
  return [{ type: 'exception', severity: 'fatal', start: at, end, statements, message, program: 'GATK' }];
};
