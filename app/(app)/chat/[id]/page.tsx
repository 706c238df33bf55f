import { notFound } from 'next/navigation';
import { z } from 'zod';
import { Chat } from '@/components/chat/chat';

export default async function ChatPage({ params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  if (!z.uuid().safeParse(id).success) notFound();
  return <Chat key={id} sessionId={id} />;
}
