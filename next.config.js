import { PHASE_PRODUCTION_SERVER } from 'next/constants.js';

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  devIndicators: false,
  // Pages only. lib/http/api.ts serves each route.ts. A list of one breaks Next's loader.
  pageExtensions: ['tsx', 'jsx'],
  // `npm run check` runs the compiler, so a user's first build does not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: { optimizePackageImports: ['radix-ui'] },
};

/** @param {string} phase */
export default async function configure(phase) {
  // An installed package has no devDependencies, and needs the plugin only to build.
  if (phase === PHASE_PRODUCTION_SERVER) return config;
  const { default: createNextIntlPlugin } = await import('next-intl/plugin');
  return createNextIntlPlugin()(config);
}
