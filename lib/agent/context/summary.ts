import { setTimeout as sleep } from 'node:timers/promises';
import { outageIn } from '@/db/outage';
import { problemOf } from '@/lib/base/errors';
import { cut } from '@/lib/base/text';
import { type Compaction, type Identifiers, textOf } from '@/lib/log/events';
import { ModelError } from '../models/model';
import { RunFailure, type Scope } from '../scope';
import { briefing } from '../workflows/progress';
import type { Entry } from './history';
import { identifiersIn, within } from './identifiers';
import { userMessage, wordsOf } from './messages';
import { bytesFor, tokensIn } from './size';

type Summary = Omit<Extract<Compaction, { text: string }>, 'before' | 'tokensBefore' | 'tokensAfter'>;

const RETRY_MS = 1000;

/** A long message is mostly a paste, and what is asked about it comes before it or after it. */
function bothEnds(text: string, length: number): string {
  const half = Math.floor(length / 2);
  return text.length <= length ? text : `${cut(text, half)} […] ${text.slice(cut(text, text.length - half).length)}`;
}

const authorOf = ({ message, isResult }: Entry) => (isResult ? 'tool' : message.role);

/** Cuts the longest messages first, until all of them fit in `bytes`. */
function transcriptOf(entries: Entry[], bytes: number): string {
  const texts = entries.map((entry) => `<${authorOf(entry)}>\n${wordsOf(entry.message)}`);
  let longest = bytes;
  const joined = () => texts.map((text) => bothEnds(text, longest)).join('\n\n');
  while (longest > 1 && Buffer.byteLength(joined()) > bytes) longest = Math.floor(longest * 0.7);
  return joined();
}

async function askSummarizer(scope: Scope, dropped: Entry[], window: number) {
  const { agent, role, session, run, signal } = scope;
  const model = await agent.models.resolve({
    role: 'summarizer',
    otherwise: session.configuration?.model ?? run.request.model,
  });
  const transcript = transcriptOf(dropped, bytesFor(session, Math.min(window, agent.windowOf(model)) * 0.6));
  const request = { system: agent.summarizerInstructions, messages: [userMessage(transcript)], tools: [] };
  const tokens = tokensIn(session, Buffer.byteLength(transcript));
  const release = await role.hooks.beforeModel?.(scope, model, 2 * tokens);
  const startedAt = Date.now();
  const attempt = () => model.call(request, { signal, ownerId: scope.log.ownerId, onDelta() {} });
  const reply = await attempt()
    .catch(async (error) => {
      if (!(error instanceof ModelError) || error.tier === 'fatal') throw error;
      await sleep(RETRY_MS, undefined, { signal });
      return attempt();
    })
    .catch((error) => {
      release?.();
      throw error;
    });
  release?.(reply);
  const { content, usage, cost } = reply;
  return { summary: textOf(content).trim(), call: { model: model.id, usage, cost, tookMs: Date.now() - startedAt } };
}

function carriedIdentifiers({ session }: Scope, dropped: Entry[], length: number): Identifiers {
  const newestFirst = dropped.filter(({ seq }) => seq > 0).reverse();
  const found = (fromUser: boolean) =>
    newestFirst.flatMap((entry) =>
      (authorOf(entry) === 'user') === fromUser
        ? identifiersIn(wordsOf(entry.message).slice(entry.facts?.length), fromUser)
        : [],
    );
  const { user: earlierUser = [], other: earlierOther = [] } = session.lastSummary?.identifiers ?? {};
  const user = within([...new Set([...found(true), ...earlierUser])], length);
  const others = [...new Set([...found(false), ...earlierOther])].filter((identifier) => !user.includes(identifier));
  return { user, other: within(others, length - user.join(' ').length) };
}

/** What takes the place of `dropped`. Identifiers, tasks, the workflow's step and the request are carried by code. */
export async function summarize(scope: Scope, dropped: Entry[], window: number): Promise<Summary> {
  const { session, run, signal } = scope;
  // A character takes up to three bytes, and these cuts must hold in any script.
  const share = (fraction: number) => Math.floor(bytesFor(session, window * fraction) / 2);
  const written = await askSummarizer(scope, dropped, window).catch((error: unknown) => {
    signal.throwIfAborted();
    if (outageIn(error) || error instanceof RunFailure) throw error;
    return { error: { code: error instanceof ModelError ? error.code : 'internal', ...problemOf(error) } };
  });
  const fresh = 'summary' in written && written.summary;
  const summary = cut(fresh || session.lastSummary?.summary || '', share(0.12));
  const identifiers = carriedIdentifiers(scope, dropped, share(0.08));
  const requests = run.asked.filter(({ seq }) => seq <= (dropped.at(-1)?.seq ?? 0)).map(({ text }) => text);
  const parts = {
    '[The earlier part of this conversation was removed to save room. What follows is a record of it, not a new request.]':
      ' ',
    'Summary:': summary,
    'Identifiers that it held:': [...identifiers.user, ...identifiers.other].join(' '),
    'Your task list:': session.tasks.map(({ text, status }) => `- [${status}] ${text}`).join('\n'),
    'Your workflow, which its action "status" gives in full:':
      session.workflow?.status === 'active' ? bothEnds(briefing(session.workflow), share(0.08)) : '',
    'The request that you are working on:': requests
      .map((text) => bothEnds(text, share(0.1) / requests.length))
      .join('\n\n'),
  };
  const text = Object.entries(parts)
    .flatMap(([heading, body]) => (body ? `${heading}\n${body}`.trim() : []))
    .join('\n\n');
  return { ...written, method: fresh ? 'summary' : 'window', text, summary, identifiers };
}
