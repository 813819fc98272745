import { isOfMissingFile } from '@causedby/logs';
import { clip, MAX_SUMMARY_LENGTH, oneLine } from '@causedby/schema';
import type { Cause } from '../classify/cause.ts';
import type { Located } from '../classify/last-error.ts';

/** A quoted value, an option, a path or file name, or a name with a digit in it. */
const PARTICULAR =
  /(?<=["'‘`])[^\s"'‘’`]{1,200}(?=["'’`])|(?<=\s)--?[a-zA-Z][\w-]*|(?<![\w+-])[\w+-]{0,100}(?:[./][\w+-]+)+|\b[A-Za-z_]{1,100}\d\w*/g;
/** Such as "grouped/sorted", "SAM.gz", ".tbi" and an exception's class. */
const PROSE = /^(?:[A-Za-z]+\/[A-Za-z]+|[\w.]+(?:Error|Exception)|[A-Z]+\.gz|\.\w+|e\.g|i\.e)$/;
const DATA_FILE =
  /(?<![\w./+-])[\w./+-]{0,300}\w\.(?:[bs]am|cram|[vb]cf|f(?:ast|n|a)?[aq]|bed|g[tf]f3?|[ct]sv|txt|h5(?:ad)?|jsonl?|ya?ml|xml|parquet|np[yz]|pkl|rds|tar|zip|db|sqlite|bw|mtx|paf)(?:\.(?:gz|bgz|bz2|xz|zst))?\b(?!\.\w)/i;
const FILE_NAME = /\w\.\w+$/;
const READING = /\b(?:read|load|open|pars|process|import)ing\b|^file ?(?:name)?:/i;
/** A place in a script that an engine or a scheduler wrote, which its user has never seen. */
const IN_GENERATED_SCRIPT = /^(?:\S*\/)?(?:\.command\.\w+|(?:slurm_)?script): line \d+: /;
const MIN_QUOTE_LENGTH = 50;

function namesMore(message: string, wording: string): boolean {
  return (message.match(PARTICULAR) ?? []).some((each) => !PROSE.test(each) && !wording.includes(each));
}

function appended(summary: string, lead: string, text: string): string {
  const head = `${/[.!?…]$/.test(summary) ? summary : `${summary}.`} ${lead}`;
  const room = MAX_SUMMARY_LENGTH - head.length;
  return room >= Math.min(text.length, MIN_QUOTE_LENGTH) ? head + clip(text, room) : summary;
}

function withMessage(summary: string, actions: readonly string[], { record }: Located, isWrapped = false): string {
  const message = oneLine(record.message + (record.detail ?? ''));
  const isUnsaid = isWrapped && !summary.includes(message.slice(-MIN_QUOTE_LENGTH / 2));
  if (summary.includes('…')) return summary;
  const saysMore = isUnsaid || namesMore(message.replace(IN_GENERATED_SCRIPT, ''), [summary, ...actions].join(' '));
  // The rule has quoted the start of a message that goes on over further lines.
  const quotedEnd = summary.slice(-MIN_QUOTE_LENGTH / 2);
  const at = message.indexOf(quotedEnd);
  const rest = at < 0 ? undefined : message.slice(at + quotedEnd.length);
  const endsMidSentence = record.statements.length > 1 && /\w$/.test(summary) && /^ [a-z]/.test(rest ?? '');
  if (!saysMore && !endsMidSentence) return summary;
  if (rest !== undefined) return clip(summary + rest, MAX_SUMMARY_LENGTH);
  const { program } = record;
  return program && message.startsWith(`${program}: `) && !message.includes(': line ')
    ? appended(summary, `${program} said: `, message.slice(program.length + 2))
    : appended(summary, 'The log says: ', message);
}

/** A summary up to the message that `withMessage` appended. */
export function withoutMessage(summary: string): string {
  return summary.replace(/(?<=[.!?…]) (?:The log says|\S+ said): .*/, '');
}

/** Tools often name the fault on one line and the file on another. */
function withFile(summary: string, { record, stream }: Located): string {
  if (DATA_FILE.test(summary)) return summary;
  // A file that is missing after the error is one that the failed program should have written.
  const end = record.type === 'exception' ? record.end : record.end + 1;
  const related = stream.episode.filter((other) => other.start < end || !isOfMissingFile(other));
  const [file, another] = new Set(related.flatMap(({ message }) => DATA_FILE.exec(message)?.[0] ?? []));
  if (file) return another ? summary : appended(summary, 'The file is ', `${file}.`);
  const unread = DATA_FILE.exec(stream.unreadFile?.message ?? '')?.[0];
  if (unread) return appended(summary, 'Earlier, the job did not find ', `${unread.split('/').at(-1)}.`);
  const above = stream.signals[record.start - 1]?.text ?? '';
  const [only, ...others] = above.match(new RegExp(DATA_FILE, 'gi')) ?? [];
  const isOfInput = only && others.length === 0 && READING.test(above);
  return isOfInput ? appended(summary, 'The line before names ', `${only}.`) : summary;
}

/** Adds what the log names and a rule's summary lacks: a file, a value, an option, the step. */
export function withOwnWords(
  summary: string,
  actions: readonly string[],
  { rule, facts, quoted, isWrapped, step }: Cause,
): string {
  const told = quoted ? withMessage(summary, actions, quoted, isWrapped) : summary;
  const named = quoted && rule.kind === 'input' && !FILE_NAME.test(String(facts.path)) ? withFile(told, quoted) : told;
  return step && !named.includes(step.slice(-20)) ? appended(named, 'The step is ', `${step}.`) : named;
}
