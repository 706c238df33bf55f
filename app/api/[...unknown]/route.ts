import { AppError } from '@/lib/base/errors';
import { route } from '@/lib/http/route';

const missing = route({}, () => {
  throw new AppError('not_found', 'no_route');
});

export { missing as GET, missing as POST, missing as PUT, missing as PATCH, missing as DELETE };
