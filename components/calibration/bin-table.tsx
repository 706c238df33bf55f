import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import { useForecastWording } from '@/components/forecasts/use-wording';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import { behind, type Scored } from './calibration-api';

export function BinTable({ scored: { bins, slice } }: { scored: Scored }) {
  const t = useTranslations('calibration.bins');
  const format = useFormatter();
  const { percent } = useForecastWording();
  const range = (ends: number[]) => `${ends.map((end) => Math.round(100 * end)).join('–')}%`;
  return (
    <Table className="whitespace-nowrap text-xs max-sm:[&_:is(td,th):nth-child(3)]:hidden [&_:is(td,th)+*]:text-right [&_:is(td,th)]:px-1.5 [&_td]:py-1">
      <thead>
        <TableRow>
          {(['bin', 'count', 'forecast', 'observed', 'interval'] as const).map((name) => (
            <TableHead key={name}>{t(name)}</TableHead>
          ))}
        </TableRow>
      </thead>
      <tbody>
        {bins.map(({ from, to, count, forecast, observed, interval }) => (
          <TableRow key={from}>
            <TableCell>
              <Link
                href={behind(slice, { minProbability: from, maxProbability: to })}
                prefetch={false}
                className="text-primary hover:underline"
              >
                {range([from, to])}
              </Link>
            </TableCell>
            <TableCell>{format.number(count)}</TableCell>
            <TableCell>{percent(forecast)}</TableCell>
            <TableCell>{percent(observed)}</TableCell>
            <TableCell className="text-muted-foreground">{range(interval)}</TableCell>
          </TableRow>
        ))}
      </tbody>
    </Table>
  );
}
