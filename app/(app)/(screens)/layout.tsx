import { getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import { ScreenProviders } from '@/components/shell/screen-providers';
import { splitMessages } from '@/i18n/chat-messages';

export default async function ScreensLayout({ children }: { children: ReactNode }) {
  return <ScreenProviders messages={splitMessages(await getMessages()).rest}>{children}</ScreenProviders>;
}
