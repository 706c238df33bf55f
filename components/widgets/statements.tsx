import { useTranslations } from 'next-intl';
import type { Fundamentals } from '@/lib/finance/tools/fundamentals';
import { FigureTable, useFigureFormat } from './figures';
import { WidgetCard } from './widget-card';

export function StatementsWidget({ output }: { output: Fundamentals }) {
  const t = useTranslations('widgets');
  const { day, amount, decimal, percent, change } = useFigureFormat();
  const { symbol, name, currency, period, periods } = output;
  const formats = [
    ['revenue', amount],
    ['revenueGrowth', change],
    ['grossMargin', percent],
    ['operatingIncome', amount],
    ['operatingMargin', percent],
    ['netIncome', amount],
    ['eps', decimal],
    ['freeCashFlow', amount],
    ['cash', amount],
    ['debt', amount],
    ['equity', amount],
  ] as const;
  const title = t(`statements.${period}`);
  const heads = periods.map(
    ({ end, derived }) => `${day(end, { year: 'numeric', month: 'short' })}${derived ? '*' : ''}`,
  );
  return (
    <WidgetCard
      title={symbol}
      details={[name, title]}
      label={title}
      origins={[output]}
      footnote={periods.some(({ derived }) => derived) ? t('statements.derived') : undefined}
    >
      <FigureTable
        head={[currency, ...heads]}
        rows={formats.map(([line, format]) => [t(`lines.${line}`), ...periods.map((each) => format(each[line]))])}
      />
    </WidgetCard>
  );
}
