import { readOpenApi } from '@/lib/channels/openapi/read';
import { route } from '@/lib/http/route';

/** This document. */
export const GET = route({}, readOpenApi);
