import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';

export async function generateMetadata() {
  return { title: (await getTranslations('skills'))('title') };
}

export default function SkillsLayout({ children }: { children: ReactNode }) {
  return <div className="mx-auto max-w-4xl space-y-5 p-4 md:p-6">{children}</div>;
}
