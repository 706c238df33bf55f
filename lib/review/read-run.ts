import { z } from 'zod';
import type { Database } from '@/db/database';
import { resultText } from '@/lib/agent/context/messages';
import { defineRunTool } from '@/lib/agent/tools/tool';
import { wrongCall } from '@/lib/errors';
import { callsOf, type LogEvent, textOf } from '@/lib/log/events';
import { readRunEvents } from '@/lib/log/read';
import { findRun } from '@/lib/log/runs';
import { noteQuotes } from '@/lib/sessions/quotes';
import type { Settings } from '@/lib/settings';
import { cut } from '@/lib/text';
import { readableBy } from './who-reads';

const RESULT_LENGTH = 600;

function linesOf(event: LogEvent): string[] {
  switch (event.type) {
    case 'run.queued':
      return [`User: ${event.data.message}`];
    case 'run.steered':
      return [`User: ${event.data.text}`];
    case 'model.responded': {
      const text = textOf(event.data.content).trim();
      const calls = callsOf(event.data.content).map(({ name, input }) => `Call: ${name} ${JSON.stringify(input)}`);
      return text ? [`Agent: ${text}`, ...calls] : calls;
    }
    case 'tool.finished':
    case 'tool.reported':
      return [`Result of ${event.data.name} (${event.data.status}): ${cut(resultText(event.data), RESULT_LENGTH)}`];
    case 'child.started':
      return [`Started the ${event.data.role} run ${event.data.id}: ${event.data.title}`];
    case 'run.finished':
      return [`Ended: ${event.data.stopReason}${'error' in event.data ? `, ${event.data.error.message}` : ''}`];
    default:
      return [];
  }
}

/** Whole words and calls, and the start of each result. */
export async function transcriptOf(db: Database, run: Parameters<typeof readRunEvents>[1]): Promise<string> {
  return (await readRunEvents(db, run)).flatMap(linesOf).join('\n');
}

export const readRun = (db: Database, settings: Settings) =>
  defineRunTool({
    name: 'read_run',
    description: "Reads one of the user's runs: their words, each call, the start of each result, and the answer.",
    effect: 'read',
    input: z.object({ id: z.uuid() }),
    async run({ id }, { ownerId, run }) {
      const read = await findRun(db, ownerId, id);
      const turn = await findRun(db, ownerId, read.rootId);
      if (read.origin !== 'person' || !turn.model)
        throw wrongCall('not_found', "Only a person's own runs are reviewed, and only those that asked a model.");
      if (!readableBy(settings, run.reader)(turn))
        throw wrongCall('forbidden', 'That chat was held with another provider, and only that one reviews it.');
      await noteQuotes(db, run.sessionId, [id]);
      return transcriptOf(db, read);
    },
    summarize: (transcript) => transcript,
  });
