import { notFound } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import { z } from 'zod';
import { Comparison } from '@/components/traces/comparison';

const ids = z.object({ id: z.uuid(), other: z.uuid() });

export async function generateMetadata() {
  return { title: (await getTranslations('traces.compare'))('title') };
}

export default async function ComparisonPage({ params }: { params: Promise<unknown> }) {
  const { id, other } = ids.safeParse(await params).data ?? notFound();
  return <Comparison key={id + other} originalId={id} forkId={other} />;
}
