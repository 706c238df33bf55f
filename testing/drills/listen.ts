import { EventSourceParserStream } from 'eventsource-parser/stream';
import { type LiveEvent, textOf } from '@/lib/log/events';

/** What one listener has had of a run, over all its connections. */
export const nothingHeard = () => ({ seqs: [] as number[], draft: '', garbled: false, ended: false });

export type Heard = ReturnType<typeof nothingHeard>;

export const resuming = ({ seqs }: Heard) => ({ accept: 'text/event-stream', 'last-event-id': `${seqs.at(-1) ?? 0}` });

/** Reads one connection to its end, putting the text together as the chat does. */
export async function listen(response: Response, heard: Heard, onEvent?: (event: LiveEvent) => void): Promise<void> {
  const messages = response.body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  for await (const { data } of messages ?? []) {
    const event: LiveEvent = JSON.parse(data);
    if ('seq' in event) heard.seqs.push(event.seq);
    if (event.type === 'model.requested') heard.draft = '';
    if (event.type === 'text.delta') heard.draft = heard.draft.slice(0, event.data.offset) + event.data.text;
    if (event.type === 'model.responded') heard.garbled ||= heard.draft !== textOf(event.data.content);
    heard.ended ||= event.type === 'run.finished';
    onEvent?.(event);
  }
}
