import type { Diagnoser, Finding } from '@causedby/enrichment';
import { conclude, sourcesIn } from '@causedby/enrichment';
import type { Knowledge } from '@causedby/machines';
import type { ReadContext } from '@causedby/producers';
import { type Reading, type ReadOptions, readInput, readStream, sources } from '@causedby/producers';
import {
  type Diagnosis,
  describeJobs,
  type ExplainOptions,
  type Explanation,
  type JobEvent,
  jobKey,
  linkJobs,
  refOf,
  type Unread,
  UserError,
} from '@causedby/schema';
import type { WorkflowSources } from '@causedby/wdl/sources';
import { withExitCode } from './exit-code.ts';
import { gapsIn, withGaps } from './gaps.ts';
import { noteOnPassedError } from './passed-error.ts';

/** What is known before diagnosing. */
export interface Material {
  events: JobEvent[];
  unread?: Unread[];
  notes?: string[];
  /** What of the input itself was not read. */
  gaps?: string[];
  sources?: WorkflowSources;
  /** For a workflow that was read from its engine's server. */
  server?: { url: string; token?: string };
}

/** Tells the failed jobs of a run how `causedby retry` is given that run, where their engine can resume it. */
export function withRetryArguments(events: readonly JobEvent[], retryArguments: string): JobEvent[] {
  const resumable = new Set(sources.flatMap(({ platform, resume }) => (resume ? platform : [])));
  return events.map((event) =>
    event.state === 'failed' && resumable.has(event.platform)
      ? { ...event, details: { ...event.details, retryArguments } }
      : event,
  );
}

export function findingsOf(events: Iterable<JobEvent>, diagnoser: Diagnoser, knowledge?: Knowledge): Finding[] {
  return linkJobs([...events].map((event) => diagnoser.condense(event)))
    .map((chain) => diagnoser.diagnose(chain, knowledge))
    .filter((finding) => finding !== undefined);
}

/** Gathers the WDL that is seen while an input is read. `materialOf` throws when nothing could be read. */
function collector(): Required<Pick<ReadOptions, 'onDocument'>> & { materialOf(reading: Reading): Material & Reading } {
  let sources: WorkflowSources | undefined;
  return {
    onDocument(document) {
      if (document.status !== 'Succeeded' && 'submittedFiles' in document) sources = sourcesIn(document);
    },
    materialOf(reading) {
      if (reading.accepted === 0) throw new UserError(reading.rejected[0]?.reason ?? 'the input is empty');
      return { sources, gaps: gapsIn(reading), ...reading };
    },
  };
}

/** Throws when nothing in the input could be read. */
export function readMaterial(input: string | Uint8Array, options: Partial<ReadOptions> = {}): Material & Reading {
  const { onDocument, materialOf } = collector();
  return materialOf(readInput(input, { onDocument, ...options }));
}

/** As `readMaterial`, for a file or a pipe of any size. */
export async function streamMaterial(
  chunks: AsyncIterable<Uint8Array>,
  options: Partial<ReadOptions>,
): Promise<Material & Reading> {
  const { onDocument, materialOf } = collector();
  return materialOf(await readStream(chunks, { onDocument, ...options }));
}

function unreadIn({ events, unread = [] }: Material, findings: readonly Finding[]): Unread[] {
  const noted = findings
    .filter(({ state }) => state !== 'retried')
    .flatMap(({ chain }) =>
      chain.flatMap((job) => (job.details.unread ? { job: refOf(job), why: job.details.unread } : [])),
    );
  const all = [...unread, ...noted];
  if (all.length === 0) return all;
  const names = new Map<string, string>();
  for (const { call, sample, runsOn, ...job } of events) {
    if (!call) continue;
    const name = describeJobs({ jobs: [{ ...job, call, sample }], jobCount: 1 });
    names.set(jobKey(job), name);
    if (runsOn) names.set(jobKey(runsOn), `${runsOn.platform} job ${runsOn.id} of ${name}`);
  }
  return all.map(({ job, why }) => ({ job: { ...refOf(job), name: names.get(jobKey(job)) }, why }));
}

function whyOf(
  diagnoses: readonly Diagnosis[],
  findings: readonly Finding[],
  diagnoser: Diagnoser,
  knowledge?: Knowledge,
): Explanation['why'] {
  const chains = new Map(findings.map(({ chain }) => [jobKey(chain[0]), chain]));
  return diagnoses.flatMap(({ jobs: [job] }) => {
    const chain = job && chains.get(jobKey(job));
    return job && chain ? { job, candidates: diagnoser.candidates(chain, knowledge) } : [];
  });
}

export function explainMaterial(
  material: Material,
  diagnoser: Diagnoser,
  knowledge?: Knowledge,
  { exitCode, why }: ExplainOptions = {},
): Explanation {
  if (exitCode !== undefined) material.events = withExitCode(material.events, exitCode);
  const diagnose = (events: JobEvent[]): Finding[] => findingsOf(events, diagnoser, knowledge);
  const findings = diagnose(material.events);
  const conclusion = conclude(findings, material.sources);
  const unread = unreadIn(material, findings);
  const passed = findings.length === 0 ? noteOnPassedError(material.events, diagnose) : [];
  const notes = [...(material.notes ?? []), ...passed];
  const explanation = {
    ...conclusion,
    ...(why && { why: whyOf(conclusion.diagnoses, findings, diagnoser, knowledge) }),
    ...(notes.length > 0 && { notes }),
    ...(unread.length > 0 && { unread }),
  };
  return withGaps(explanation, material.gaps);
}

/** Input that was cut off can show a failure, but never that there is none. */
export function refuseIfInconclusive({ diagnoses }: Explanation, warnings: readonly string[]): void {
  if (diagnoses.length === 0 && warnings.length > 0)
    throw new UserError('the input is truncated, and what is left of it shows no failure');
}

/** Throws when nothing in the input could be read. */
export function readAndExplain(
  diagnoser: Diagnoser,
  input: string | Uint8Array,
  context?: Partial<ReadContext>,
  knowledge?: Knowledge,
  options?: ExplainOptions,
): { explanation: Explanation; material: Material } {
  const material = readMaterial(input, {
    ...context,
    interests: diagnoser.interests,
    mayBeEmpty: options?.exitCode !== undefined,
  });
  const explanation = explainMaterial(material, diagnoser, knowledge, options);
  refuseIfInconclusive(explanation, material.warnings);
  return { explanation, material };
}

export function explainInput(...given: Parameters<typeof readAndExplain>): Explanation {
  return readAndExplain(...given).explanation;
}
