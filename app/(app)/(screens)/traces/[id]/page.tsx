import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import { z } from 'zod';
import { Trace } from '@/components/traces/trace';

export async function generateMetadata(): Promise<Metadata> {
  return { title: (await getTranslations('traces'))('trace') };
}

export default async function TracePage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  return z.uuid().safeParse(id).success ? <Trace key={id} runId={id} /> : notFound();
}
