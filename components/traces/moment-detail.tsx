import Link from 'next/link';
import { useTranslations } from 'next-intl';
import { PlanLines } from '@/components/chat/plan-lines';
import { Button } from '@/components/ui/button';
import type { MarkSpan, WaitSpan } from '@/lib/log/span-types';
import { Hint, Section, Verbatim } from './section';
import { useFigures } from './use-figures';

export function WaitDetail({ span: { reason, plannedMs, approval, decision } }: { span: WaitSpan }) {
  const t = useTranslations('traces');
  const { duration } = useFigures();
  return (
    <>
      {approval && <p>{t(`asks.${approval.reason}`)}</p>}
      <Hint>{t(`hint.${reason}`, { planned: duration(plannedMs ?? null) })}</Hint>
      {approval?.plan && (
        <Section name="plan">
          <PlanLines plan={approval.plan} />
        </Section>
      )}
      {decision?.note && (
        <Section name="note" copy={decision.note}>
          <Verbatim text={decision.note} />
        </Section>
      )}
    </>
  );
}

export function MarkDetail({ span: { reason, text, from } }: { span: MarkSpan }) {
  const t = useTranslations('traces');
  return (
    <>
      <Hint>{t(`hint.${reason}`)}</Hint>
      {text && <Verbatim text={text} />}
      {from && (
        <Button asChild variant="outline" size="sm">
          <Link href={`/traces/${from}`} prefetch={false}>
            {t('run.steeredBy')}
          </Link>
        </Button>
      )}
    </>
  );
}
