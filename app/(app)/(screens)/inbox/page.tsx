import { getTranslations } from 'next-intl/server';
import { Inbox } from '@/components/triggers/inbox';

export async function generateMetadata() {
  return { title: (await getTranslations('triggers.inbox'))('title') };
}

export default function InboxPage() {
  return <Inbox />;
}
