import type { JobEvent, JobRef, JobState } from '@causedby/schema';
import { showFileCommand } from '@causedby/upstream/show-command';
import { jobEvent, textId } from '../../job-event.ts';
import { backendJobRef, type CromwellContext } from './backends.ts';
import { ENTRY_START, QUOTE, readConsole } from './console.ts';
import { UUID } from './cromwell-call.ts';
import { type CallTag, callTagIn, returnCodeIn } from './failures.ts';
import { eventsOf, readWorkflow } from './metadata.ts';
import { withSuspects } from './terminated.ts';

const IS_CROMWELLS =
  /cromwell-system|WorkflowManagerActor|MaterializeWorkflowDescriptor|BackendJobExecutionActor|SingleWorkflowRunnerActor|"causedBy"|\(reason \d{1,4} of \d{1,4}\): |\bcromwell\.(?:engine|backend|core)\./;
const FAILED = /failed \(during \w+\)|WorkflowFailedState|transitioned to state Failed|with status 'Failed'|"causedBy"/;
const ABORTED = /WorkflowAbortedState|transitioned to state Aborted|with status 'Aborted'/;
const SUCCEEDED = /WorkflowSucceededState|with status 'Succeeded'/;
const TAG_OF_FAILURE = /:\d{1,9}`? (?:failed|exited with|was empty|has length|contained one)/;
const WILL_RETRY = /will be re(?:started|tried)/;
const FAILED_WORKFLOW = new RegExp(`Workflow (${UUID}) failed`);
const JOB_ID =
  /([A-Za-z]{1,40})AsyncBackendJobExecutionActor \[(?:UUID\()?[0-9a-f]{8}\)?([\w.:-]{1,250})\]: job id: (\S+)/;
const STDERR = /(?:potential additional information:|exit code -?\d{1,9}\. Check) (\S{1,2000}?stderr)\b/;
const JSON_MESSAGE = /^\s*"message" ?: ?(".*"),?\s*$/;

interface Part {
  tag?: CallTag;
  hasFailed?: boolean;
  lines: { text: string; source: string; tag?: CallTag }[];
}

/** A message in a pasted piece of metadata, as Cromwell wrote it. */
function unquoted(line: string): string {
  try {
    const quoted = JSON_MESSAGE.exec(line)?.[1];
    return quoted ? String(JSON.parse(quoted)) : line;
  } catch {
    return line;
  }
}

/** One part for each shard that failed: the line that says so, and what follows it. The first also has what precedes. */
function partsOf(lines: readonly string[]): Part[] {
  const first: Part = { lines: [] };
  const byShard = new Map<string, Part>();
  const latestOfCall = new Map<string, Part>();
  const parts = new Set([first]);
  let part = first;
  let isQuoted = false;
  for (const line of lines) {
    const text = line.replace(QUOTE, '');
    const tag = callTagIn(text);
    // What Cromwell logs after a job's stderr is no work that the job went on with.
    isQuoted = text !== line || (isQuoted && !tag && !ENTRY_START.test(text));
    if (tag) {
      const shard = `${tag.name}:${tag.shard}`;
      // A shard that is only mentioned, or is run again, has not failed.
      const hasFailed = TAG_OF_FAILURE.test(text) && !WILL_RETRY.test(text);
      const sibling = latestOfCall.get(tag.name);
      const shared = hasFailed && sibling?.hasFailed ? undefined : sibling;
      part = byShard.get(shard) ?? shared ?? (latestOfCall.size === 0 ? first : { lines: [] });
      if (hasFailed || !part.hasFailed) part.tag = tag;
      part.hasFailed ||= hasFailed;
      if (hasFailed) byShard.set(shard, part);
      latestOfCall.set(tag.name, part);
      parts.add(part);
    }
    part.lines.push({ text, source: isQuoted ? 'stderr' : 'Cromwell log', tag });
  }
  return [...parts];
}

/** By `call:shard:attempt`. */
function backendJobsIn(lines: readonly string[], context: CromwellContext): Map<string, JobRef | undefined> {
  const started = lines.map((line) => line.includes(']: job id: ') && JOB_ID.exec(line)).filter((match) => !!match);
  return new Map(started.map(([, backend = '', tag = '', id]) => [tag, backendJobRef(backend, id, context)]));
}

function stateOf(text: string, hasFailedCall: boolean): JobState {
  if (FAILED.test(text)) return 'failed';
  if (ABORTED.test(text)) return 'cancelled';
  return SUCCEEDED.test(text) ? 'succeeded' : hasFailedCall ? 'failed' : 'unknown';
}

/** The whole console of a `cromwell run` that failed. */
function readFailedRun(text: string, context: CromwellContext): JobEvent[] | undefined {
  const { id, workflowName, status, drafts = [], failures = [], suspects = [] } = readConsole(text, context) ?? {};
  if (failures.length === 0 && drafts.length === 0) return undefined;
  const events = eventsOf(readWorkflow({ id, workflowName, status, failures, calls: {} }, context, drafts), context);
  return events.filter(({ state }) => state === 'failed').map((event) => withSuspects(event, suspects));
}

export function readCromwellText(text: string, context: CromwellContext): JobEvent[] | undefined {
  const hasFailedCall = TAG_OF_FAILURE.test(text) && callTagIn(text) !== undefined;
  if (!hasFailedCall && !IS_CROMWELLS.test(text)) return undefined;
  const run = readFailedRun(text, context);
  if (run) return run;
  const lines = text.split('\n').map(unquoted);
  const backendJobs = backendJobsIn(lines, context);
  const rootWorkflowId = FAILED_WORKFLOW.exec(text)?.[1];
  const state = stateOf(text, hasFailedCall);

  return partsOf(lines).map(({ tag, lines: own }) => {
    const texts = own.map((line) => line.text);
    const stderr = texts.map((line) => STDERR.exec(line)?.[1]).findLast(Boolean);
    const onlyJob = backendJobs.size === 1 ? [...backendJobs.values()][0] : undefined;
    const attempt = tag?.attempt ?? 1;
    const earlierAttempt = (other?: CallTag): number | undefined =>
      other && other.shard === tag?.shard && other.attempt < attempt ? other.attempt : undefined;
    return jobEvent({
      platform: 'cromwell',
      instance: context.instanceOf('cromwell'),
      id: textId(texts.join('\n')),
      name: tag?.name,
      call: tag && { ...tag, rootWorkflowId },
      state,
      runsOn: tag ? backendJobs.get(`${tag.name}:${tag.shard ?? 'NA'}:${tag.attempt}`) : onlyJob,
      attempts: [
        {
          number: attempt,
          exitCode: returnCodeIn(own.filter((line) => !earlierAttempt(line.tag)).map((line) => line.text)),
        },
      ],
      signals: own.map(({ source, text, tag: other }) => ({ source, text, attempt: earlierAttempt(other) })),
      details: { logs: stderr && showFileCommand(stderr) },
      complete: true,
    });
  });
}
