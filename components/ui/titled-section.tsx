import { type ReactNode, useId } from 'react';

type Props = { title: string; description?: ReactNode; aside?: ReactNode; children?: ReactNode };

export function TitledSection({ title, description, aside, children }: Props) {
  const id = useId();
  return (
    <section aria-labelledby={id} className="min-w-0 space-y-2">
      <div className="flex items-baseline justify-between gap-3">
        <div className="min-w-0 space-y-0.5">
          <h2 id={id} className="font-semibold">
            {title}
          </h2>
          {description && <p className="text-muted-foreground">{description}</p>}
        </div>
        {aside}
      </div>
      {children}
    </section>
  );
}
