import { endOf, type Format, joined, range, textAt } from '../record.ts';

/** How C++, Rust, Go and the C library report what ended them. The first two give the reason on the next line. */
const CRASHES: readonly { head: RegExp; reason?: RegExp }[] = [
  { head: /terminate called after throwing an instance of '[\w:]*[A-Z:_]/, reason: /\bwhat\(\):/ },
  { head: /^thread .{1,80} panicked at \S+:$/, reason: /./ },
  {
    head: /^thread .{1,80} panicked at |^(?:panic|fatal error): |Assertion [`'].+[`'] failed|\bAssertion fail(?:ed|ure)\b/,
  },
  {
    head: /^\*\*\* (?:Error in `|glibc detected)|^(?:(?:m|re)alloc|free|munmap_chunk)\(\): |^double free or corruption|^corrupted (?:size|double)|stack smashing detected/,
  },
];

/** Some programs stop like this once they have printed their error. */
const ONLY_ABORTS = /Assertion [`'](?:0|false)' failed/;

export const nativeCrash: Format = (lines, at) => {
  const crash = CRASHES.find(({ head }) => head.test(textAt(lines, at)));
  if (!crash) return undefined;
  const end = crash.reason?.test(textAt(lines, at + 1)) ? at + 2 : at + 1;
  const message = joined(lines, [end - 1]).replace(/^.*?\bwhat\(\): +/, '');
  const type = ONLY_ABORTS.test(message) ? 'wrapper' : 'exception';
  return [{ type, severity: 'fatal', start: at, end, statements: range(at, end).reverse(), message }];
};

const HDF5_STEP = /^#\d{3}: /;
const HDF5_CLASS = /^m(?:aj|in)or: /;

/** The HDF5 library prints its stack, the innermost call last, even where the program goes on. */
export const hdf5: Format = (lines, at) => {
  if (!textAt(lines, at).startsWith('HDF5-DIAG: ')) return undefined;
  const end = endOf(lines, at + 1, (text) => HDF5_STEP.test(text) || HDF5_CLASS.test(text));
  const steps = range(at, end).filter((index) => index === at || HDF5_STEP.test(textAt(lines, index)));
  const statements = steps.reverse().slice(0, 1);
  const message = joined(lines, statements).replace(/^#.{0,300}?\(\): /, 'HDF5: ');
  return [{ type: 'message', severity: 'minor', start: at, end, statements, message, program: 'HDF5' }];
};
