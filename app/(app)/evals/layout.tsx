import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { EvalsHeader } from '@/components/evals/evals-header';

export async function generateMetadata() {
  return { title: (await getTranslations('evals'))('title') };
}

export default function EvalsLayout({ children }: { children: ReactNode }) {
  return (
    <div className="@container mx-auto w-full max-w-6xl space-y-4 p-4 md:p-6">
      <EvalsHeader />
      {children}
    </div>
  );
}
