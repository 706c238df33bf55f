import type { Metadata, Viewport } from 'next';
import { cookies } from 'next/headers';
import { getLocale, getMessages } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Providers } from '@/components/shell/providers';
import { THEME_COOKIE } from '@/components/shell/theme';
import { splitMessages } from '@/i18n/chat-messages';
import { errors as zhErrors } from '@/messages/zh/errors';
import './globals.css';

export const metadata: Metadata = { title: { default: 'FinBayes', template: '%s · FinBayes' } };

// A phone's keyboard then shrinks the page, and does not cover the composer.
export const viewport: Viewport = { interactiveWidget: 'resizes-content' };

export default async function RootLayout({ children }: { children: ReactNode }) {
  const locale = await getLocale();
  const theme = (await cookies()).get(THEME_COOKIE)?.value ?? 'system';
  return (
    <html lang={locale === 'zh' ? 'zh-Hans' : locale} data-theme={theme}>
      <body>
        <Providers
          locale={locale}
          messages={splitMessages(await getMessages()).chat}
          errors={{ en: {}, zh: zhErrors }[locale]}
        >
          {children}
        </Providers>
      </body>
    </html>
  );
}
