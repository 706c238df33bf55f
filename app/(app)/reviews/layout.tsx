import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { ReviewHeader } from '@/components/review/review-header';

export async function generateMetadata() {
  return { title: (await getTranslations('review'))('title') };
}

export default function ReviewsLayout({ children }: { children: ReactNode }) {
  return (
    <div className="@container mx-auto max-w-6xl space-y-4 p-4 md:p-6">
      <ReviewHeader />
      {children}
    </div>
  );
}
