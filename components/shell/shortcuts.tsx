'use client';

import { useRouter } from 'next/navigation';
import { useEffect } from 'react';

export function Shortcuts() {
  const router = useRouter();
  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      if (!event.ctrlKey && !event.metaKey) return;
      if (event.key === 'k') document.querySelector<HTMLInputElement>('[name=chat-search]')?.focus();
      else if (event.shiftKey && event.key.toLowerCase() === 'o') router.push('/');
      else return;
      event.preventDefault();
    }
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [router]);
  return null;
}
