import { useFormatter } from 'next-intl';
import { useMemo } from 'react';
import { Area, AreaChart, CartesianGrid, Tooltip, XAxis, YAxis } from 'recharts';
import { periodEnds } from '@/lib/finance/analytics/period-ends';
import type { PriceHistory } from '@/lib/finance/tools/price-history';
import { useMarketFormat } from './market-format';

const DAY = 86_400_000;
const AXIS = { axisLine: false, tickLine: false, tick: { fill: 'var(--color-muted-foreground)', fontSize: 11 } };

function partsFor(days: number) {
  if (days > 4 * 365) return { year: 'numeric' } as const;
  return days > 100 ? ({ year: 'numeric', month: 'short' } as const) : ({ month: 'short', day: 'numeric' } as const);
}

function plot({ dates, closes }: PriceHistory['series']) {
  const points = dates.map((date, index) => ({ time: Date.parse(date), close: closes[index] }));
  // A tick stands at the start of its month or year, which is the day after the one before it ends.
  const ticks = periodEnds(dates, 12).flatMap((end) => points[dates.indexOf(end) + 1]?.time ?? []);
  const days = ((points.at(-1)?.time ?? 0) - (points[0]?.time ?? 0)) / DAY;
  return { points, ticks, parts: partsFor(days) };
}

/** Draws in the colour of the text around it. */
export function PriceChart({ title, series, unit }: { title: string; series: PriceHistory['series']; unit: string }) {
  const format = useFormatter();
  const market = useMarketFormat();
  const { points, ticks, parts } = useMemo(() => plot(series), [series]);
  return (
    <AreaChart responsive width="100%" height="100%" data={points} aria-label={title} margin={{ top: 8 }}>
      <CartesianGrid vertical={false} stroke="var(--color-border)" />
      <XAxis
        {...AXIS}
        dataKey="time"
        type="number"
        domain={['dataMin', 'dataMax']}
        ticks={ticks}
        interval="equidistantPreserveStart"
        minTickGap={20}
        height={22}
        tickFormatter={(time) => market.day(time, parts)}
      />
      <YAxis
        {...AXIS}
        orientation="right"
        width="auto"
        domain={['auto', 'auto']}
        tickFormatter={(value) => format.number(value, { maximumSignificantDigits: 7 })}
      />
      <Tooltip
        isAnimationActive={false}
        cursor={{ stroke: 'var(--color-input)' }}
        content={({ label, payload: [point] }) =>
          point && (
            <div role="status" className="rounded-md border bg-popover px-2 py-1 text-foreground text-xs shadow-md">
              <div className="text-muted-foreground">{market.day(Number(label))}</div>
              <div className="font-medium">{`${market.price(Number(point.value))} ${unit}`}</div>
            </div>
          )
        }
      />
      <Area
        dataKey="close"
        baseValue="dataMin"
        stroke="currentColor"
        strokeWidth={1.5}
        fill="currentColor"
        fillOpacity={0.08}
        activeDot={{ r: 3, stroke: 'var(--color-card)' }}
        isAnimationActive={false}
      />
    </AreaChart>
  );
}
