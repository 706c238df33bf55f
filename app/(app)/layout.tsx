import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { getTranslations } from 'next-intl/server';
import type { ReactNode } from 'react';
import { Logo } from '@/components/shell/logo';
import { PaletteButton, Shortcuts } from '@/components/shell/shortcuts';
import { Drawer, Sidebar } from '@/components/shell/sidebar';
import { UserProvider } from '@/components/shell/user';
import { currentRuntime } from '@/lib/http/current-runtime';

/** `main` is what scrolls. A page stands in a `Screen`, or fills it with `h-full`. */
export default async function AppLayout({ children }: { children: ReactNode }) {
  const [t, sent] = [await getTranslations('shell'), await headers()];
  const { id, name, role } = (await currentRuntime().access.identify(new Headers([...sent]))) ?? redirect('/sign-in');
  return (
    <UserProvider user={{ id, name, role }}>
      <Shortcuts>
        <div className="flex h-dvh flex-col md:flex-row print:block print:h-auto">
          <a href="#content" className="fixed top-2 left-2 z-50 rounded-md bg-popover px-3 py-2 not-focus:sr-only">
            {t('skip')}
          </a>
          <div className="hidden w-64 shrink-0 border-r md:block print:hidden">
            <Sidebar />
          </div>
          <header className="flex h-12 shrink-0 items-center gap-1 border-b px-2 md:hidden print:hidden">
            <Drawer />
            <Logo />
            <div className="ml-auto">
              <PaletteButton />
            </div>
          </header>
          <main id="content" className="relative min-h-0 min-w-0 flex-1 overflow-y-auto print:overflow-visible">
            {children}
          </main>
        </div>
      </Shortcuts>
    </UserProvider>
  );
}
