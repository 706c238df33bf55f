import { ArrowLeft } from 'lucide-react';
import Link from 'next/link';

/** Leads from one item to its list. */
export function BackLink({ href, children }: { href: string; children: string }) {
  return (
    <Link
      href={href}
      prefetch={false}
      className="flex w-fit items-center gap-1 text-muted-foreground hover:text-foreground print:hidden"
    >
      <ArrowLeft />
      {children}
    </Link>
  );
}
