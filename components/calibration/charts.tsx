import { useTranslations } from 'next-intl';
import {
  CartesianGrid,
  ErrorBar,
  Legend,
  Line,
  LineChart,
  ReferenceLine,
  Scatter,
  ScatterChart,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { useForecastWording } from '@/components/forecasts/use-wording';
import { useMarketFormat } from '@/components/widgets/market-format';
import { behind, type Scored } from './calibration-api';
import { AXIS, PointLink, PointTip } from './chart-parts';

const SCALE = { ...AXIS, type: 'number' as const, domain: [0, 1], ticks: [0, 0.2, 0.4, 0.6, 0.8, 1] };

export function ReliabilityChart({ scored: { bins, slice } }: { scored: Scored }) {
  const t = useTranslations('calibration.bins');
  const { percent } = useForecastWording();
  const most = Math.max(...bins.map(({ count }) => count));
  const points = bins.map(({ from, to, forecast, observed, count, interval: [low, high] }) => ({
    forecast,
    observed,
    reach: [observed - low, high - observed],
    radius: 3 + 4 * Math.sqrt(count / most),
    href: behind(slice, { minProbability: from, maxProbability: to }),
    lines: [
      t('said', { count, probability: percent(forecast) }),
      t('happened', { share: percent(observed), low: percent(low), high: percent(high) }),
    ],
  }));
  return (
    <div className="h-80">
      <ScatterChart responsive width="100%" height="100%" accessibilityLayer={false} margin={{ top: 10, right: 16 }}>
        <CartesianGrid stroke="var(--color-border)" />
        <XAxis
          {...SCALE}
          dataKey="forecast"
          height={38}
          tickFormatter={percent}
          label={{ ...AXIS.tick, value: t('forecast'), position: 'insideBottom' }}
        />
        <YAxis
          {...SCALE}
          dataKey="observed"
          width={58}
          tickFormatter={percent}
          label={{ ...AXIS.tick, value: t('observed'), position: 'insideLeft', angle: -90, textAnchor: 'middle' }}
        />
        <ReferenceLine
          segment={[
            { x: 0, y: 0 },
            { x: 1, y: 1 },
          ]}
          stroke="var(--color-muted-foreground)"
          strokeDasharray="4 4"
        />
        <Tooltip isAnimationActive={false} cursor={false} content={<PointTip />} />
        <Scatter data={points} shape={<PointLink />} isAnimationActive={false}>
          <ErrorBar
            dataKey="reach"
            direction="y"
            width={3}
            stroke="var(--color-primary)"
            strokeOpacity={0.5}
            isAnimationActive={false}
            className="pointer-events-none"
          />
        </Scatter>
      </ScatterChart>
    </div>
  );
}

const LINE = { isAnimationActive: false, activeDot: false, dot: false, legendType: 'plainline' } as const;
const OTHERS = [
  { name: 'baselineBrier', stroke: 'var(--color-muted-foreground)', strokeDasharray: undefined },
  { name: 'recalibratedBrier', stroke: 'var(--color-primary)', strokeDasharray: '3 3' },
] as const;
const HALF_YEAR = 183 * 86_400_000;

export function TrendChart({ scored: { trend, slice } }: { scored: Scored }) {
  const t = useTranslations('calibration.trend');
  const { score } = useForecastWording();
  const { day } = useMarketFormat();
  const others = OTHERS.filter(({ name }) =>
    trend.some((point) => Math.abs((point[name] ?? point.brier) - point.brier) > 1e-9),
  );
  const points = trend.map((point) => ({
    ...point,
    time: Date.parse(point.from),
    href: behind(slice, { knownFrom: point.from, knownTo: point.to }),
    lines: [
      t('period', { from: day(point.from), to: day(point.to), count: point.count }),
      ...(['brier', ...others.map(({ name }) => name)] as const).flatMap((name) =>
        point[name] === null ? [] : `${t(name)} ${score(point[name])}`,
      ),
    ],
  }));
  const times = points.map(({ time }) => time);
  const parts =
    Math.max(...times) - Math.min(...times) > HALF_YEAR
      ? ({ year: 'numeric', month: 'short' } as const)
      : ({ month: 'short', day: 'numeric' } as const);
  return (
    <div className="h-48">
      <LineChart
        responsive
        width="100%"
        height="100%"
        data={points}
        accessibilityLayer={false}
        margin={{ top: 8, right: 8 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-border)" />
        <XAxis
          {...AXIS}
          dataKey="time"
          type="number"
          domain={['dataMin', 'dataMax']}
          ticks={times}
          minTickGap={24}
          height={22}
          padding={{ left: 8, right: 8 }}
          tickFormatter={(time) => day(time, parts)}
        />
        <YAxis {...AXIS} width={44} domain={['auto', 'auto']} tickFormatter={score} />
        <Tooltip isAnimationActive={false} cursor={{ stroke: 'var(--color-input)' }} content={<PointTip />} />
        <Legend wrapperStyle={{ fontSize: 11 }} itemSorter={null} />
        <Line
          {...LINE}
          dataKey="brier"
          name={t('brier')}
          stroke="var(--color-primary)"
          strokeWidth={1.5}
          dot={<PointLink />}
        />
        {others.map(({ name, ...look }) => (
          <Line key={name} {...LINE} {...look} dataKey={name} name={t(name)} />
        ))}
      </LineChart>
    </div>
  );
}
