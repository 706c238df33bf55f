import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import { memo } from 'react';
import { Table, TableCell, TableHead, TableRow } from '@/components/ui/table';
import { type Entry, useWording } from './use-wording';

const WIDE_ONLY = '@max-2xl:hidden whitespace-nowrap';

const Row = memo(function Row({ entry }: { entry: Entry }) {
  const t = useTranslations('audit');
  const { sentence, details, actor } = useWording();
  const time = useFormatter().dateTime(new Date(entry.at), {
    dateStyle: 'medium',
    timeStyle: 'medium',
    hourCycle: 'h23',
  });
  return (
    <TableRow className="align-baseline">
      <TableCell className={`${WIDE_ONLY} text-muted-foreground`}>
        <time dateTime={entry.at}>{time}</time>
      </TableCell>
      <TableCell className={WIDE_ONLY}>{actor(entry)}</TableCell>
      <TableCell className="wrap-anywhere w-full">
        <span title={`${entry.action} ${entry.target}`} className="mr-2">
          {sentence(entry)}
        </span>{' '}
        <span className="inline-block text-muted-foreground text-xs">{details(entry)}</span>
        <p className="@2xl:hidden text-muted-foreground text-xs">
          {time} · {actor(entry)}
        </p>
      </TableCell>
      <TableCell className="whitespace-nowrap text-right">
        {entry.hasTrace && (
          <Link href={`/traces/${entry.runId}`} prefetch={false} className="text-primary hover:underline">
            {t('trace')}
          </Link>
        )}
        {entry.runId && !entry.hasTrace && <span className="text-muted-foreground text-xs">{t('noTrace')}</span>}
      </TableCell>
    </TableRow>
  );
});

export function AuditTable({ entries }: { entries: Entry[] }) {
  const t = useTranslations('audit.columns');
  return (
    <Table>
      <thead>
        <TableRow>
          <TableHead className={WIDE_ONLY}>{t('time')}</TableHead>
          <TableHead className={WIDE_ONLY}>{t('who')}</TableHead>
          <TableHead>{t('what')}</TableHead>
          <TableHead className="text-right">{t('run')}</TableHead>
        </TableRow>
      </thead>
      <tbody>
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </tbody>
    </Table>
  );
}
