import {
  isOfEmptyInput,
  isOfMissingFile,
  isOfMissingProgram,
  isUsuallyIgnored,
  isWrapper,
  lacksData,
} from './error-traits.ts';
import type { Location } from './location.ts';
import type { LogRecord } from './record.ts';
import { saysFailed } from './vocabulary.ts';

const MAX_REACH = 200;
const MAX_REACH_OF_PROGRAM = 5;
const PATH = /(?<![\w./-])[\w./-]{0,300}\w\.[a-z]\w{0,7}\b(?![./]\w)/gi;
/** The words just before the name of a file that is being made. */
const MAKING = /\b(?:creat|writ|sav|download|fetch|retriev)\w* (?:(?:to|the|output|compressed|file) ){0,3}\W?$/i;

/** The one file that an error misses, unless that is a library. */
function missedBy(error: LogRecord): string | undefined {
  const [path, another] = new Set(isOfMissingFile(error) ? error.message.match(PATH) : []);
  return another || /\.so\b/.test(error.message) ? undefined : path;
}

/** The earlier failure to make a file, even if it was only a warning. */
function failureToMake(path: string, earlier: readonly LogRecord[]): LogRecord | undefined {
  const last = earlier.findLast(
    ({ message, statements }) => statements.length > 0 && message.match(PATH)?.includes(path),
  );
  if (!last || last.type === 'retry' || last.type === 'recovery' || isWrapper(last) || lacksData(last))
    return undefined;
  const isOfMaking = MAKING.test(last.message.slice(0, last.message.lastIndexOf(path)));
  return isOfMaking && saysFailed(last.message) && !isUsuallyIgnored(last.message) ? last : undefined;
}

const isNamedIn = ({ type, message }: LogRecord, missing: LogRecord): boolean =>
  type === 'exception' && message.split(/[^\w.+-]+/).includes(missing.message.split(': ').at(-2) ?? '');

/** A program that is not found writes nothing. The next one misses that, or its caller says that it failed. */
function missingProgramIn(earlier: readonly LogRecord[], { standings }: Location): LogRecord | undefined {
  return earlier
    .slice(-MAX_REACH_OF_PROGRAM)
    .findLast((record) => isOfMissingProgram(record) && standings.get(record) !== 'tolerated');
}

function originOf(error: LogRecord, records: readonly LogRecord[], location: Location): LogRecord | undefined {
  const at = records.indexOf(error);
  const earlier = records.slice(Math.max(0, at - MAX_REACH), at);
  const program = missingProgramIn(earlier, location);
  const path = missedBy(error);
  if (path) return failureToMake(path, earlier) ?? program;
  // A library may look for a program through `sh`, which names no line of the script.
  const lacksItsOutput = isOfEmptyInput(error) && program?.message.includes(': line ');
  return program && (lacksItsOutput || isNamedIn(error, program)) ? program : undefined;
}

/** An error is only a consequence where the log shows why its file was not made, or its program did not run. */
export function withOrigin(location: Location, records: readonly LogRecord[]): Location {
  const { episode, suspects } = location;
  const [error] = episode;
  const origin = error && originOf(error, records, location);
  if (!origin) return location;
  const follows = (record: LogRecord): boolean => record === error || isOfMissingFile(record);
  const standings = new Map(location.standings);
  for (const record of episode.filter(follows)) standings.set(record, 'consequence');
  return {
    ...location,
    standings: standings.set(origin, 'final'),
    isFollowedByWork: true,
    episode: [origin, ...episode.filter((record) => record !== origin && !follows(record))],
    suspects: [{ record: origin, odds: 1 }, ...suspects.map(({ record }) => ({ record, odds: 0 }))],
  };
}
