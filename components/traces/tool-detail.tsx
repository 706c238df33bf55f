import dynamic from 'next/dynamic';
import { useTranslations } from 'next-intl';
import { memo } from 'react';
import type { ToolOutcome } from '@/lib/log/events';
import type { ToolSpan } from '@/lib/log/span-types';
import { Hint, Section, Verbatim } from './section';
import { isCommand } from './span-name';
import { ValueTree } from './value-tree';

const ToolWidget = dynamic(async () => (await import('@/components/widgets/tool-widget')).ToolWidget);

function Result({ name, outcome }: { name: string; outcome: ToolOutcome }) {
  const t = useTranslations('traces.hint');
  if (outcome.status === 'background') return null;
  if (outcome.status !== 'ok') {
    return (
      <Section name="modelRead" copy={outcome.error}>
        <Verbatim text={outcome.error} className={outcome.status === 'error' ? 'text-destructive' : undefined} />
      </Section>
    );
  }
  const whole = JSON.stringify(outcome.output);
  const read = outcome.summary ?? whole;
  return (
    <>
      <ToolWidget name={name} output={outcome.output} />
      <div className="grid @lg:grid-cols-2 gap-3">
        <Section name="modelRead" copy={read}>
          <Verbatim code text={read} />
        </Section>
        <Section name="wholeResult" copy={whole}>
          <ValueTree value={outcome.output} />
        </Section>
      </div>
      <Hint>
        {outcome.summary === undefined ? t('readAll') : t('readPart', { read: read.length, whole: whole.length })}
      </Hint>
    </>
  );
}

export const ToolDetail = memo(function ToolDetail({ span }: { span: ToolSpan }) {
  const t = useTranslations('traces.hint');
  const { name, input, malformed } = span.call;
  return (
    <>
      {isCommand(span) && <Hint>{t('command')}</Hint>}
      {span.resumed && <Hint>{t('resumed')}</Hint>}
      {span.status === 'pending' && <Hint>{t('pending')}</Hint>}
      <Section name="input" copy={malformed ?? JSON.stringify(input)}>
        <ValueTree value={malformed ?? input} />
      </Section>
      {span.outcome && <Result name={name} outcome={span.outcome} />}
    </>
  );
});
