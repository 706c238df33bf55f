import Link from 'next/link';
import { useFormatter, useTranslations } from 'next-intl';
import type { ReactNode } from 'react';
import type { Detail } from './forecasts-api';
import { useForecastWording } from './use-wording';

type EntryProps = { title: string; when: string; text: string | null; children?: ReactNode };

function Entry({ title, when, text, children }: EntryProps) {
  return (
    <li className="space-y-1 py-2">
      <div className="flex flex-wrap items-baseline gap-x-3 text-muted-foreground text-xs">
        <span className="font-medium text-foreground text-sm">{title}</span>
        <span className="mr-auto">{when}</span>
        {children}
      </div>
      {text && <p className="wrap-anywhere whitespace-pre-line">{text}</p>}
    </li>
  );
}

/** Every probability and every ruling, oldest first. */
export function History({ forecast: { kind, updates, rulings } }: { forecast: Detail }) {
  const t = useTranslations('forecasts');
  const format = useFormatter();
  const { day, percent, forecaster } = useForecastWording();
  const time = (at: string) => format.dateTime(new Date(at), { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <ol className="divide-y">
      {updates.map(({ id, by, probability, at, model, reasoning, runId, sessionId }) => (
        <Entry
          key={id}
          title={`${by === 'person' ? t('who.person') : forecaster({ kind, model })} ${percent(probability)}`}
          when={kind === 'live' ? time(at) : day(at)}
          text={reasoning}
        >
          {model && model !== 'baseline' && <span className="wrap-anywhere">{model}</span>}
          {runId && kind !== 'backtest' && (
            <Link href={`/chat/${sessionId}`} prefetch={false} className="text-primary">
              {t('history.chat')}
            </Link>
          )}
          {runId && (
            <Link href={`/traces/${runId}`} prefetch={false} className="text-primary">
              {t('history.trace')}
            </Link>
          )}
          {!runId && by === 'agent' && kind !== 'backtest' && <span>{t('history.deleted')}</span>}
        </Entry>
      ))}
      {rulings.map(({ id, ruling, replaces, note, at }) => {
        const answers = { to: t(`answers.${ruling}`), from: t(`answers.${replaces ?? 'open'}`) };
        const title = t(replaces ? 'history.corrected' : 'history.judged', answers);
        return <Entry key={`ruling ${id}`} title={title} when={time(at)} text={note} />;
      })}
    </ol>
  );
}
