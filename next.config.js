/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run check` runs the compiler, so a user's first build does not wait for it.
  typescript: { ignoreBuildErrors: true },
};

export default config;
