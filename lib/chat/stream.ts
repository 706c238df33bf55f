import { createUIMessageStream, createUIMessageStreamResponse } from 'ai';
import type { Database } from '@/db/database';
import { report } from '@/lib/base/errors';
import type { LiveEvent } from '@/lib/log/events';
import { readRunEvents } from '@/lib/log/read';
import { runsOf } from '@/lib/sessions/outline';
import { findSession } from '@/lib/sessions/sessions';
import { type Answer, projectAnswer } from './answer';

type Events = Iterable<LiveEvent> | AsyncIterable<LiveEvent>;

function chunksOf(runId: string, events: Events, onEnd?: (end: { responseMessage: Answer }) => void) {
  return createUIMessageStream<Answer>({
    async execute({ writer }) {
      const project = projectAnswer();
      writer.write({ type: 'start', messageId: runId });
      for await (const event of events) {
        for (const chunk of project(event)) writer.write(chunk);
      }
    },
    onEnd,
    onError(error) {
      report('reading an answer', error);
      return 'The answer could not be read.';
    },
  });
}

/** The response that `useChat` reads. */
export const streamAnswer = (runId: string, events: Events): Response =>
  createUIMessageStreamResponse({
    stream: chunksOf(runId, events),
    keepAliveMs: 15_000,
    // Compression would hold the text back.
    headers: { 'cache-control': 'no-store, no-transform' },
  });

/** The message that `useChat` would hold after that response. */
export function collectAnswer(runId: string, events: Events): Promise<Answer> {
  return new Promise((resolve, reject) => {
    chunksOf(runId, events, (end) => resolve(end.responseMessage))
      .pipeTo(new WritableStream())
      .catch(reject);
  });
}

const TURNS_IN_A_PAGE = 10;

/** `from` is the place, counted from 0, of the first turn that the page covers. */
export type AnswerPage = { from: number; answers: Answer[] };

/** The answers of the last turns before the place `before`. A turn that has not ended has none here. */
export async function readAnswers(
  db: Database,
  ownerId: string,
  sessionId: string,
  before?: number,
): Promise<AnswerPage> {
  await findSession(db, ownerId, sessionId);
  const earlier = (await runsOf(db, sessionId)).slice(0, before);
  // A message that steered another run shows inside that one's answer, and one that is queued may yet.
  const answered = earlier.filter(({ status, stopReason }) => status !== 'queued' && stopReason !== 'steered');
  const page = answered.slice(-TURNS_IN_A_PAGE);
  const from = page.length < answered.length ? earlier.findIndex((run) => page.includes(run)) : 0;
  const answers: Answer[] = [];
  for (const run of page) {
    if (run.lastSeq) answers.push(await collectAnswer(run.id, await readRunEvents(db, run, 0, run.lastSeq)));
  }
  return { from, answers };
}
