import { useTranslations } from 'next-intl';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import type { Detail } from './forecasts-api';
import { useForecastWording } from './use-wording';

const COLUMNS = ['role', 'what', 'date', 'value', 'source'] as const;

/** The figures that a forecast started from, and those that settled it. */
export function Readings({ terms: { opening, evidence } }: { terms: NonNullable<Detail['terms']> }) {
  const t = useTranslations('forecasts.data');
  const { day, figure } = useForecastWording();
  const readings = [
    ...opening.map((reading) => ({ ...reading, role: t('opening') })),
    ...(evidence?.readings ?? []).map((reading) => ({ ...reading, role: t('evidence') })),
  ];
  return (
    <>
      <Table>
        <thead>
          <TableRow>
            {COLUMNS.map((column) => (
              <TableHead key={column}>{t(`columns.${column}`)}</TableHead>
            ))}
          </TableRow>
        </thead>
        <tbody className="whitespace-nowrap">
          {readings.map(({ role, symbol, name, date, value, unit, outcome, source }) => (
            <TableRow key={role + symbol}>
              <TableCell className="text-muted-foreground">{role}</TableCell>
              <TableCell className="whitespace-normal">{[symbol, name].filter(Boolean).join(' · ')}</TableCell>
              <TableCell>{day(date)}</TableCell>
              <TableCell className="font-medium">{[outcome, figure(value), unit].filter(Boolean).join(' ')}</TableCell>
              <TableCell>{t(`sources.${source}`)}</TableCell>
            </TableRow>
          ))}
        </tbody>
      </Table>
      {evidence?.splits?.map(({ symbol, date, ratio }) => (
        <p key={symbol + date} className="text-muted-foreground text-xs">
          {t('split', { symbol, date: day(date), ratio: figure(ratio) })}
        </p>
      ))}
      {evidence?.voided && <p className="text-muted-foreground">{t(`voided.${evidence.voided}`)}</p>}
    </>
  );
}
