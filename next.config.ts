import type { NextConfig } from 'next';
import { PHASE_PRODUCTION_SERVER } from 'next/constants';
import { dependencies } from './package.json';

/** Next brings its own React, and loading Drizzle's hundreds of files would slow a start. */
const BUNDLED = ['next', 'react', 'react-dom', 'drizzle-orm'];

const config: NextConfig = {
  poweredByHeader: false,
  devIndicators: false,
  // The server has loaded these already, so a route handler shares its copy.
  serverExternalPackages: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  // `npm run check` runs the compiler, so a user's first build does not wait for it.
  typescript: { ignoreBuildErrors: true },
  // A command's temporary server needs only a few of the routes.
  experimental: { optimizePackageImports: ['radix-ui'], preloadEntriesOnStart: false },
};

export default async function configure(phase: string): Promise<NextConfig> {
  // An installed package has no devDependencies, and needs the plugin only to build.
  if (phase === PHASE_PRODUCTION_SERVER) return config;
  const { default: createNextIntlPlugin } = await import('next-intl/plugin');
  return createNextIntlPlugin()(config);
}
