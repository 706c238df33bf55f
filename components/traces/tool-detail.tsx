import dynamic from 'next/dynamic';
import { useTranslations } from 'next-intl';
import { memo } from 'react';
import { RUN_SPAN, type ToolSpan } from '@/lib/log/span-types';
import { Hint, Section, Verbatim } from './section';
import { isCommand } from './span-name';
import { ValueTree } from './value-tree';

// Without `loading` the whole trace would wait for this code, and take no key meanwhile.
const ToolWidget = dynamic(async () => (await import('@/components/widgets/tool-widget')).ToolWidget, {
  loading: () => null,
});

function Result({ span: { call, outcome, inner } }: { span: ToolSpan }) {
  const t = useTranslations('traces.hint');
  if (!outcome) return null;
  if (outcome.status !== 'ok') {
    return (
      <Section name={inner ? 'error' : 'modelRead'} copy={outcome.error}>
        <Verbatim text={outcome.error} className={outcome.status === 'error' ? 'text-destructive' : undefined} />
      </Section>
    );
  }
  const whole = JSON.stringify(outcome.output);
  const read = outcome.summary ?? whole;
  const wholeResult = (
    <Section name="wholeResult" copy={whole}>
      <ValueTree value={outcome.output} />
    </Section>
  );
  if (inner) return wholeResult;
  return (
    <>
      <ToolWidget name={call.name} output={outcome.output} />
      <div className="grid @lg:grid-cols-2 gap-3">
        <Section name="modelRead" copy={read}>
          <Verbatim code text={read} />
        </Section>
        {wholeResult}
      </div>
      <Hint>
        {outcome.summary === undefined ? t('readAll') : t('readPart', { read: read.length, whole: whole.length })}
      </Hint>
    </>
  );
}

export const ToolDetail = memo(function ToolDetail({ span }: { span: ToolSpan }) {
  const t = useTranslations('traces.hint');
  const { input, malformed } = span.call;
  return (
    <>
      {span.parentId === RUN_SPAN && <Hint>{t(isCommand(span) ? 'command' : 'routed')}</Hint>}
      {span.inner && <Hint>{t('inner')}</Hint>}
      {span.status === 'interrupted' && !span.outcome && <Hint>{t('noEnd')}</Hint>}
      {span.background && <Hint>{t('background')}</Hint>}
      {span.status === 'waiting' && <Hint>{t('waiting')}</Hint>}
      {span.resumed && <Hint>{t('resumed')}</Hint>}
      {span.status === 'pending' && <Hint>{t('pending')}</Hint>}
      <Section name="input" copy={malformed ?? JSON.stringify(input)}>
        <ValueTree value={malformed ?? input} />
      </Section>
      <Result span={span} />
    </>
  );
});
