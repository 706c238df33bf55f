// What was drawn from a chat and is still in use when the chat is deleted.
import type { Database } from '@/db/database';

/** The runs that go with the thread `$1`: its own, their children's, and those that quote them. */
const RUNS = `array(
  with own as (select id from sessions where thread_id = $1)
  select id from runs where session_id = any(array(
    select id from own
    union all select id from sessions where root_id = any(array(select id from own))
    union all select session_id from quotes where source_id = any(array(select id from own)))))`;

/** Of the forecasts that were first worded there and need that wording: those still open, and those with no rule. */
const QUESTIONS = `
  select forecast_id, words.question from forecast_words words join forecasts on forecasts.id = forecast_id
  where words.run_id = any(${RUNS}) and (status = 'open' or task = 'judgement') and update_id = (
    select min(update_id) from forecast_words where forecast_id = words.forecast_id and question is not null)`;

const IS_WAITING = `status = 'pending' and drafted_in = any(${RUNS})`;

export type Dependents = { forecasts: number; proposals: number };

export async function countDependents(db: Database, threadId: string): Promise<Dependents> {
  const { rows } = await db.raw<Dependents>(
    `select (select count(*)::int from (${QUESTIONS}) questions) as forecasts,
            (select count(*)::int from proposals where ${IS_WAITING}) as proposals`,
    [threadId],
  );
  return rows[0] as Dependents;
}

/** Gives each forecast its question and frees each proposal from its round's run. The reasoning behind both still goes. */
export async function detachDependents(db: Database, threadId: string): Promise<void> {
  await db.raw(
    `with worded as (update forecasts set question = kept.question from (${QUESTIONS}) kept where id = kept.forecast_id)
     update proposals set drafted_in = null where ${IS_WAITING}`,
    [threadId],
  );
}
