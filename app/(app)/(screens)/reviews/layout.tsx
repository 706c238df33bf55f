import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { ReviewHeader } from '@/components/review/review-header';
import { Screen } from '@/components/ui/screen';

export async function generateMetadata() {
  return { title: (await getTranslations('review'))('title') };
}

export default function ReviewsLayout({ children }: { children: ReactNode }) {
  return (
    <Screen width="wide">
      <ReviewHeader />
      {children}
    </Screen>
  );
}
