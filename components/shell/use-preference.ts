import { useRouter } from 'next/navigation';

const YEAR_IN_SECONDS = 365 * 24 * 60 * 60;

/** Keeps a choice in a cookie, so that the server renders the page right the first time. */
export function usePreference() {
  const router = useRouter();
  return (cookie: string, value: string) => {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP.
    document.cookie = `${cookie}=${value}; path=/; max-age=${YEAR_IN_SECONDS}; samesite=lax`;
    router.refresh();
  };
}
