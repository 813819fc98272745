import { hasFailed } from '@causedby/schema';
import type { CromwellContext } from './backends.ts';
import type { CallDraft } from './call-draft.ts';
import { copiesIn, idOf } from './call-inputs.ts';
import { OUTPUT_NOT_FOUND } from './call-leads.ts';
import { linkToCallAt, UUID } from './cromwell-call.ts';
import { type CallTag, callTagIn } from './failures.ts';

const RUN_ID = new RegExp(`SingleWorkflowRunnerActor: Workflow submitted \\S{0,12}?(${UUID})`, 'g');
const STATUS = /(?:completed|finished) with status '(\w+)'|transitioned to state (\w+)/;
/** Its time and level or, where those were stripped from every line, the actor that speaks. */
export const ENTRY_START =
  /^(?=\[?\d{4}-\d\d-\d\d \d\d:\d\d:\d\d[,.]\d+\]? (?:\[(?:info|warn|error)\]|\S* (?:INFO|WARN|ERROR) +- )|(?:\[\w+\] )?[\w-]+Actor(?:-\S+|:)? |Workflow \S+ transitioned)/m;
const REPORT = new RegExp(`^.*WorkflowManagerActor:? Workflow ${UUID} failed \\(during \\w+\\): `);
const JOB_ENTRY = /^.*?\b(\w*)Async\w*JobExecutionActor \[(?:UUID\()?([0-9a-f]{8})\)?([\w.-]+:\w+:\d+)\]: ([\s\S]*)/;
const NOT_THE_COMMAND = /^(?:executing: |job id: |Status change |Cromwell will watch|Unrecognized |Error attempting)/;
/** A stderr that is quoted may hold exceptions too, but none with Cromwell's own frames. */
const FAILURE_START =
  /^(?=(?:[\w.$]+: )*(?:Job|Task) `?[\w.-]+:(?:NA|-?\d+):\d+|stderr for job |cromwell\.[\w.$]+: |[\w.$]+(?:Exception|Error)\b.*\n\s+at (?:cromwell|common|wdl|wom)\.)/m;
const FRAME = /^\s+(?:at \S+\(.*\)|\.\.\. \d+ .*)\n?/gm;
export const QUOTE = /^ ?\[First \d+ bytes\]:/m;
const OWN_PATH = new RegExp(
  `(?:additional information: |\\. Check |${OUTPUT_NOT_FOUND}|Could not localize .* -> )(\\S.*)`,
);
const ASSIGNED = /Call-to-Backend assignments: (\w+)\./;
const SCRIPT = /(\/[^\s"']{1,4000}\/execution)\/script\b/;
/** All that Cromwell prints of a job that a signal ended. It names no call. */
export const TERMINATED = 'The compute backend terminated the job';
const CALL_ROOT = /^.*\/call-[\w.-]+(?:\/shard-\d+)?(?:\/attempt-\d+)?(?=\/)/;

/** What `cromwell run` printed of its last run. */
export interface Console {
  id: string;
  workflowName?: string;
  /** Absent while it runs, or if it was killed. */
  status?: string;
  /** The calls that failed, and those whose commands show their folders. */
  drafts: CallDraft[];
  /** Those that name no call's folder. */
  failures: string[];
  /** Where a job was terminated: the working folders of the jobs that it may have been. */
  suspects: string[];
}

export function runIdIn(text: string): string | undefined {
  return [...text.matchAll(RUN_ID)].at(-1)?.[1];
}

const tagText = ({ name, shard, attempt }: CallTag): string => `${name}:${shard ?? 'NA'}:${attempt}`;

/** The call attempt whose folder a path lies in. */
export function draftAt(path: string, context: CromwellContext): CallDraft | undefined {
  const callRoot = CALL_ROOT.exec(path)?.[0];
  const call = linkToCallAt(callRoot, context)?.call;
  if (!call?.workflowId) return undefined;
  const metadata = { callRoot, stderr: `${callRoot}/execution/stderr` };
  return { call: { ...call, workflowId: call.workflowId }, state: 'unknown', metadata, failures: [] };
}

/** The copies that the command names stand for its inputs. */
export function setCommand(draft: CallDraft, command: string, originalOf?: (copy: string) => string | undefined): void {
  draft.isFromCommand = true;
  draft.metadata.commandLine = command;
  draft.metadata.inputs = { ...copiesIn(command).map((copy) => originalOf?.(copy) ?? copy) };
}

/** Such a failure has only the call's short name, and perhaps the file that could not be read. */
function draftWithBadOutput(
  message: string,
  text: string,
  id: string,
  context: CromwellContext,
): CallDraft | undefined {
  const task = /^Bad output '(\w+)\./m.exec(message)?.[1];
  if (!task) return undefined;
  const inPath = draftAt(/"(\/[^"]+)"/.exec(message)?.[1] ?? '', context);
  if (inPath?.call.name.endsWith(`.${task}`)) return inPath;
  const started = [...text.matchAll(new RegExp(`([0-9a-f]{8})\\)?(\\w+\\.${task}:\\w+):(\\d+)\\]: job id: `, 'g'))];
  const [, start, shard, attempt] = started.at(-1) ?? [];
  const tag = callTagIn(`Job ${shard}:${attempt}`);
  if (!tag) return undefined;
  const isOnlyOne = started.every(([, workflow, other]) => workflow === start && other === shard);
  const workflowId = (isOnlyOne && new RegExp(`${start}(?:-[0-9a-f]+){4}`).exec(text)?.[0]) || id;
  const call = { ...(isOnlyOne ? tag : { name: tag.name, attempt: 1 }), workflowId, rootWorkflowId: id };
  return { call, state: 'failed', metadata: {}, failures: [] };
}

function workingFoldersIn(entries: readonly string[]): string[] {
  return entries.flatMap((entry) => (entry.includes(']: executing: ') && SCRIPT.exec(entry)?.[1]) || []);
}

/** `text` is without colours. */
export function readConsole(text: string, context: CromwellContext): Console | undefined {
  const id = runIdIn(text);
  if (!id) return undefined;
  const entries = text.slice(text.indexOf(id)).split(ENTRY_START);
  const drafts = new Map<string, CallDraft>();
  const listed = (draft: CallDraft): CallDraft => drafts.get(idOf(draft)) ?? (drafts.set(idOf(draft), draft) && draft);

  const report = entries.find((entry) => REPORT.test(entry));
  const failures: string[] = [];
  const suspects = report?.includes(TERMINATED) ? workingFoldersIn(entries) : [];
  for (const failure of report?.replace(REPORT, '').split(FAILURE_START) ?? []) {
    const [words = '', quote] = failure.split(QUOTE);
    const message = words.replace(FRAME, '').trim();
    const isOnlyJobs = suspects.length === 1 && message.includes(TERMINATED);
    const path = isOnlyJobs ? `${suspects[0]}/stderr` : (OWN_PATH.exec(message)?.[1] ?? '');
    const found = draftAt(path, context) ?? draftWithBadOutput(message, text, id, context);
    if (!found) {
      failures.push(failure.replace(FRAME, ''));
      continue;
    }
    const draft = Object.assign(listed(found), { state: 'failed', quotedStderr: quote });
    const stderr = /^\S*\/stderr\b/.exec(path)?.[0];
    if (stderr) draft.metadata.stderr = stderr;
    draft.failures.push([message]);
  }

  const failed = [...drafts.values()].filter(({ state }) => hasFailed(state));
  const byTag = new Map(failed.map((draft) => [draft.call.workflowId.slice(0, 8) + tagText(draft.call), draft]));
  const names = new Set(failed.map(({ call }) => call.name));
  for (const entry of failed.length > 0 ? entries : []) {
    const [, backend, workflow = '', tag = '', reported = ''] = JOB_ENTRY.exec(entry) ?? [];
    if (!names.has(tag.split(':')[0] ?? '')) continue;
    const own = byTag.get(workflow + tag);
    const jobId = /^job id: (\S+)/.exec(reported)?.[1];
    if (own && jobId) Object.assign(own.metadata, { backend, jobId });
    if (NOT_THE_COMMAND.test(reported)) continue;
    const sibling = own ? undefined : draftAt(copiesIn(reported)[0] ?? '', context);
    const draft = own ?? (sibling && listed(sibling));
    if (draft && !draft.isFromCommand) setCommand(draft, reported.trim().replace(/^`([\s\S]*)`$/, '$1'));
  }

  const [, completed, transitioned] = entries.map((entry) => STATUS.exec(entry)).findLast(Boolean) ?? [];
  const status = report ? 'Failed' : (completed ?? transitioned);
  const workflowName = entries.map((entry) => ASSIGNED.exec(entry)?.[1]).find(Boolean);
  return { id, workflowName, status, drafts: [...drafts.values()], failures, suspects };
}
