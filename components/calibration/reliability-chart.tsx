import { useTranslations } from 'next-intl';
import { CartesianGrid, ErrorBar, ReferenceLine, Scatter, ScatterChart, Tooltip, XAxis, YAxis } from 'recharts';
import { useForecastWording } from '@/components/forecasts/use-wording';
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
