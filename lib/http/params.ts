import { z } from 'zod';

/** Of a route in a folder `[id]`. */
export const idParams = z.object({ id: z.uuid() });
