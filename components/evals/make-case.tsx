'use client';

import { useMutation } from '@tanstack/react-query';
import { FlaskConical } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { useTranslations } from 'next-intl';
import { api } from '@/components/api';
import { useUser } from '@/components/shell/user';
import { Button } from '@/components/ui/button';
import { ErrorState } from '@/components/ui/error-state';
import type { Run } from '@/lib/log/runs';
import { caseUrl } from './evals-api';

/** Turns a turn that has ended into a case, and opens it. */
export function MakeCase({ run }: { run: Pick<Run, 'id' | 'role' | 'finishedAt'> }) {
  const t = useTranslations('evals.cases');
  const router = useRouter();
  const isAdmin = useUser().role === 'admin';
  const make = useMutation({
    mutationFn: () => api<{ id: string }>(`/api/v1/runs/${run.id}/case`, { method: 'POST' }),
    onSuccess: ({ id }) => router.push(caseUrl(id)),
  });
  if (!isAdmin || run.role !== 'main' || !run.finishedAt) return null;
  return (
    <>
      <Button variant="outline" size="sm" disabled={make.isPending} onClick={() => make.mutate()}>
        <FlaskConical />
        <span className="@max-md:sr-only">{t('make')}</span>
      </Button>
      {make.error && <ErrorState error={make.error} />}
    </>
  );
}
