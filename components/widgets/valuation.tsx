import { useTranslations } from 'next-intl';
import { cn } from '@/components/ui/cn';
import type { Dcf } from '@/lib/finance/tools/dcf';
import { both, FigureGrid, FigureTable, useFigureFormat } from './figures';
import { directionOf, useUnit } from './price-card';
import { WidgetCard } from './widget-card';

function Sensitivity({ sensitivity: { terminalGrowths, rows }, price: market }: Dcf) {
  const t = useTranslations('widgets.valuation');
  const { price, rate } = useFigureFormat();
  const cell = (value: number | null, isCentre: boolean) =>
    value === null ? undefined : (
      <span
        className={cn(
          market && directionOf(value - market),
          isCentre && '-mr-1 rounded bg-accent px-1 py-0.5 font-semibold',
        )}
      >
        {price(value)}
      </span>
    );
  return (
    <FigureTable
      head={[t('sensitivity'), ...terminalGrowths.map(rate)]}
      rows={rows.map(({ discountRate, perShare }, row) => [
        rate(discountRate),
        ...perShare.map((value, column) => cell(value, row === 2 && column === 2)),
      ])}
    />
  );
}

export function ValuationWidget({ output }: { output: Dcf }) {
  const t = useTranslations('widgets.valuation');
  const { day, price, amount, percent, change, rate } = useFigureFormat();
  const unit = useUnit(output.perShareCurrency);
  const { symbol, name, currency = '', assumptions, priceDate, yearEnded, scenarios } = output;
  const money = (value: number) => `${amount(value)} ${currency}`;
  return (
    <WidgetCard
      title={symbol ?? t('title')}
      details={[name, yearEnded && t('yearEnded', { date: day(yearEnded) })]}
      label={t('title')}
      origins={[output, { source: output.priceSource }]}
      footnote={t(output.price ? 'footnoteWithPrice' : 'footnote')}
    >
      <FigureGrid
        figures={[
          [t('perShare'), `${price(output.perShare)} ${unit}`],
          [t('price'), both(price(output.price), ' ', unit), priceDate && day(priceDate)],
          [t('upside'), change(output.upside)],
          [t('impliedGrowth'), percent(output.impliedGrowth)],
          [
            t('growth'),
            rate(assumptions.growth),
            t('years', { years: assumptions.years, fade: assumptions.fadeYears }),
          ],
          [t('cashFlow'), money(assumptions.cashFlow)],
          [t('netDebt'), money(assumptions.netDebt)],
          [t('terminalShare'), percent(output.terminalShare)],
        ]}
      />
      <Sensitivity {...output} />
      <FigureTable
        head={[t('scenario'), t('growth'), t('discountRate'), t('probability'), t('perShare'), t('upside')]}
        rows={[
          ...scenarios.map((each) => [
            each.name,
            rate(each.growth ?? assumptions.growth),
            rate(each.discountRate ?? assumptions.discountRate),
            percent(each.probability),
            price(each.perShare),
            change(each.upside),
          ]),
          ...(output.weightedPerShare === undefined
            ? []
            : [[t('weighted'), '', '', '', price(output.weightedPerShare), '']]),
        ]}
      />
    </WidgetCard>
  );
}
