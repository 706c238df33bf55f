import { useTranslations } from 'next-intl';
import { useServerWords } from '@/components/server-words';
import { Button } from '@/components/ui/button';
import { Markdown } from '@/components/ui/markdown';
import { callsOf } from '@/lib/log/events';
import type { ModelSpan } from '@/lib/log/span-types';
import { ContextLayers } from './context-layers';
import { NewMessages } from './request';
import { Hint, Section, Verbatim } from './section';
import { ValueTree } from './value-tree';

export function ModelDetail({ runId, span, onSelect }: { runId: string; span: ModelSpan; onSelect(id: string): void }) {
  const t = useTranslations('traces.hint');
  const { status, text, reasoning, error, reply } = span;
  const cause = useServerWords()(error);
  const calls = callsOf(reply?.content ?? []);
  return (
    <>
      {status !== 'ok' && status !== 'running' && <Hint>{t(`attempt.${status}`)}</Hint>}
      {error && status === 'error' && (
        <Section name="error" copy={cause}>
          <Verbatim text={cause} className="text-destructive" />
          <Verbatim code text={error.code} className="text-muted-foreground" />
        </Section>
      )}
      <Section name="newInput">
        <NewMessages runId={runId} n={span.request} />
      </Section>
      {reasoning && (
        <Section name="reasoning" copy={reasoning}>
          <Verbatim
            text={reasoning}
            first={status === 'running' ? 100_000 : undefined}
            className="text-muted-foreground"
          />
        </Section>
      )}
      {(text || status === 'running') && (
        <Section name="output" copy={text}>
          {text ? <Markdown streaming={status === 'running'}>{text}</Markdown> : <Hint>{t('noWordsYet')}</Hint>}
        </Section>
      )}
      {calls.length > 0 && (
        <Section name="calls">
          {calls.map(({ id, name, input, malformed }) => (
            <div key={id} className="space-y-1">
              <Button variant="outline" size="sm" className="max-w-full font-mono" onClick={() => onSelect(id)}>
                <span className="truncate">{name}</span>
              </Button>
              <ValueTree value={malformed ?? input} />
            </div>
          ))}
        </Section>
      )}
      {span.context && (
        <Section name="context">
          <ContextLayers use={span.context} />
        </Section>
      )}
    </>
  );
}
