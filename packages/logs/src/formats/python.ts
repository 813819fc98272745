import { isOfFullDisk } from '../error-traits.ts';
import { exitCodeIn, isWrapper } from '../exit-notice.ts';
import {
  closingLine,
  endOf,
  type Format,
  indentAt,
  isAside,
  joined,
  type Line,
  type LogRecord,
  quoted,
  range,
  type Severity,
  shapeOf,
  textAt,
} from '../record.ts';

const HEADER = /Traceback \(most recent call last\):?$/;
/** Loguru marks the frame that caught the exception. */
const FRAME = /^(?:> )?File "[^"]+", line -?\d+(?:, in \S+)?(?!.* [A-Z]\w+Error: )/;
const MARKER = /^(?:[\^~]+|\[Previous line repeated.*|\.\.\.(?:<\d+ lines>\.\.\.)?|)$/;
const RAISED = /^(?:[a-z_]\w*\.|<locals>\.)*(?:_*[A-Z][\w.]*|error|timeout|[gh]\w*error)(?::(?: |$)|$)/;
const CHAINED = /^(?:During handling of the above exception|The above exception was the direct cause|"""$|$)/;
const FROM_TOP = /, in (?:<module>|_run_module_as_main)$|^File "[^"]+", line \d+$/;
const ENDS_IN_CODE =
  /^[\w.]+: (?:\S+ ){1,3}(?:failed|exited|ended|finished) with (?:exit |return )?(?:code|status) \d+\.?$/;
/** pydantic names the field on the next line, and its fault below that. */
const LISTS_FIELDS = /\d validation errors? for \w+$/;
/** Python only prints these, and its exit code stays as it was. What an exit handler or a last flush loses may matter. */
const IGNORED = /^(?:Exception ignored in:? (?!atexit|<_io)|--- Logging error ---)/;
const AT_EXIT = /^(?:Exception ignored|Error in atexit)/;
const IN_FINALISER = /, in _run_finalizers$/;
/** Code raises these to find out whether something is there, and then tries another way. */
const OF_A_TRY = /^(?:ModuleNotFound|Key|Attribute)Error\b|^ImportError: (?:No module|cannot import name)/;
/** The other way lacks what the first one did. */
const OF_A_FALLBACK = /^(?:ModuleNotFound|Import|Name)Error\b/;
const MAX_MESSAGE_LINES = 8;
const MAX_PREFIXED_LINES = 400;

const begins = (text: string): boolean => HEADER.test(text) || FRAME.test(text);

/** Skips frames with their source lines. A paste may have lost the indentation, and then a frame has one such line. */
function endOfFrames(lines: readonly Line[], start: number): number {
  let frame = start;
  return endOf(lines, start, (text, at) => {
    if (FRAME.test(text)) frame = at;
    if (frame === at) return FRAME.test(text);
    return (
      MARKER.test(text) ||
      indentAt(lines, at) > indentAt(lines, frame) ||
      (at === frame + 1 && !RAISED.test(text) && !/\wError: /.test(text))
    );
  });
}

/** `python -c 'import x'` is how scripts try whether something is there. */
const isProbe = (frame: string, message: string): boolean =>
  frame.startsWith('File "<string>", line 1,') && /^(?:ModuleNotFound|Import|OS|FileNotFound)Error/.test(message);

function traceback(lines: readonly Line[], start: number): LogRecord {
  const head = textAt(lines, start);
  const firstFrame = HEADER.test(head) ? start + 1 : start;
  const raised = endOfFrames(lines, firstFrame);
  // The header may share its line with a message of the program's.
  const lead = firstFrame > start && !head.startsWith('Traceback') ? [start] : [];
  if (!RAISED.test(textAt(lines, raised)))
    return {
      ...quoted('frames', start, raised, head),
      statements: firstFrame > start ? [start] : [],
      severity: 'minor',
    };
  const continues = (text: string, at: number): boolean =>
    at <= raised + MAX_MESSAGE_LINES &&
    !begins(text) &&
    !CHAINED.test(text) &&
    (indentAt(lines, at) > indentAt(lines, raised) ||
      textAt(lines, at - 1).endsWith(':') ||
      (at === raised + 1 && LISTS_FIELDS.test(textAt(lines, raised))));
  const end = endOf(lines, raised + 1, continues);
  const message = joined(lines, range(raised, end));
  return {
    type:
      isWrapper(textAt(lines, raised).replace(/^\w+: /, '')) || ENDS_IN_CODE.test(message) ? 'wrapper' : 'exception',
    severity:
      FROM_TOP.test(textAt(lines, firstFrame)) && !isProbe(textAt(lines, firstFrame), message) ? 'fatal' : 'error',
    start,
    end,
    statements: [...range(raised, end), ...lead],
    message,
    exitCode: exitCodeIn(message),
  };
}

function chainAt(lines: readonly Line[], at: number): LogRecord[] {
  const chain: LogRecord[] = [];
  for (let start = at; ; ) {
    const record = traceback(lines, start);
    chain.push(record);
    const next = endOf(lines, record.end, (text) => CHAINED.test(text));
    if (next === record.end || !begins(textAt(lines, next))) return chain;
    record.end = start = next;
  }
}

/** A launcher or a logger may put its prefix before every line of a traceback, such as `[rank0]: `. */
function prefixedChainAt(lines: readonly Line[], at: number): LogRecord[] | undefined {
  const width = textAt(lines, at).lastIndexOf('Traceback (');
  const shape = shapeOf(textAt(lines, at).slice(0, width)).trimEnd();
  const hasPrefix = (text: string, index: number): boolean =>
    index < at + MAX_PREFIXED_LINES && shapeOf(text.slice(0, width)).trimEnd() === shape;
  if (width <= 0 || !hasPrefix(textAt(lines, at + 1), at + 1) || !textAt(lines, at + 1).includes('File "'))
    return undefined;
  const bare = lines.slice(at, endOf(lines, at, hasPrefix)).map(({ text }) => {
    const rest = text.slice(width).trimStart();
    return { text: rest, indent: text.length - rest.length };
  });
  return chainAt(bare, 0).map((record) => ({
    ...record,
    start: record.start + at,
    end: record.end + at,
    statements: record.statements.map((index) => index + at),
  }));
}

/** `logging` prints the traceback of a caught exception below a line of its own. */
function severityOf(chain: readonly LogRecord[], above: LogRecord | undefined): Severity {
  const isUncaught = chain.some(({ severity }) => severity === 'fatal');
  if (AT_EXIT.test(above?.message ?? '') || (isAside(above) && !isUncaught)) return 'minor';
  return isUncaught && !(above?.level === 'error' && above.severity === 'error') ? 'fatal' : 'error';
}

/** The handler went on with other work, which failed for a reason of its own. */
function wasHandled(
  lines: readonly Line[],
  { start, end, statements: [raised = start], message }: LogRecord,
  next?: LogRecord,
): boolean {
  const isContext = range(raised, end).some((at) => textAt(lines, at).startsWith('During handling'));
  const isRaisedAnew = next && range(next.start, next.end).some((at) => /^raise\b/.test(textAt(lines, at)));
  return (
    OF_A_TRY.test(message) &&
    isContext &&
    next?.type === 'exception' &&
    !isRaisedAnew &&
    !OF_A_FALLBACK.test(next.message)
  );
}

/** A traceback, or a chain of them, whose first is the root. */
export const python: Format = (lines, at, previous) => {
  if (!begins(textAt(lines, at))) return undefined;
  const chain = prefixedChainAt(lines, at) ?? chainAt(lines, at);
  const severity = severityOf(chain, previous);
  const isOnlyPrinted = IGNORED.test(textAt(lines, at - 1)) || IN_FINALISER.test(textAt(lines, at + 1));
  return chain.map((record, index) => {
    if (record.type === 'frames') return record;
    if ((isOnlyPrinted && !isOfFullDisk(record)) || wasHandled(lines, record, chain[index + 1]))
      return { ...record, severity: 'none', level: 'debug' };
    return { ...record, severity, depth: chain.length - 1 - index, followsWarning: isAside(previous) };
  });
};

const MAX_CALL_STACK_LINES = 200;

/** Around the traceback of its own fault, `logging` shows who called it and with what. */
export const loggingFault: Format = (lines, at) => {
  if (textAt(lines, at) === '--- Logging error ---') return [quoted('frames', at, at + 1)];
  if (textAt(lines, at) !== 'Call stack:') return undefined;
  const last = closingLine(lines, at, MAX_CALL_STACK_LINES, (text) => text.startsWith('Arguments: '));
  return last ? [quoted('frames', at, last + 1)] : undefined;
};

const WARNING = /^\S+:\d+: (\w*Warning):(?: |$)/;

const MAX_WARNING_LINES = 200;

/** A warning of many lines may quote whole tracebacks, up to the call that made it, which names its class. */
function endOfWarning(lines: readonly Line[], at: number, name: string): number {
  if (indentAt(lines, at + 1) > indentAt(lines, at)) return at + 2;
  const last = endOf(
    lines,
    at + 1,
    (text, index) => index < at + MAX_WARNING_LINES && !/Warning:|^warnings\.warn\(/.test(text),
  );
  // Below a frame, the call is a later warning that was raised as an error.
  const isItsCall = textAt(lines, last).endsWith(`, ${name})`) && !textAt(lines, last - 1).startsWith('File "');
  return isItsCall ? last + 1 : at + 1;
}

/** `warnings.warn` prints the source line below the warning. */
export const pythonWarning: Format = (lines, at) => {
  const name = WARNING.exec(textAt(lines, at))?.[1];
  if (!name) return undefined;
  return [
    { ...quoted('message', at, endOfWarning(lines, at, name), textAt(lines, at)), statements: [at], level: 'warning' },
  ];
};
