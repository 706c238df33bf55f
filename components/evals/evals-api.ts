export const CASES = '/api/v1/evals/cases';

export const caseUrl = (id: string) => `/evals/cases/${id}`;
