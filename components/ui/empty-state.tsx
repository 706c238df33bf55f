import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

type Props = {
  icon?: LucideIcon;
  title: string;
  /** What to do next. */
  description?: ReactNode;
  children?: ReactNode;
};

export function EmptyState({ icon: Icon, title, description, children }: Props) {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-1.5 px-4 py-12 text-center">
      {Icon && <Icon className="mb-1.5 size-6 text-muted-foreground" />}
      <h2 className="font-medium">{title}</h2>
      {description && <p className="wrap-anywhere text-muted-foreground">{description}</p>}
      {children && <div className="mt-2 flex gap-2">{children}</div>}
    </div>
  );
}
