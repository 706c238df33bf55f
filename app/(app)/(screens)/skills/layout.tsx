import type { ReactNode } from 'react';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('skills.title');

export default function SkillsLayout({ children }: { children: ReactNode }) {
  return <div className="mx-auto max-w-4xl space-y-5 p-4 md:p-6">{children}</div>;
}
