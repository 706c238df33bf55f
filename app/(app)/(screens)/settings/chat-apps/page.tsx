import { ChatApps } from '@/components/chat-apps/chat-apps';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('chatApps.title');

export default function ChatAppsPage() {
  return <ChatApps />;
}
