import { getTranslations } from 'next-intl/server';
import { ChatApps } from '@/components/chat-apps/chat-apps';

export async function generateMetadata() {
  return { title: (await getTranslations('chatApps'))('title') };
}

export default function ChatAppsPage() {
  return <ChatApps />;
}
