import { exitCodeIn } from '../exit-notice.ts';
import { readMessage } from '../message.ts';
import { endOf, endOfBlock, type Format, joined, type Line, type LogRecord, quoted, textAt } from '../record.ts';

const SOURCE_FILE = String.raw`[\w./]\S*\.(?:[chm]|cc|[ch]pp|cxx|cu|mm|[fF](?:90)?|cs|fs|go|rs|java|scala|kt|groovy|swift|hs|erl|exs?|[jt]sx?|s?css|pyx?|rb|php|lua|R|jl|p[lm]|ml|el|clj|dart|vue|coffee|sh|md|rst)`;
const PLACE = String.raw`${SOURCE_FILE}(?::\d+:(?:\d+:?)?|\[\d+, \d+\]:|\(\d+,\d+\):|:\[\d+,\d+\]|: \(\d+, \d+\):|: \d+:)`;
/** A compiler or a linter says where in the code it found an error. */
const SOURCE_ERROR = new RegExp(
  String.raw`^(?:(?:\[(?:error|ERROR)\]|e:|ERROR:|❌) +${PLACE} |${PLACE} (?:- )?(?:fatal )?error\b(?! [a-z]+ing\b)|error\[E\d+\]: |\d+:\d+ +(?:error|✖) )`,
);
/** Many give no level. A program that runs may name its own line too, but no column. */
const REMARK = new RegExp(String.raw`^(?!\S+\.(?:sh|go|lua|py|R):\d+: |.*\] Assertion )${PLACE}(?: (?!note:|in )|$)`);
/** sbt and Maven put their level before each line of an error. */
const LEVELLED = /^\[(?:error|ERROR)\]/;

export const beginsSourceError = (text: string): boolean => SOURCE_ERROR.test(text);

const SUMMARY = new RegExp(
  `^(?:${[
    String.raw`g?make(?:\[\d+\])?: \*\*\* \[.*\] Error \d+$|\S+:\d+: recipe for target .* failed$|ninja: build stopped`,
    String.raw`(?:\[\w+\] |\*\* )?BUILD FAIL(?:ED|URE)\b|FAILURE: Build failed|Build FAILED\.$`,
    String.raw`\[ERROR\] (?:COMPILATION ERROR|Failed to execute goal .*(?:There are test failures|Compilation failure))`,
    String.raw`\[error\] (?:\w+ errors? found|Failed tests:$|Error during tests:$|\(.*\) (?:Compilation failed|sbt\.TestsFailed)|Total time: )`,
    String.raw`error: (?:aborting due to|[Cc]ould not compile|test failed, to rerun)|[1-9]\d* errors?(?: generated\.)?$|FAIL\s+\S+ \[(?:build|setup) failed\]|✖ \d+ problems? \([1-9]`,
    String.raw`npm (?:ERR!|error) (?:code ELIFECYCLE|Test failed|Lifecycle script)|error Command failed with exit code \d`,
    String.raw`-- Configuring incomplete|\d+ files? inspected, [1-9]\d* offenses? detected|Found [1-9]\d* errors?(?:\.$| in )`,
  ].join('|')})`,
);
/** What Yarn, Gradle and Maven go on to say, whatever failed. */
const ADVICE =
  /^(?:(?:> )?Run with --(?:stacktrace|info|scan)|\* Get more help at |info Visit https:\/\/yarnpkg|\[ERROR\] (?:-> \[Help 1\]$|To see the full stack trace|Re-run Maven|For more information about the errors|\[Help \d\] |After correcting the problems| +mvn <))/;

/** What CMake and Autoconf try before a build. Most of it may be missing. */
const PROBE = /^(?:-- (?:Could NOT find|Looking for|Performing Test|Check(?:ing)? for) |checking .*\.\.\. (?:yes|no)$)/;

/** The end of what sbt or Maven goes on to say at the level of an error, or else of what is indented. */
function endOfError(lines: readonly Line[], at: number): number {
  const isMore = (line: string): boolean => LEVELLED.test(line) && !SOURCE_ERROR.test(line) && !SUMMARY.test(line);
  return LEVELLED.test(textAt(lines, at)) ? endOf(lines, at + 1, isMore) : endOfBlock(lines, at);
}

function sourceError(lines: readonly Line[], at: number): LogRecord {
  const text = textAt(lines, at);
  const end = endOfError(lines, at);
  // The place, or the reason, may stand on the next line.
  const isSplit = end > at + 1 && (text.endsWith(':') || textAt(lines, at + 1).startsWith('--> '));
  const statements = isSplit ? [at, at + 1] : [at];
  // ESLint names the file above its errors.
  const file = /^\d+:\d+ /.test(text) && /^\S+\.\w+$/.test(textAt(lines, at - 1)) ? `${textAt(lines, at - 1)}:` : '';
  const message = file + joined(lines, statements).replace(LEVELLED, '').trim();
  return { type: 'message', severity: 'error', level: 'error', start: at, end, statements, message, about: 'source' };
}

/** What compilers, linters and the tools that run them print. */
export const build: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (SUMMARY.test(text)) {
    const end = text.startsWith('npm ')
      ? endOf(lines, at, (line) => /^npm (?:ERR!|error)/.test(line))
      : LEVELLED.test(text)
        ? endOfError(lines, at)
        : at + 1;
    const exitCode = exitCodeIn(text);
    const severity = exitCode ? 'fatal' : 'error';
    return [{ ...readMessage(text, at), type: 'wrapper', severity, end, statements: [at], about: 'source' }];
  }
  if (PROBE.test(text)) return [quoted('progress', at, at + 1)];
  if (ADVICE.test(text)) return [quoted('epilogue', at, at + 1)];
  if (beginsSourceError(text)) return [sourceError(lines, at)];
  if (!REMARK.test(text)) return undefined;
  const record = readMessage(text, at);
  return record.level ? undefined : [{ ...record, about: 'source', isTentative: true }];
};
