import type { LanguageModelV4Message } from '@ai-sdk/provider';
import { useQuery } from '@tanstack/react-query';
import { useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import { api } from '@/components/api';
import { Badge } from '@/components/ui/badge';
import { cn } from '@/components/ui/cn';
import { CopyButton } from '@/components/ui/copy-button';
import { Diff } from '@/components/ui/diff';
import { QueryStatus } from '@/components/ui/query-status';
import type { rebuildRequest } from '@/lib/agent/context/requests';
import { Hint, Section, TextSection, usePortion, Verbatim } from './section';
import { settle } from './settle';
import { Disclosure, ValueTree } from './value-tree';

type Request = Awaited<ReturnType<typeof rebuildRequest>>;
type Part = Exclude<LanguageModelV4Message['content'], string>[number];
type Place = { runId: string; n: number };

function WithRequest({ runId, n, children }: Place & { children(request: Request): ReactNode }) {
  const query = useQuery({
    queryKey: ['traces', 'request', runId, n],
    queryFn: ({ signal }) => settle().then(() => api<Request>(`/api/v1/runs/${runId}/requests/${n}`, { signal })),
    staleTime: Infinity,
    // Each request holds all the ones before it, so a long run's would fill the memory.
    gcTime: 15_000,
  });
  return query.data ? children(query.data) : <QueryStatus query={query} skeleton="h-12" />;
}

function MessagePart({ part }: { part: Part }) {
  if (part.type === 'text') return <Verbatim text={part.text} />;
  if (part.type === 'reasoning') return <Verbatim text={part.text} className="border-l-2 pl-3 text-muted-foreground" />;
  if (part.type !== 'tool-call' && part.type !== 'tool-result') return <ValueTree value={part} />;
  const result = (output: object) => ('value' in output ? output.value : output);
  const failed = part.type === 'tool-result' && part.output.type.startsWith('error');
  return (
    <div className={cn('space-y-1 rounded-md bg-muted p-2', failed && 'text-destructive')}>
      <p className="wrap-anywhere font-mono text-xs">
        <span className="font-semibold">{part.toolName}</span>{' '}
        <span className="text-muted-foreground">{part.toolCallId}</span>
      </p>
      <ValueTree value={part.type === 'tool-call' ? part.input : result(part.output)} />
    </div>
  );
}

/** `from` is the place of the first message to show. Places are keys, since a request never changes. */
function Messages({ messages, from }: { messages: LanguageModelV4Message[]; from: number }) {
  const t = useTranslations('traces.role');
  return [...messages.entries()].slice(from).map(([place, { role, content }]) => (
    <div key={place} className="space-y-1.5 not-first:border-t not-first:pt-2">
      <Badge variant={role === 'assistant' ? 'primary' : 'default'}>{t(role)}</Badge>
      {typeof content === 'string' ? (
        <Verbatim text={content} />
      ) : (
        [...content.entries()].map(([index, part]) => <MessagePart key={index} part={part} />)
      )}
    </div>
  ));
}

/** What a request holds after the model's own last turn. */
export function NewMessages(place: Place) {
  return (
    <WithRequest {...place}>
      {({ messages }) => (
        <Messages messages={messages} from={messages.findLastIndex(({ role }) => role === 'assistant') + 1} />
      )}
    </WithRequest>
  );
}

function Contents({ request }: { request: Request }) {
  const t = useTranslations('traces.request');
  const { model, system, messages, tools, toolChoice } = request;
  const { shown, more } = usePortion(messages.length, 20, 'messages');
  const json = JSON.stringify(request, null, 2);
  return (
    <>
      <div className="flex items-center justify-between gap-2">
        <Hint>{t('summary', { model, messages: messages.length, tools: tools.length })}</Hint>
        <CopyButton text={json} label={t('copy')} />
      </div>
      <TextSection name="system" text={system} first={600} />
      <Section name="messages">
        {more}
        <Messages messages={messages} from={Math.max(messages.length - shown, 0)} />
      </Section>
      <Section name="tools">
        {toolChoice === 'none' && <Hint>{t('toolsOff')}</Hint>}
        {tools.map(({ name, description, inputSchema }) => (
          <Disclosure key={name} summary={<span className="font-mono text-xs">{name}</span>}>
            <Verbatim text={description ?? ''} />
            <ValueTree value={inputSchema} />
          </Disclosure>
        ))}
      </Section>
      <Disclosure summary={t('json')}>
        <Verbatim code text={json} />
      </Disclosure>
    </>
  );
}

export function WholeRequest(place: Place) {
  return <WithRequest {...place}>{(request) => <Contents request={request} />}</WithRequest>;
}

const toolLines = ({ tools, toolChoice }: Request) =>
  [...tools.map(({ name, description }) => `${name}: ${description}`), `tool_choice: ${toolChoice ?? 'auto'}`].join(
    '\n',
  );

function Changes({ before, after }: { before: Request; after: Request }) {
  const t = useTranslations('traces.changes');
  const changed = before.messages.findIndex(
    (message, place) => JSON.stringify(message) !== JSON.stringify(after.messages[place]),
  );
  const kept = changed < 0 ? before.messages.length : changed;
  const parts = [
    ['model', before.model, after.model],
    ['system', before.system, after.system],
    ['tools', toolLines(before), toolLines(after)],
  ] as const;
  const differing = parts.filter(([, was, is]) => was !== is);
  return (
    <>
      <Hint>
        {changed < 0 && !differing.length
          ? t('extends', { kept })
          : t('breaks', { kept, rewritten: before.messages.length - kept })}
      </Hint>
      {differing.map(([name, was, is]) => (
        <Section key={name} name={name}>
          <Diff before={was} after={is} />
        </Section>
      ))}
      {after.messages.length > kept && (
        <Section name="messages">
          <Messages messages={after.messages} from={kept} />
        </Section>
      )}
    </>
  );
}

/** How a request differs from the run's one before. */
export function RequestChanges({ runId, n }: Place) {
  return (
    <WithRequest runId={runId} n={n - 1}>
      {(before) => (
        <WithRequest runId={runId} n={n}>
          {(after) => <Changes before={before} after={after} />}
        </WithRequest>
      )}
    </WithRequest>
  );
}
