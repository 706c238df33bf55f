import { cn } from '@/components/ui/cn';

/** Named texts, exactly as given. */
export function CallFields({ fields }: { fields: [name: string, text: string][] }) {
  return (
    <dl className="space-y-1.5 font-mono text-xs leading-relaxed">
      {fields.map(([name, text]) => (
        <div key={name} className={cn('wrap-anywhere', !text.includes('\n') && 'flex gap-x-3')}>
          <dt className="max-w-1/2 shrink-0 text-muted-foreground empty:hidden">{name}</dt>
          <dd className={cn('min-w-0 whitespace-pre-wrap', text.includes('\n') && 'border-l pl-2')}>{text}</dd>
        </div>
      ))}
    </dl>
  );
}
