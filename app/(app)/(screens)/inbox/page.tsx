import { Inbox } from '@/components/triggers/inbox';
import { pageTitle } from '@/i18n/page-title';

export const generateMetadata = pageTitle('triggers.inbox.title');

export default function InboxPage() {
  return <Inbox />;
}
