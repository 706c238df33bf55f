// The load: clients that act as the API's manual says, and take each request to the next web process.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Member } from './cluster';
import { type Heard, listen, nothingHeard, resuming } from './listen';
import { type Kind, messageOf } from './tasks';

const RETRY_MS = 400;

/** What a client does to its run, `afterMs` from its acceptance. */
export type Errand = { name: string; kind: Kind; act?: 'cancel' | 'delete' | 'follow up'; afterMs: number };

export type Sent = Errand & { id: string; sessionId: string; heard: Heard };

export function openClients(webs: Member[], giveUp: AbortSignal) {
  const sent: Sent[] = [];
  /** Answers that no fault excuses. */
  const wrongAnswers: string[] = [];
  const connections = new Set<AbortController>();
  let turn = 0;

  const nextWeb = () => webs[turn++ % webs.length] as Member;

  /** Repeats a request until a process answers it with anything but 503. */
  async function insist(path: string, body: object | undefined, init: RequestInit, fine: number[] = []) {
    while (!giveUp.aborted) {
      try {
        const response = await nextWeb().request(path, body, init);
        const text = await response.text();
        if (response.ok || fine.includes(response.status)) return JSON.parse(text);
        if (response.status !== 503) wrongAnswers.push(`${path}: ${response.status} ${text}`);
        if (response.status < 500) return undefined;
      } catch {
        // The process is down.
      }
      await sleep(RETRY_MS);
    }
  }

  async function follow({ id, heard }: Sent) {
    const decisions: Promise<unknown>[] = [];
    while (!heard.ended && !giveUp.aborted) {
      const connection = new AbortController();
      connections.add(connection);
      const drop = () => connection.abort();
      giveUp.addEventListener('abort', drop);
      try {
        const init = { headers: resuming(heard), signal: connection.signal };
        const response = await nextWeb().request(`/runs/${id}/events`, undefined, init);
        if (response.status === 404) break;
        await listen(response, heard, ({ type, data }) => {
          if (type !== 'approval.requested') return;
          const decision = { decision: 'approve', revision: data.revision, note: 'Yes.' };
          decisions.push(insist(`/approvals/${data.id}`, decision, {}, [404, 409]));
        });
      } catch {
        // The connection broke.
      } finally {
        connections.delete(connection);
        giveUp.removeEventListener('abort', drop);
      }
      if (!heard.ended) await sleep(RETRY_MS);
    }
    await Promise.all(decisions);
  }

  async function actOn({ id, sessionId, name, act, afterMs }: Sent) {
    await sleep(afterMs);
    if (act === 'cancel') await insist(`/runs/${id}/cancel`, {}, {});
    if (act === 'delete') await insist(`/sessions/${sessionId}`, undefined, { method: 'DELETE' }, [404]);
    if (act === 'follow up') await send({ name: `${name}-next`, kind: 'write', afterMs: 0 }, sessionId);
  }

  /** Resolves once the run has ended or is gone. */
  async function send(errand: Errand, sessionId?: string): Promise<void> {
    const body = { message: messageOf(errand.name, errand.kind), mode: 'quick', sessionId };
    const accepted = await insist('/runs', body, { headers: { 'idempotency-key': errand.name } });
    if (!accepted) return;
    const run: Sent = { ...errand, ...accepted, heard: nothingHeard() };
    sent.push(run);
    await Promise.all([follow(run), actOn(run)]);
  }

  return {
    send,
    sent,
    wrongAnswers,
    /** Hangs up every stream. Gives their number. */
    dropStreams() {
      for (const connection of connections) connection.abort();
      return connections.size;
    },
  };
}

export type Clients = ReturnType<typeof openClients>;
