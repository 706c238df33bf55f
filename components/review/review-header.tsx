'use client';

import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import Link from 'next/link';
import { usePathname, useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import { PageHeader } from '@/components/ui/page-header';
import { ROUNDS, roundUrl } from './review-api';
import { WaitingCount } from './waiting';

const PAGES = { proposals: '/reviews', rounds: '/reviews/rounds' } as const;

export function ReviewHeader() {
  const t = useTranslations('review');
  const router = useRouter();
  const current = usePathname().startsWith(PAGES.rounds) ? 'rounds' : 'proposals';
  const start = useMutation({
    mutationFn: () => api<{ id: string }>(ROUNDS, { method: 'POST' }),
    onSuccess: ({ id }) => router.push(roundUrl(id)),
  });
  return (
    <>
      <PageHeader title={t('title')} description={t('about')}>
        <Button variant="outline" disabled={start.isPending} onClick={() => start.mutate()}>
          <Play />
          {t('now')}
        </Button>
      </PageHeader>
      {start.error && <ErrorState error={start.error} />}
      <nav aria-label={t('title')} className="flex gap-4 border-b">
        {(['proposals', 'rounds'] as const).map((name) => (
          <Link
            key={name}
            href={PAGES[name]}
            aria-current={name === current ? 'page' : undefined}
            className="flex h-9 items-center gap-1.5 border-transparent border-b-2 font-medium text-muted-foreground hover:text-foreground aria-[current]:border-primary aria-[current]:text-foreground"
          >
            {t(`${name}.title`)}
            {name === 'proposals' && <WaitingCount />}
          </Link>
        ))}
      </nav>
    </>
  );
}
