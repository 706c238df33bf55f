import { BadgeCheck, TriangleAlert } from 'lucide-react';
import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import { Fragment } from 'react';
import { spanHref } from '@/components/chat/call-detail';
import { useToolLabel } from '@/components/chat/use-tool-label';
import { cn } from '@/components/ui/cn';
import type { Figure } from '@/db/schema/figures';
import { cut } from '@/lib/base/text';
import { fieldName, type Source, sourcesOf } from '@/lib/finance/answer/sources';

/** Whose number a figure is, of what and of when, so that a right number in the wrong place can be seen. */
export function FigureSource({ figure: { from } }: { figure: Figure }) {
  const t = useTranslations('answer');
  const format = useFormatter();
  const labelOf = useToolLabel();
  if (!from) {
    return (
      <div className="space-y-1">
        <p className="font-medium text-warning">{t('unsupported')}</p>
        <p className="text-muted-foreground">{t('unsupportedHint')}</p>
      </div>
    );
  }
  const { tool, subject, period, unit = '', value, quote, formula, assumes } = from;
  const rows = [
    ['field', quote ? '' : fieldName(from)],
    ['period', period],
    ['formula', formula && cut(formula, 200)],
    ['value', !quote && `${format.number(value, { maximumSignificantDigits: 15 })} ${unit}`],
    ['quote', quote],
    ['assumes', assumes],
    ['tool', subject && tool && labelOf(tool)],
  ] as const;
  return (
    <div className="wrap-anywhere space-y-1">
      <p className="font-medium">{subject ?? (tool ? labelOf(tool) : t('yourWords'))}</p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5">
        {rows.map(
          ([name, text]) =>
            text && (
              <Fragment key={name}>
                <dt className="whitespace-nowrap text-muted-foreground">{t(`label.${name}`)}</dt>
                <dd>{text}</dd>
              </Fragment>
            ),
        )}
      </dl>
    </div>
  );
}

const CHIP = 'flex max-w-full gap-1.5 rounded-md border px-2 py-1';

export function FigureTally({ figures }: { figures: Figure[] }) {
  const t = useTranslations('answer');
  const missing = figures.filter(({ source }) => !source).length;
  const Icon = missing ? TriangleAlert : BadgeCheck;
  return (
    <p className={cn('flex items-center gap-1.5 text-xs', missing ? 'text-warning' : 'text-muted-foreground')}>
      <Icon className="size-3.5" />
      {t(missing ? 'someUnsupported' : 'allSupported', { count: figures.length, missing })}
    </p>
  );
}

function SourceChip({ source: { id, runId, tool, subjects, figures } }: { source: Source }) {
  const t = useTranslations('answer');
  const labelOf = useToolLabel();
  const words = (
    <>
      <span className="shrink-0 font-medium">{tool ? labelOf(tool) : t('yourWords')}</span>
      {subjects.length > 0 && <span className="truncate text-muted-foreground">{subjects.join(', ')}</span>}
      <span className="max-w-full text-muted-foreground not-print:hidden">
        {figures.map(({ text }) => text).join('; ')}
      </span>
    </>
  );
  if (!runId) return <span className={CHIP}>{words}</span>;
  return (
    <Link href={spanHref(runId, id)} prefetch={false} className={cn(CHIP, 'hover:bg-accent')}>
      {words}
    </Link>
  );
}

/** The line that sums up the check, and the sources. On paper, where nothing hovers, each lists its figures. */
export function AnswerSources({ figures }: { figures: Figure[] }) {
  const t = useTranslations('answer');
  const sources = sourcesOf(figures);
  return (
    <div className="space-y-2">
      <FigureTally figures={figures} />
      {sources.length > 0 && (
        <ul aria-label={t('sources')} className="flex flex-wrap gap-1.5 text-xs">
          {sources.map((source) => (
            <li key={source.id} className="min-w-0 max-w-full">
              <SourceChip source={source} />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
