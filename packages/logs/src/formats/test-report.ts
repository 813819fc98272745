import { readMessage } from '../message.ts';
import {
  closingLine,
  endOf,
  endOfBlock,
  type Format,
  type Line,
  type LogRecord,
  quoted,
  range,
  textAt,
} from '../record.ts';
import { isFrame } from './stack-trace.ts';

/** How a test runner reports a test that failed. */
interface Runner {
  /** Its first line, whose one group is the test's name. */
  head: RegExp;
  /** The first line after the report, or how many lines follow the head. Otherwise the report is what is indented. */
  until?: RegExp | number;
  /** The line that gives the reason, where the runner marks it. */
  reason?: RegExp;
  /** Other programs print such a head too, so it takes a failed assertion below it to be sure. */
  isAmbiguous?: boolean;
}

const RUNNERS: readonly Runner[] = [
  // pytest, and its short summary
  {
    head: /^_+ ((?:ERROR (?:at|collecting) |\[doctest\] |(?:\w+\.)?test|Test).*?) _+$/,
    until: /^(?:_+ [^_].* _+|=+ .* =+)$/,
    reason: /^E {2}/,
  },
  { head: /^(?:FAILED|ERROR) (\S+\.py(?:::\S.*| - .*))/, until: 0 },
  // unittest
  {
    head: /^(?:FAIL|ERROR): (test\w* \([\w.]+\).*|[\w.]+\.test_\w+.*)/,
    until: /^(?:={20}|Ran \d+ tests? )/,
    reason: /^[\w.]*(?:Error|Exception)\b/,
  },
  // testthat
  {
    head: /^(?:──|--|[═=]{2})? ?(?:\d+\. )?(?:Failure|Error)(?: (\(['"]?test.*?\): .*?)|: (.*\(@test.*?\)))[ ─-]*$/,
    until: 2,
  },
  // Surefire, Gradle, ScalaTest and xUnit
  { head: /^(?:\[ERROR\] )?(?!Tests run)(\S+) +(?:-- )?Time elapsed: .*<<< (?:FAILURE|ERROR)!$/, until: 1 },
  { head: /^(?:\[ERROR\] +)?([A-Z]\w*(?:Test|IT)\w*[.>][\w.]+:\d+\b.+)/, until: 0 },
  { head: /^([\w.$]+ > .*) FAILED$/ },
  { head: /^\[info\] +(?:- )?(.*) \*\*\* FAILED \*\*\*/, until: 1 },
  { head: /^(?:\[xUnit\.net [\d:.]+\] +)?(\S+) \[FAIL\]$/ },
  // go test, cargo test and GoogleTest
  { head: /^--- FAIL: (\S+)/, reason: /^\w+\.go:\d+: / },
  {
    head: /^---- (\S.*) stdout ----$/,
    until: /^(?:---- |failures:$|successes:$)/,
    reason: /panicked at (?!\S+:$)|^Error: |^assertion/,
    isAmbiguous: true,
  },
  { head: /^(\S+:\d+): Failure$/, until: /^\[ +(?:FAILED|RUN) +\]|: Failure$/ },
  // TAP and Perl's Test::More
  { head: /^not ok \d+ (?:- )?(?!.*# (?:TODO|SKIP))(.+)/ },
  { head: /^# +Failed test (.+)/, until: /^(?!# {2})|Failed test/ },
  // Jest, Vitest and Node.js
  { head: /^● (?!Console$|\S+\.service)(.+)/, isAmbiguous: true },
  { head: /^FAIL +(\S+ > .+)/, until: 1 },
  { head: /^✖ (.+) \([\d.]+ms\)$/ },
  // Minitest, then PHPUnit, then Mocha, RSpec, Jasmine and ExUnit
  { head: /^(\w[\w:]*#test_.*):$/, until: 1 },
  { head: /^\d+\) ([\w\\]+::\w+.*)/, until: 1 },
  { head: /^\d+\) (?!(?:Failure|Error):$)(.+)/, isAmbiguous: true },
  // clojure.test, Common Test, Busted and Tasty
  {
    head: /^(?:FAIL|ERROR) in (\(\S+\) \(.+\))/,
    until: /^(?:(?:FAIL|ERROR) in|lein test|Testing|Ran) /,
    reason: /^actual: /,
  },
  { head: /^(\w+:\w+ failed(?: on line \d+)?)$/, until: 1, reason: /^Reason: /, isAmbiguous: true },
  { head: /^(?:Failure|Error) (?:→|->) (\S+ @ \d+)$/, until: 2 },
  { head: /^(\S.{0,200}?): +FAIL(?: \([\d.]+s\))?$/, isAmbiguous: true },
  // XCTest and Boost.Test
  { head: /^\S+(?::\d+|\(\d+\)): (?:fatal )?error: ((?:-\[|in ").*)/, until: 0 },
  // Karma, prove and R CMD check
  { head: /^(\S.{0,300}\) .+) FAILED$/, isAmbiguous: true },
  { head: /^(\S+) +\(Wstat: [1-9].*\)$/, isAmbiguous: true },
  { head: /^\* (checking (?:(?:tests|examples|.*vignette).*ERROR|.* WARNING))$/, isAmbiguous: true },
  // The marks of many others
  {
    head: /^(?:[✗✘]|\[-\]|FAIL:?|FAILED +\d+\/\d+|\[ +FAILED +\]) +(?!\d+ tests?\b|\S+\s+[\d.]+s$)(\S.+)/,
    isAmbiguous: true,
  },
];
const ANY_HEAD = new RegExp(`^(?:${RUNNERS.map(({ head }) => head.source.slice(1)).join('|')})`);

const ASSERTION =
  /assert|\bexpect|^Failure\/Error: |^[\w.:]*(?:Error|Exception)\b.{0,30}:|panicked at|^\*\* \(|^match \(=\) failed/i;
const MAX_REPORT_LINES = 1000;
const MAX_LINES_TO_ASSERTION = 12;

export const beginsFailedTest = (text: string): boolean => ANY_HEAD.test(text);

function endOfReport(lines: readonly Line[], at: number, { until }: Runner): number {
  if (until === undefined) return endOfBlock(lines, at);
  if (typeof until === 'number')
    return endOf(lines, at + 1, (text, index) => isFrame(text) || (index <= at + until && !beginsFailedTest(text)));
  // An excerpt may lack the line that ends the report.
  const end = closingLine(lines, at + 1, MAX_REPORT_LINES, (text) => until.test(text));
  return end ?? Math.min(lines.length, at + MAX_LINES_TO_ASSERTION);
}

function bareHead(text: string, at: number, name: string): LogRecord | undefined {
  const record = readMessage(text, at);
  if (record.type === 'wrapper') return undefined;
  return { ...record, statements: [at], message: name, about: 'test', isTentative: true };
}

function failedTest(lines: readonly Line[], at: number): LogRecord | undefined {
  const text = textAt(lines, at);
  const runner = beginsFailedTest(text) && RUNNERS.find(({ head }) => head.test(text));
  if (!runner) return undefined;
  const name = runner.head.exec(text)?.slice(1).find(Boolean) ?? text;
  const end = endOfReport(lines, at, runner);
  const body = range(at + 1, end).filter((index) => /\w/.test(textAt(lines, index)));
  const first = (pattern: RegExp, among: number[]) => among.find((index) => pattern.test(textAt(lines, index)));
  const assertion =
    (runner.reason && first(runner.reason, body)) ?? first(ASSERTION, body.slice(0, MAX_LINES_TO_ASSERTION));
  const reason = runner.isAmbiguous ? assertion : (assertion ?? body[0]);
  if (reason === undefined && runner.until !== 0) return /^\d/.test(text) ? undefined : bareHead(text, at, name);
  const statements = reason === undefined ? [at] : [at, reason];
  const message = [name, textAt(lines, reason ?? -1).replace(/^(?:E|#|\[info\]) +/, '')].filter(Boolean).join(': ');
  return { type: 'message', severity: 'error', start: at, end, statements, message, about: 'test' };
}

const PASSED =
  /^(?:[✓✔√] |ok +\d|ok\s+\S+\s+(?:[\d.]+s|\(cached\))|(?:PASS(?:ED)?|SKIP(?:PED)?|XFAIL):? |--- (?:PASS|SKIP): |=== (?:RUN|PAUSE|CONT) |\[ +(?:RUN|OK) +\] |\[\+\] |not ok .*# TODO|Test Case '.*' (?:started|passed)|\S+::.* (?:PASSED|SKIPPED|XFAIL)\b|\* checking .* OK$|test.* \.\.\. (?:ok$|ignored|skipped))/;

const SOME = String.raw`[1-9]\d*`;
/** A runner's count of failed tests. */
const SUMMARY = new RegExp(
  `^(?:\\[\\w+\\] )?(?:${[
    String.raw`(?:=+ |Tests?(?: Suites| Files)?:? +)(?:\d+ \w+, )*${SOME} (?:failed|errors?)\b`,
    String.raw`${SOME} (?:failing$|failed(?:,| in) )|[#ℹ] fail +${SOME}|FAILED \((?:failures|errors)=|FAILURES!$|ERRORS!$|FAIL$|FAIL\s+\S+\s+[\d.]+s$`,
    String.raw`(?:Tests(?: run| Passed)?:|Failed:|\[ FAIL|test result: FAILED|Result: FAIL)(?:(?<=FAIL) ${SOME}|(?<=FAILED|: FAIL)|.*\b(?:Failures|Errors|[Ff]ailed):? ${SOME})`,
    String.raw`(?:Executed |Ran |Finished in .*, )?\d+ (?:examples?|tests?|runs|specs?|doctests?|success(?:es)?)\b.*\b${SOME} (?:fail(?:ures?|ed)|errors?|unexpected)\b`,
    String.raw`${SOME} failures?, \d+ errors?|\d+ failures, ${SOME} errors?|${SOME} (?:out of \d+ )?tests? failed`,
    String.raw`${SOME} FAILED TESTS?$|\d+% tests passed, ${SOME}|Tests failed +: +${SOME}|\*\* TEST (?:EXECUTE )?FAILED|.{0,200}TEST COMPLETE, \d+ ok, ${SOME} failed`,
    String.raw`Error: (?:Test failures|testthat unit tests failed)$|Status: ${SOME} ERROR|\*\*\* ${SOME} (?:TESTS? FAILED|failures? (?:is|are) detected)`,
  ].join('|')})`,
);

/** A test that passed is progress whatever its name says. One that failed is one record, with all that it printed. */
export const testReport: Format = (lines, at) => {
  const text = textAt(lines, at);
  if (PASSED.test(text)) return [quoted('progress', at, at + 1)];
  if (SUMMARY.test(text))
    return [{ ...quoted('wrapper', at, at + 1, text), severity: 'error', statements: [at], about: 'test' }];
  const record = failedTest(lines, at);
  return record && [record];
};
