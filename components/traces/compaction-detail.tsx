import { useTranslations } from 'next-intl';
import { useServerWords } from '@/components/server-words';
import { totalsOf } from '@/lib/log/span-totals';
import type { CompactionSpan } from '@/lib/log/span-types';
import { Metric, Metrics, UsageMetrics } from './metrics';
import { Hint, Section, Verbatim } from './section';
import { useFigures } from './use-figures';

export function CompactionDetail({ span }: { span: CompactionSpan }) {
  const t = useTranslations('traces');
  const { count } = useFigures();
  const inWords = useServerWords();
  const { method, tokensBefore, tokensAfter } = span.compaction;
  const { call, error, text } = span.compaction.method === 'stubs' ? {} : span.compaction;
  return (
    <>
      <Metrics>
        <Metric name="method">{t(`method.${method}`)}</Metric>
        <Metric name="tokensBefore">{count(tokensBefore)}</Metric>
        <Metric name="tokensAfter">{count(tokensAfter)}</Metric>
      </Metrics>
      {call && (
        <Metrics>
          <Metric name="model">{call.model}</Metric>
          <UsageMetrics totals={totalsOf([span])} />
        </Metrics>
      )}
      <Hint>{t(`hint.${method}`)}</Hint>
      {error && (
        <Section name="error" copy={inWords(error)}>
          <Verbatim text={inWords(error)} className="text-destructive" />
        </Section>
      )}
      {text && (
        <Section name="replacement" copy={text}>
          <Verbatim text={text} />
        </Section>
      )}
    </>
  );
}
