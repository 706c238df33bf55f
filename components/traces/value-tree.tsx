import { type ReactNode, useState } from 'react';
import { usePortion, Verbatim } from './section';

type DisclosureProps = { summary: ReactNode; startOpen?: boolean; children: ReactNode };

/** Its content is drawn only while it is open. */
export function Disclosure({ summary, startOpen = false, children }: DisclosureProps) {
  const [open, setOpen] = useState(startOpen);
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="truncate marker:text-muted-foreground">{summary}</summary>
      {open && <div className="mt-1 ml-1 space-y-2 border-l pl-3">{children}</div>}
    </details>
  );
}

const hasEntries = (value: unknown): value is object => value instanceof Object && Object.keys(value).length > 0;

function Entry({ name, value, depth }: { name: string; value: unknown; depth: number }) {
  const label = <span className="wrap-anywhere max-w-1/2 shrink-0 text-muted-foreground">{name}</span>;
  if (!hasEntries(value)) {
    return (
      <div className="flex gap-2">
        {label}
        <ValueTree value={value} />
      </div>
    );
  }
  const size = Object.keys(value).length;
  return (
    <Disclosure
      startOpen={depth < 2 && size <= 6}
      summary={
        <>
          {label} {Array.isArray(value) ? `[${size}]` : `{${size}}`}
        </>
      }
    >
      <ValueTree value={value} depth={depth + 1} />
    </Disclosure>
  );
}

/** A JSON value as names and values, with what is large folded. */
export function ValueTree({ value, depth = 0 }: { value: unknown; depth?: number }) {
  const entries = hasEntries(value) ? Object.entries(value) : [];
  const { shown, more } = usePortion(entries.length, 30, 'entries');
  if (!entries.length)
    return <Verbatim code text={value && typeof value === 'string' ? value : (JSON.stringify(value) ?? '')} />;
  return (
    <div className="space-y-0.5 font-mono text-xs leading-relaxed">
      {entries.slice(0, shown).map(([name, item]) => (
        <Entry key={name} name={name} value={item} depth={depth} />
      ))}
      {more}
    </div>
  );
}
