import type { Database } from '@/db/database';
import { resultText } from '@/lib/agent/context/messages';
import { callsOf, type LogEvent, textOf } from '@/lib/log/events';
import { readRunEvents } from '@/lib/log/read';
import { cut } from '@/lib/text';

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
