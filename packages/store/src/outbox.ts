import { type RawBuilder, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely';
import { inSlices, plainText } from './sql.ts';
import type { Database, DeliveryRow, Tables } from './tables.ts';

/** One incident's messages to one destination. It holds no text: a message is rendered when it is sent. */
export type Delivery = DeliveryRow;

export type NewDelivery = Pick<Delivery, 'id' | 'incident_id' | 'sink' | 'recipient' | 'digest_at' | 'due_at'>;

const MAX_INCIDENTS_IN_A_DIGEST = 500;

const UNSENT = {
  state: 'waiting',
  leased_until: 0,
  quiet_until: 0,
  messages_sent: 0,
  job_count_sent: 0,
  tries: 0,
} as const;

function notBefore(now: number): RawBuilder<number> {
  return sql`case when quiet_until > ${now} then quiet_until else ${now} end`;
}

export class Outbox {
  constructor(
    private readonly database: Database,
    private readonly isShared: boolean,
  ) {}

  /** Leaves alone a delivery that is there already. */
  async add(deliveries: readonly NewDelivery[]): Promise<void> {
    await inSlices(deliveries, (slice) =>
      this.database
        .insertInto('deliveries')
        .values(slice.map((delivery) => ({ ...delivery, ...UNSENT })))
        .onConflict((conflict) => conflict.doNothing())
        .execute(),
    );
  }

  /** Makes an update due, as soon as each destination's interval allows. */
  async noteChanged(incidentIds: readonly string[], now: number): Promise<void> {
    await inSlices(incidentIds, (ids) =>
      this.database
        .updateTable('deliveries')
        .set({ due_at: notBefore(now) })
        .where('incident_id', 'in', ids)
        .where('due_at', 'is', null)
        .where('state', '!=', 'dead')
        .execute(),
    );
  }

  /** Good news does not wait for the interval. */
  async noteResolved(incidentIds: readonly string[], now: number): Promise<void> {
    await inSlices(incidentIds, (ids) =>
      this.database
        .updateTable('deliveries')
        .set({ due_at: now })
        .where('incident_id', 'in', ids)
        .where('state', '=', 'sent')
        .where('digest_at', 'is', null)
        .execute(),
    );
  }

  /** Leases the sink's most overdue delivery, and with a digest all the others that belong in the same message. */
  async claim(sink: string, now: number, leaseMs: number): Promise<Delivery[]> {
    const due = this.database
      .selectFrom('deliveries')
      .selectAll()
      .where('sink', '=', sink)
      .where('due_at', '<=', now)
      .where('leased_until', '<=', now)
      .orderBy('due_at')
      .$if(this.isShared, (query) => query.forUpdate().skipLocked());
    const first = await due.limit(1).executeTakeFirst();
    if (!first) return [];
    const { digest_at: digestAt, recipient } = first;
    const claimed = digestAt
      ? await due
          .where('digest_at', '=', digestAt)
          .where('recipient', recipient === null ? 'is' : '=', recipient)
          .limit(MAX_INCIDENTS_IN_A_DIGEST)
          .execute()
      : [first];
    const lease = { leased_until: now + leaseMs };
    await this.database
      .updateTable('deliveries')
      .set(lease)
      .where(
        'id',
        'in',
        claimed.map(({ id }) => id),
      )
      .execute();
    return claimed.map((delivery) => ({ ...delivery, ...lease }));
  }

  /** When the sink next has something to send that nobody is sending. */
  async nextDue(sink: string, now: number): Promise<number | undefined> {
    const row = await this.database
      .selectFrom('deliveries')
      .select('due_at')
      .where('sink', '=', sink)
      .where('due_at', 'is not', null)
      .where('leased_until', '<=', now)
      .orderBy('due_at')
      .limit(1)
      .executeTakeFirst();
    return row?.due_at ?? undefined;
  }

  /**
   * Whether nobody has claimed or released it since `claim` gave it, although the lease may have run out.
   * It stays so until the transaction ends.
   */
  async isHeld({ id, leased_until }: Delivery): Promise<boolean> {
    const row = await this.database
      .selectFrom('deliveries')
      .select('leased_until')
      .where('id', '=', id)
      .$if(this.isShared, (query) => query.forUpdate())
      .executeTakeFirst();
    return row?.leased_until === leased_until;
  }

  /** Ends the lease, with what came of it. */
  async release(id: string, changes: Partial<Delivery>): Promise<void> {
    const error = changes.last_error && { last_error: plainText(changes.last_error) };
    await this.database
      .updateTable('deliveries')
      .set({ ...changes, ...error, leased_until: 0 })
      .where('id', '=', id)
      .execute();
  }

  /** For a store that only one service uses, at its start: every lease is its dead predecessor's. */
  async releaseAll(): Promise<void> {
    await this.database.updateTable('deliveries').set({ leased_until: 0 }).where('due_at', 'is not', null).execute();
  }

  async wakeSilenced(now: number): Promise<void> {
    await this.#waking(now).execute();
  }

  /** A silence for one workflow stops covering an incident when another workflow joins it. */
  async recheckSilenced(incidentIds: readonly string[], at: number): Promise<void> {
    await inSlices(incidentIds, (ids) => this.#waking(at).where('incident_id', 'in', ids).execute());
  }

  #waking(at: number): UpdateQueryBuilder<Tables, 'deliveries', 'deliveries', UpdateResult> {
    return this.database
      .updateTable('deliveries')
      .set({ due_at: notBefore(at) })
      .where('due_at', '>', at)
      .where('state', '=', 'silenced');
  }

  /** Whether the delivery was still there to be tried again. */
  async revive(id: string, now: number): Promise<boolean> {
    const { numUpdatedRows } = await this.database
      .updateTable('deliveries')
      .set({ state: 'waiting', due_at: now, tries: 0, failing_since: null })
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    return numUpdatedRows > 0;
  }

  ofIncident(incidentId: string): Promise<Delivery[]> {
    return this.database
      .selectFrom('deliveries')
      .selectAll()
      .where('incident_id', '=', incidentId)
      .orderBy('sink')
      .execute();
  }

  /** For each sink, how many messages are due or being retried. */
  async backlog(now: number): Promise<{ sink: string; count: number }[]> {
    const rows = await this.database
      .selectFrom('deliveries')
      .select(({ fn }) => ['sink', fn.countAll().as('count')])
      .where('due_at', 'is not', null)
      .where((where) => where.or([where('due_at', '<=', now), where('state', '=', 'retrying')]))
      .groupBy('sink')
      .execute();
    return rows.map(({ sink, count }) => ({ sink, count: Number(count) }));
  }
}
