// Approvals, plans and questions: how they are put to a sender, and how the reply decides them.
import { and, asc, eq, gt } from 'drizzle-orm';
import type { Database } from '@/db/database';
import type { Pairing } from '@/db/schema/chat-apps';
import { approvals } from '@/db/schema/guardrails';
import { outbox } from '@/db/schema/outbox';
import { revealed } from '@/lib/base/text';
import type { Approval } from '@/lib/log/events';
import type { Plan } from '@/lib/log/tree-events';
import type { Backend } from '@/lib/queue/queue';
import { decideApproval, decisionOn } from '@/lib/sessions/approvals';
import { isFor } from './pairings';
import { type Words, wordsFor } from './words';

type Asked = Partial<Plan> & { question?: string; options?: string[] };

/** A decision names its request, so that a late or doubled one cannot approve the next. */
const tagOf = ({ id }: Approval) => id.slice(0, 6);

const numbered = (lines: string[] = []) => lines.map((line, at) => `${at + 1}. ${line}`).join('\n');

export function requestText(approval: Approval, words: Words): string {
  const { question, options, steps, acceptance } = approval.input as Asked;
  const tag = tagOf(approval);
  const paragraphs = {
    question: () => [question, numbered(options), options?.length ? words.choose : words.answer],
    plan: () => [
      `${words.plan}\n${numbered(steps)}`,
      `${words.checks}\n${numbered(acceptance)}`,
      `${words.decide(tag)}\n${words.revise(tag)}`,
    ],
    tool: () => [words.tool(approval.tool), JSON.stringify(approval.input, null, 2), words.decide(tag)],
  };
  return revealed(paragraphs[approval.kind]().filter(Boolean).join('\n\n'));
}

/** Puts in line whatever a run that came from a chat app, or a child of it, now waits for. */
export const queueRequests = (db: Database) =>
  db.raw(
    `insert into outbox (owner_id, destination, key, thread_id, approval_id)
     select owed.owner_id, owed.destination, 'approval ' || approvals.id, owed.thread_id, approvals.id
     from outbox owed
     join runs root on root.id = owed.run_id
     join approvals on approvals.session_id = root.session_id and approvals.status = 'pending'
     join runs asker on asker.id = approvals.run_id and asker.root_id = root.id
     where owed.status = 'pending' and not exists (select from outbox where approval_id = approvals.id)
     order by approvals.created_at
     on conflict do nothing`,
  );

/** The open requests that this sender has been sent, oldest first. */
async function shownTo(db: Database, pairing: Pairing): Promise<Approval[]> {
  const rows = await db
    .select({ approval: approvals })
    .from(outbox)
    .innerJoin(approvals, eq(approvals.id, outbox.approvalId))
    .where(and(isFor(pairing), gt(outbox.attempts, 0), eq(approvals.status, 'pending')))
    .orderBy(asc(outbox.id));
  return rows.map((row) => row.approval);
}

/** `rest` is the request's tag, and then any note. Gives what to say. */
export async function decide(backend: Backend, pairing: Pairing, decision: keyof Words['decided'], rest: string) {
  const words = wordsFor(pairing);
  const approval = (await shownTo(backend.db, pairing)).find((shown) => rest.toLowerCase().startsWith(tagOf(shown)));
  if (!approval) return words.notWaiting;
  const note = rest.slice(tagOf(approval).length).trim();
  await decideApproval(backend, pairing.ownerId, approval.id, { decision, revision: approval.revision, note });
  return words.decided[decision];
}

/** Takes plain words as the answer to what this conversation waits for, and gives what to say. Undefined if they are none. */
export async function answerRequest(
  backend: Backend,
  pairing: Pairing,
  text: string,
): Promise<{ text?: string } | undefined> {
  const shown = (await shownTo(backend.db, pairing)).filter(({ sessionId }) => sessionId === pairing.sessionId);
  const asked = shown.find(({ kind }) => kind === 'question');
  if (!asked) {
    const [only, another] = shown;
    const decision = only && !another && decisionOn(only, text);
    return decision ? { text: await decide(backend, pairing, decision, `${tagOf(only)} ${text}`) } : undefined;
  }
  const { options = [] } = asked.input as Asked;
  // Among options such as 3, 5 and 10, "3" is not the third.
  const isPlace = /^\d$/.test(text) && !options.includes(text);
  const note = (isPlace && options[Number(text) - 1]) || text;
  await decideApproval(backend, pairing.ownerId, asked.id, { decision: 'approve', revision: asked.revision, note });
  return {};
}
