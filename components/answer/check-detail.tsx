import Link from 'next/link';
import { spanHref } from '@/components/chat/call-detail';
import { Section, usePortion } from '@/components/traces/section';
import type { Figure } from '@/db/schema/figures';
import { FigureTally } from './answer-sources';
import { FigureSource } from './figure-source';

/** The figure check in a trace: each figure beside its source. */
export function CheckDetail({ figures }: { figures: Figure[] }) {
  const { shown, more } = usePortion(figures.length, 100, 'entries');
  return (
    <Section name="figures">
      <FigureTally figures={figures} />
      <ul className="divide-y">
        {figures.slice(0, shown).map((figure) => (
          <li key={figure.start} className="grid grid-cols-[7rem_1fr] gap-3 py-2 text-xs last:pb-0">
            <span className="wrap-anywhere font-medium">
              {figure.source && figure.from?.runId ? (
                <Link href={spanHref(figure.from.runId, figure.source)} prefetch={false} className="text-primary">
                  {figure.text}
                </Link>
              ) : (
                figure.text
              )}
            </span>
            <FigureSource figure={figure} />
          </li>
        ))}
      </ul>
      {more}
    </Section>
  );
}
