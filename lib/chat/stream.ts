import { createUIMessageStream, createUIMessageStreamResponse } from 'ai';
import { report } from '@/lib/errors';
import type { LiveEvent } from '@/lib/log/events';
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
