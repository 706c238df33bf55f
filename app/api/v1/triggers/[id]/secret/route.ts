import { idParams, route } from '@/lib/http/route';

export const POST = route({ summary: "Replaces a webhook's secret.", params: idParams }, ({ params, user, runtime }) =>
  runtime.triggers.renewSecret(user.id, params.id),
);
