import type { Database } from '@/db/database';
import { readRunEvents } from '@/lib/log/read';
import { findSession } from '@/lib/sessions/sessions';
import type { Answer } from './answer';
import { runsOf } from './outline';
import { collectAnswer } from './stream';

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
