import { useFormatter } from 'next-intl';

export function useDuration(): (ms: number) => string {
  const format = useFormatter();
  return (ms) => {
    const [value, unit] = ms < 1000 ? [Math.round(ms), 'millisecond'] : [ms / 1000, 'second'];
    return format.number(value, { style: 'unit', unit, unitDisplay: 'narrow', maximumFractionDigits: 1 });
  };
}
