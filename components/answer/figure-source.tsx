import { useFormatter, useTranslations } from 'next-intl';
import { Fragment } from 'react';
import { useToolLabel } from '@/components/chat/use-tool-label';
import type { Figure } from '@/db/schema/figures';
import { fieldName } from '@/lib/finance/answer/sources';
import { cut } from '@/lib/text';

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
