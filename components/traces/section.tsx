import { type Messages, useTranslations } from 'next-intl';
import { type ReactNode, useState } from 'react';
import { Button } from '@/components/ui/button';
import { cn } from '@/components/ui/cn';
import { CopyButton } from '@/components/ui/copy-button';
import { cut } from '@/lib/base/text';

type Props = { name: keyof Messages['traces']['section']; copy?: string; children: ReactNode };

export function Section({ name, copy, children }: Props) {
  const t = useTranslations('traces.section');
  return (
    <section className="min-w-0">
      <div className="flex h-7 items-center justify-between">
        <h3 className="font-medium text-muted-foreground text-xs">{t(name)}</h3>
        {copy && <CopyButton text={copy} />}
      </div>
      <div className="space-y-2 rounded-lg border bg-card p-3">{children}</div>
    </section>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  return <p className="text-muted-foreground">{children}</p>;
}

/** How much of something long is shown. Each press of `more` shows ten times as much, so megabytes never come at once. */
export function usePortion(total: number, first: number, unit: 'characters' | 'entries' | 'messages') {
  const t = useTranslations('traces.more');
  const [shown, setShown] = useState(first);
  const more = total > shown && (
    <Button variant="outline" size="sm" className="my-1 flex font-sans" onClick={() => setShown(shown * 10)}>
      {t(unit, { count: total - shown })}
    </Button>
  );
  return { shown, more };
}

type TextProps = { text: string; code?: boolean; className?: string; first?: number };

/** Text exactly as it is. */
export function Verbatim({ text, code, className, first = 3000 }: TextProps) {
  const { shown, more } = usePortion(text.length, first, 'characters');
  return (
    <div
      className={cn(
        'wrap-anywhere min-w-0 whitespace-pre-wrap',
        code && 'font-mono text-xs leading-relaxed',
        className,
      )}
    >
      {cut(text, shown)}
      {more}
    </div>
  );
}

/** A section of one text, which can be copied. With no text there is no section. */
export function TextSection({ name, text, ...looks }: Pick<Props, 'name'> & Partial<TextProps>) {
  if (!text) return null;
  return (
    <Section name={name} copy={text}>
      <Verbatim text={text} {...looks} />
    </Section>
  );
}
