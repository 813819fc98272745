import type { Line } from '../../documents/lines.ts';
import { type Entry, entriesOf, linesOf } from './entries.ts';
import { exitCodeOf, readReport } from './report.ts';
import { hashOf, mayBeTerminated, type Task } from './task.ts';

/** What `.nextflow.log` or the console says of a run. */
export interface RunLog {
  runName?: string;
  sessionId?: string;
  script?: string;
  command?: string;
  workDir?: string;
  /** `PROJECT/LOCATION`, for Google Batch. */
  googleInstance?: string;
  /** All that the run has used. Only the log file names them. */
  executors?: string[];
  /** In the order in which they first appear. */
  tasks: Task[];
  /** What stopped the run, where no task did. */
  error?: Line[];
  /** Lines that are not Nextflow's, since its last news of a task. */
  foreign: Line[];
  /** The file of each compiled script, by the name that stack frames use. */
  scripts: Map<string, string>;
  /** It tells of the tasks that succeed too, as the console does not. */
  isLogFile: boolean;
  hasEnded: boolean;
}

const STARTED = /^\[([\da-f]{2}\/[\da-f]{6})\] (Submitted|Re-submitted|Cached) process > (.+)/;
const COMPLETED =
  /^Task completed > \w+\[(?:jobId: ([^;]+); )?id: \d+; name: (.+?); status: \w+; exit: ([^;]+); error: (.*)/;
const COMPLETED_IN = /; workDir: (.+?)(?: started: .*)?\]$/;
const HANDLED = /^ {2}task: name=(.+); work-dir=(.+)/;
const NOTE = /^(?:\[(\S+)\] NOTE: )?(.+) -- (?:(Error is ignored)|Execution is retried(?: \(\d+\))?)$/;
const NAME_IN_NOTE = /(?:[Pp]rocess|Task) (?:> )?(?:`([^`]+)`|'(.+)')/;
const REPORTED = /^Error executing process > '(.+)'$/;
const ON_GRID = /^\[([A-Z]+)\] submitted process (.+) > jobId: ([^;]+); workDir: (.+)/;
const ON_BATCH = /^\[((?:AWS|GOOGLE) BATCH)\] Process `(.+)` submitted > job=([^;]+);.* work-dir=(.+)/;
const ON_AZURE = /^\[(AZURE BATCH)\] Submitted task (.+) with taskId=[\w.]+\(([\w-]+), (nf-(\w\w)(\w{6})\w*)/;
const BATCH_NEWS = /^\[\w+ BATCH\] Process `(.+)` - (last event: .*)/;
const LAUNCHED = /^Launching `(.+)` \[(\w[\w-]*)\]/;
const FACTS = [
  ['command', '$> '],
  ['sessionId', 'Session UUID: '],
  ['sessionId', 'Session uuid: '],
  ['runName', 'Run name: '],
] as const;
const KILLING = /^Killing (?:running|pending) tasks/;
const ABORTED = 'Session aborted -- Cause:';
/** How the launcher logs what keeps a run from starting. */
const REFUSED = 'Operation aborted';
const SAYS_NOTHING = / - (?:@unknown|Operation aborted)$/;
/** A task that was being prepared when the run stopped. It may be logged before the reason is. */
const INTERRUPTED = /^ {2}error \[java\.lang\.InterruptedException\]/;
/** The releases in which `validExitStatus` lets a task succeed with any code. */
const HAS_VALID_EXIT_STATUS = /^ {2}Version: (?:0|1\d|2[01])\./;
/** It says no more than that the executor has an error of its own. */
const EMPTY = /^Process `.+` failed$|^Error submitting process '.+' for execution$/;

class RunLogReader {
  readonly log: RunLog;
  readonly #byHash = new Map<string, Task>();
  readonly #latestByName = new Map<string, Task>();
  /** By name, the attempts whose successor has not appeared yet. */
  readonly #retried = new Map<string, Task[]>();
  /** By name, a retry that was logged before the note on its predecessor, which another thread writes. */
  readonly #early = new Map<string, Task>();
  /** Those that failed only if Nextflow goes on to say so. */
  readonly #mayBeValid: Task[] = [];
  #executor?: string;
  #hasValidExitStatus = false;
  #isSignalled = false;
  #isAborted = false;
  #isStoppedByTask = false;

  constructor(isLogFile: boolean) {
    this.log = { tasks: [], foreign: [], scripts: new Map(), isLogFile, hasEnded: false };
  }

  read(entry: Entry): void {
    if (this.#readProgress(entry) || this.#readSubmission(entry) || this.#readFailure(entry)) return;
    const { message, level } = entry;
    if (level === 'ERROR' || message === REFUSED || message.startsWith(ABORTED) || KILLING.test(message))
      this.#readError(entry);
    else if (!this.log.isLogFile) this.#addForeign(entry.below);
    for (const [fact, start] of FACTS) if (message.startsWith(start)) this.log[fact] ??= message.slice(start.length);
    const [, script, runName] = LAUNCHED.exec(message) ?? [];
    if (runName) Object.assign(this.log, { script, runName });
    this.log.workDir ??= /^Work-dir: (.+) \[/.exec(message)?.[1];
    const executor = /^Creating (?:local )?task monitor for executor '([\w-]+)'/.exec(message)?.[1];
    if (executor) this.log.executors = [...(this.log.executors ?? []), executor];
    const google = /^\[GOOGLE BATCH\] Executor config=.*?projectId:([\w.:-]+).*? location:([\w-]+)/.exec(message);
    if (google) this.log.googleInstance = `${google[1]}/${google[2]}`;
    for (const { text } of message.startsWith('Parsed script files') ? entry.below : []) {
      const [, name = '', path] = /(Script_\w+): (.+)/.exec(text) ?? [];
      if (path) this.log.scripts.set(name, path);
    }
    this.#hasValidExitStatus ||= HAS_VALID_EXIT_STATUS.test(entry.below[0]?.text ?? '');
    if (message.startsWith('> Execution complete')) this.log.hasEnded = true;
  }

  /** A run that came to its end without being aborted has survived whatever it logged as an error. */
  end(): RunLog {
    if (this.log.hasEnded && !this.#isAborted) this.log.error = undefined;
    this.log.hasEnded ||= this.#isAborted || this.log.error !== undefined;
    const isUnreported = ({ outcome, report }: Task): boolean => outcome === 'failed' && !report;
    for (const task of this.log.hasEnded ? this.#mayBeValid : [])
      if (isUnreported(task) && task.messages.length === 0) task.outcome = 'succeeded';
    // A signal to the terminal's processes may reach a task before Nextflow logs its own.
    if (this.#isSignalled && !this.#isStoppedByTask)
      for (const task of this.log.tasks) if (isUnreported(task) && mayBeTerminated(task)) task.outcome = undefined;
    return this.log;
  }

  /** A task that is first heard of when it fails, as with the console's table of progress, may be a retry. */
  #task(name: string, hash: string | undefined, mayBeRetry: boolean): Task {
    const key = `${hash} ${name}`;
    const known = this.#byHash.get(key);
    if (known) return known;
    const task: Task = { name, hash, messages: [] };
    if (mayBeRetry) this.#joinToRetried(task);
    this.#byHash.set(key, task);
    this.#latestByName.set(name, task);
    this.log.tasks.push(task);
    return task;
  }

  #addForeign(lines: readonly Line[]): void {
    for (const line of lines) this.log.foreign.push(line);
  }

  #joinToRetried(task: Task): void {
    task.previous ??= this.#retried.get(task.name)?.shift();
    if (task.previous) task.previous.next = task;
  }

  #taskIn(name: string, workDir: string | undefined): Task {
    const hash = hashOf(workDir);
    const task = this.#task(name, hash, true);
    if (hash) task.workDir = workDir;
    return task;
  }

  #readProgress({ message, number, below }: Entry): boolean {
    const [, hash, how, started] = STARTED.exec(message) ?? [];
    if (started) {
      const task = this.#task(started, hash, false);
      if (how === 'Re-submitted') this.#joinToRetried(task);
      if (how === 'Re-submitted' && !task.previous) this.#early.set(started, task);
      // The run went on.
      if (!this.#isAborted && this.log.isLogFile) this.log.error = undefined;
      if (how === 'Cached') task.outcome = 'reused';
      if (!this.log.isLogFile) this.log.foreign = below;
      return true;
    }
    const [, jobId, name, exit, rest] = COMPLETED.exec(message) ?? [];
    if (!name || !rest) return false;
    const error = [{ number, text: rest }, ...below];
    const ending = error.findIndex(({ text }) => COMPLETED_IN.test(text));
    const task = this.#taskIn(name, COMPLETED_IN.exec(error[ending]?.text ?? '')?.[1]);
    // The tasks of a job array are not submitted one by one.
    if (jobId && !task.jobId) Object.assign(task, { jobId, executor: this.#executor });
    task.exitCode = exitCodeOf(exit);
    if (!rest.startsWith('-;')) {
      if (this.#fail(task))
        task.messages.push(...error.slice(0, ending + 1).map((line) => withoutClass(line, COMPLETED_IN)));
    } else if (task.exitCode === 0 || (exit === '-' && this.#mayBeNative(task))) task.outcome = 'succeeded';
    else if (this.#fail(task) && this.#hasValidExitStatus && !this.#hasStopped) this.#mayBeValid.push(task);
    return true;
  }

  get #hasStopped(): boolean {
    return this.#isAborted || this.#isStoppedByTask;
  }

  /** An `exec:` block runs inside Nextflow, and has no exit status. */
  #mayBeNative({ jobId }: Task): boolean {
    return !jobId && !!this.log.executors?.includes('local');
  }

  #readSubmission({ message, number, below }: Entry): boolean {
    if (!message.startsWith('[')) return false;
    const [, executor, name, jobId, workDir] = ON_GRID.exec(message) ?? ON_BATCH.exec(message) ?? [];
    this.#executor = executor ?? this.#executor;
    // Until Nextflow has said whether this is a retry, it is not taken for one.
    if (name) Object.assign(this.#task(name, hashOf(workDir), false), { executor, jobId, workDir });
    const [, azure, onAzure, job, id, ...hash] = ON_AZURE.exec(message) ?? [];
    if (onAzure)
      Object.assign(this.#task(onAzure, hash.join('/'), false), { executor: azure, jobId: `jobs/${job}/tasks/${id}` });
    const [, about = '', news] = BATCH_NEWS.exec(message) ?? [];
    if (news) this.#latestByName.get(about)?.messages.push({ number, text: news }, ...below);
    return Boolean(name ?? onAzure ?? news);
  }

  /** Whether it counts: after the run was aborted, Nextflow ends the other tasks itself. */
  #fail(task: Task): boolean {
    if (task.outcome === undefined || task.outcome === 'succeeded')
      task.outcome = this.#isAborted && mayBeTerminated(task) ? undefined : 'failed';
    return task.outcome !== undefined;
  }

  #readFailure(entry: Entry): boolean {
    const { message, number, below } = entry;
    const reported = REPORTED.exec(message)?.[1];
    if (reported) {
      const report = readReport({ number, text: message }, below);
      const latest = this.#latestByName.get(reported);
      const isLatest = !report.workDir && latest && latest.outcome !== 'retried';
      const task = isLatest ? latest : this.#taskIn(reported, report.workDir);
      // The console draws the report again with each update of its table, and the first may be only its heading.
      if (!task.report?.cause.length) task.report = report;
      task.exitCode ??= report.exitCode;
      task.outcome = 'failed';
      if (!this.log.isLogFile) this.#addForeign(report.rest);
      this.#isStoppedByTask = true;
      return true;
    }
    const [, handled, workDir] =
      (message.startsWith('Handling unexpected') && HANDLED.exec(below[0]?.text ?? '')) || [];
    if (handled) {
      if (INTERRUPTED.test(below[1]?.text ?? '')) return true;
      const task = this.#taskIn(handled, workDir);
      const messages = below.slice(1).map((line) => withoutClass(line));
      if (this.#fail(task) && !(task.messages.length > 0 && EMPTY.test(messages[0]?.text ?? '')))
        task.messages.push(...messages);
      return true;
    }
    const [, hash, text, isIgnored] = NOTE.exec(message) ?? [];
    if (!text) return false;
    const [, ticked, quoted] = NAME_IN_NOTE.exec(text) ?? [];
    const name = ticked ?? quoted ?? this.log.tasks.findLast((task) => hash && task.hash === hash)?.name;
    this.#readNote(name ?? `task ${hash}`, hash, { number, text }, Boolean(isIgnored));
    if (!this.log.isLogFile) this.log.foreign = below;
    return true;
  }

  #readNote(name: string, hash: string | undefined, note: Line, isIgnored: boolean): void {
    const task = (!hash && this.#latestByName.get(name)) || this.#task(name, hash, true);
    if (task.outcome === 'retried' || task.outcome === 'ignored') return;
    task.outcome = isIgnored ? 'ignored' : 'retried';
    task.exitCode ??= exitCodeOf(/error exit status \((\d+)\)/.exec(note.text)?.[1]);
    if (task.messages.length === 0) task.messages.push(note);
    if (isIgnored) return;
    this.#retried.set(name, [...(this.#retried.get(name) ?? []), task]);
    const early = this.#early.get(name);
    if (early && !early.outcome) this.#joinToRetried(early);
  }

  /** Once a task has stopped the run, other errors only follow from that. */
  #readError(entry: Entry): void {
    const isAbort = entry.level !== 'ERROR';
    this.#isAborted ||= isAbort;
    this.#isSignalled ||= entry.message.startsWith(`${ABORTED} SIG`);
    if (this.#isStoppedByTask || (isAbort && this.log.error)) return;
    const culprit = isAbort ? this.#latestByName.get(NAME_IN_NOTE.exec(entry.message)?.[1] ?? '') : undefined;
    if (culprit?.outcome === 'failed') {
      culprit.messages.push({ number: entry.number, text: entry.message.slice(ABORTED.length + 1) });
      this.#isStoppedByTask = true;
      return;
    }
    const lines = joinedToHeading(linesOf(entry)).filter(({ text }) => text && !SAYS_NOTHING.test(text));
    // The console prints some errors with no level, such as a pipeline's own and the parser's.
    this.log.error ??= [...this.log.foreign];
    for (const line of lines) this.log.error.push(line);
  }
}

/** A pipeline's own message often begins with a line break. */
function joinedToHeading([heading, ...below]: Line[]): Line[] {
  if (!heading) return [];
  const [first, ...rest] = below.filter(({ text }) => text);
  const bare = heading.text.trimEnd();
  return first && /(?:^ERROR ~| -|Cause:)$/.test(bare)
    ? [{ number: first.number, text: `${bare} ${first.text.trim()}` }, ...rest]
    : [heading, ...below];
}

function withoutClass({ number, text }: Line, ending?: RegExp): Line {
  const message = text.replace(/^(?: {2}error \[[\w.$]+\]|nextflow\.exception\.\w+): /, '');
  return { number, text: ending ? message.replace(ending, '') : message };
}

export function readRunLog(text: string, isLogFile: boolean): RunLog {
  const reader = new RunLogReader(isLogFile);
  for (const entry of entriesOf(text, isLogFile)) reader.read(entry);
  return reader.end();
}
