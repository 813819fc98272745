import { parse, saysFailed } from '@causedby/logs';
import { type JobEvent, type JobRef, shellQuoted } from '@causedby/schema';
import { showFileCommand } from '@causedby/upstream/show-command';
import { jobEvent, type SignalDraft } from '../../job-event.ts';
import { gcpBatchJobRef } from '../../platforms/gcp-batch/ref.ts';
import type { Instances } from '../../producer.ts';
import { heapIn } from '../../runs/heap.ts';
import { redirectTargets } from '../../runs/redirects.ts';
import { type Exception, type Passage, pathsIn } from './entries.ts';
import type { History, Job } from './history.ts';
import { missingOutputOf, nearMiss } from './missing-output.ts';
import { type Share, sharesOf } from './printed.ts';
import { requestOf, unusedResources } from './resources.ts';
import { sampleOf } from './sample.ts';

/** One run, as all its events need it. */
export interface Told extends Instances {
  history: History;
  workflowId: string;
  /** The log or console in a run's directory. Text is given its file's name later. */
  file?: string;
}

export const CONSOLE = 'console';
const SIGNAL_EXIT_BASE = 128;
const SCRIPT_COPY = /[^\s"']*\.snakemake\/scripts\/tmp\w{8}\.([^\s"':]+)("(?=, line))?/g;
const MIXED_UP =
  'jobs that failed together printed into one console, so these lines may be another’s; give the rule a `log:`';

/** Snakemake runs a `script:` from a copy that it then deletes, with lines of its own at the top. */
export function withOwnScripts(job: JobEvent): JobEvent {
  const own = (_: string, name: string, quote?: string): string =>
    quote ? `${name} (with Snakemake's preamble)"` : name;
  return { ...job, signals: job.signals.map((signal) => ({ ...signal, text: signal.text.replace(SCRIPT_COPY, own) })) };
}

export function draftsOf(passages: readonly Passage[], source: string): SignalDraft[] {
  return passages.map(({ line, lines }) => ({
    source,
    text: lines.join('\n'),
    numbers: lines.map((_, at) => line + at),
  }));
}

export function exitCodeOf(exception: Exception | undefined): number | undefined {
  const [, status, signal] =
    /(?:non-zero exit status (\d+)|died with <Signals\.\w+: (\d+)>)\.\s*$/m.exec(exception?.lines.join('\n') ?? '') ??
    [];
  return signal ? SIGNAL_EXIT_BASE + Number(signal) : status ? Number(status) : undefined;
}

/** A `CalledProcessError` is only Snakemake's way to learn an exit code. An error of a `run:` block is put as Python would. */
export function wordsOf(exception: Exception | undefined): Passage[] {
  if (!exception) return [];
  const { name, line, lines, isOfJob } = exception;
  const only = (kept: (text: string) => string | undefined): Passage[] =>
    lines.flatMap((text, at) => {
      const part = kept(text);
      return part ? { line: line + at, lines: [part] } : [];
    });
  if (name === 'CalledProcessError') return only((text) => /died with <Signals.+/.exec(text)?.[0]);
  if (!isOfJob || name === 'WorkflowError')
    return only((text) => (/^ {4}(?:output|wildcards): /.test(text) ? undefined : text));
  const isFrame = (text: string): boolean => /^\s+File "/.test(text);
  const [, message = '', ...rest] = lines.filter((text) => !isFrame(text));
  const frames = only((text) => (isFrame(text) && !text.includes('/lib/python') ? text : undefined));
  return [...frames, { line: line + 1, lines: [`${name}: ${message}`, ...rest] }];
}

/** Only release 9 logs its command, and without quotes. */
export function recordedWords({ header: { Command } }: History): string[] | undefined {
  const isWhole = Command && !/--target-jobs|[^\w@%+=:,./ -]/.test(Command);
  return isWhole ? Command.split(' ') : undefined;
}

function launchOf(history: History): Record<string, string | undefined> {
  const { header } = history;
  const words = recordedWords(history);
  const again = words && (words.includes('--rerun-incomplete') ? words : [...words, '--rerun-incomplete']);
  return {
    command: header.Command?.includes('--target-jobs') ? undefined : header.Command,
    directory: header['Run directory'],
    resume: again?.map(shellQuoted).join(' '),
  };
}

/** The rule's `log:` files. */
export function logsOf({ fields, cluster }: Job): string[] {
  return pathsIn(fields.log).filter((path) => path !== cluster?.log);
}

function jobOn(cluster: Job['cluster'], instanceOf: Instances['instanceOf']): JobRef | undefined {
  if (cluster?.platform === 'gcp-batch') return gcpBatchJobRef(cluster.id);
  return cluster?.platform && { platform: cluster.platform, instance: instanceOf(cluster.platform), id: cluster.id };
}

export function jobEventOf(job: Job, { history, workflowId, file, instanceOf }: Told, share?: Share): JobEvent {
  const { rule = `job ${job.id}`, fields, cluster, attempt, exception, shownLogs } = job;
  const hasSiblings =
    (history.counts.get(rule) ?? 0) > 1 || history.failures.some((other) => other.rule === rule && other.id !== job.id);
  const sample =
    sampleOf(fields.wildcards, history) ?? (!job.isDescribed && hasSiblings ? pathsIn(fields.output)[0] : undefined);
  const call = { name: rule, attempt, workflowId };
  const status = /SLURM status is: '([A-Z_]+)/.exec(fields.message ?? '')?.[1];
  const unshown = [...logsOf(job), ...(cluster?.log ? [cluster.log] : [])].filter((path) => !shownLogs?.has(path));
  const missing = missingOutputOf(exception);
  const partOfFile = (part: string): string => (file ? `${part} in ${file}` : part);
  return withOwnScripts(
    jobEvent({
      platform: 'snakemake',
      instance: instanceOf('snakemake'),
      id: `${workflowId}:${rule}:${job.id}:${attempt}`,
      name: rule,
      call,
      sample,
      state: job.state,
      request: requestOf(job),
      attempts: [{ number: attempt, exitCode: exitCodeOf(exception) }],
      runsOn: jobOn(cluster, instanceOf),
      signals: [
        // The remark on the exit code is printed for a cluster's job even if it never ran.
        ...draftsOf(
          job.reports.filter(({ lines }) => !(cluster && lines[0]?.startsWith('('))),
          partOfFile('report'),
        ),
        ...draftsOf((cluster && history.batchEvents.get(cluster.id)) ?? [], partOfFile('Google Batch events')),
        { source: 'Slurm job', text: status && `JobState=${status}`, isCode: true },
        ...draftsOf([...(share?.passages ?? []), ...wordsOf(exception)], file ?? CONSOLE),
        ...[...(shownLogs ?? [])].flatMap(([path, passage]) => draftsOf([passage], partOfFile(path))),
      ],
      details: {
        ...launchOf(history),
        logs: unshown[0] && showFileCommand(unshown[0]),
        redirectTargets: redirectTargets(fields.shell ?? ''),
        heap: heapIn(fields.shell ?? ''),
        unusedResources: unusedResources(job, history),
        clusterLog: cluster?.log,
        slurmJobName: cluster && history.header['SLURM run ID'],
        besideOutput: missing && nearMiss(missing.path, missing.beside, job),
        unread: share?.isUnsure ? MIXED_UP : undefined,
      },
      complete: true,
    }),
  );
}

/** The attempts to tell of. An earlier one counts only with words of its own, since the next overwrites its `log:`. */
export function failedJobs(told: Told): { job: Job; event: JobEvent }[] {
  const { failures } = told.history;
  const shares = sharesOf(told.history);
  const failedAtLast = new Set(failures.filter(({ state }) => state === 'failed').map(({ id }) => id));
  const hasWords = (job: Job): boolean => !!(job.cluster ?? job.shownLogs ?? shares.get(job));
  return failures
    .filter((job) => job.state === 'failed' || (job.state === 'retried' && failedAtLast.has(job.id) && hasWords(job)))
    .map((job) => ({ job, event: jobEventOf(job, told, shares.get(job)) }));
}

/** Of a group that failed, the jobs that show a failure of their own, where any does. The others were only stopped. */
export function withoutStopped<Failed extends { job: Job; event: JobEvent }>(failed: readonly Failed[]): Failed[] {
  const showsFailure = ({ job, event }: Failed): boolean =>
    !!job.exception ||
    !!event.attempts[0]?.exitCode ||
    logsOf(job).some((path) =>
      parse(event.signals.filter(({ source }) => source.startsWith(path) || path.endsWith(source))).some(
        ({ severity }) => severity !== 'none',
      ),
    );
  const explained = new Set(
    failed.filter((each) => each.job.group !== undefined && showsFailure(each)).map(({ job }) => job.group),
  );
  return failed.filter((each) => !explained.has(each.job.group) || showsFailure(each));
}

/** Before an error of its own, Snakemake may have run a program, such as Conda or Apptainer, that said why it failed. */
function printedBefore({ line, isOfJob }: Exception, printed: History['printed']): Passage[] {
  const earlier = printed.filter((each) => each.line < line);
  return isOfJob
    ? earlier
    : earlier.filter((each) => each.line + each.lines.length === line && each.lines.some(saysFailed));
}

/** The errors of the workflow itself, and a run that ended badly with no job's failure. */
export function workflowEvents({ history, workflowId, file: source = CONSOLE, instanceOf }: Told): JobEvent[] {
  const { faults, failures, outcome, ending, printed } = history;
  const run = {
    platform: 'snakemake',
    instance: instanceOf('snakemake'),
    details: launchOf(history),
    complete: true,
  } as const;
  const events = faults.map((fault, at) => {
    const text = fault.lines.join('\n');
    const name = fault.rule ?? /^Missing input files.* for rule ([\w.-]+)/m.exec(text)?.[1];
    const call = name || at > 0 ? { name: name ?? 'the workflow', attempt: 1, workflowId } : undefined;
    const wildcards =
      /^\s+wildcards: (.+)/m.exec(text)?.[1] ??
      /^Wildcards:\n((?: {2}\w+=.*\n)+)/m.exec(text)?.[1]?.trim().replaceAll('\n  ', ', ');
    const words = wordsOf(fault);
    return jobEvent({
      ...run,
      id: call ? `${workflowId}:${call.name}:error-${at + 1}` : workflowId,
      name,
      call,
      sample: sampleOf(wildcards, history),
      state: 'failed',
      attempts: [{ number: 1, exitCode: exitCodeOf(fault) }],
      signals: draftsOf([...printedBefore(fault, printed), ...words], source),
    });
  });
  if (events.length > 0 || failures.some(({ state }) => state === 'failed')) return events;
  if (outcome !== 'failed' && outcome !== 'cancelled') return [];
  const words = [...(outcome === 'failed' ? printed : []), ...(ending ? [ending] : [])];
  return [jobEvent({ ...run, id: workflowId, state: outcome, signals: draftsOf(words, source) })];
}
