import { z } from 'zod';
import { readJson } from '@/lib/http/body';
import { currentRuntime } from '@/lib/http/current-runtime';
import { errorResponse } from '@/lib/http/route';

const credentials = z.object({ token: z.string() }).catch({ token: '' });

export async function POST(request: Request) {
  try {
    const { token } = credentials.parse(await readJson(request));
    return Response.json({}, { headers: await currentRuntime().access.signIn(token, request.headers) });
  } catch (error) {
    return errorResponse(error);
  }
}
