import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { packageFile } from '@/db/package-file';
import { AppError } from '@/lib/base/errors';
import { createToolbox } from '../tools/toolbox';
import { readWorkflow } from './format';
import { readWorkflowFolder, workflowTool } from './workflow-tool';

const MARKDOWN = `---
description: Use at month end.
---
# Close
Work in euros.

## 1. Prices
\`\`\`md
## Not a step
\`\`\`
### Nor this

## 写报告
`;

test.each([
  ['as it is', MARKDOWN],
  ['from Notepad', `\uFEFF${MARKDOWN.replaceAll('\n', '\r\n')}`],
])('each second-level heading of Markdown begins a step, %s', (_saved, content) => {
  expect(readWorkflow('close.md', content)).toEqual({
    description: 'Use at month end.',
    steps: [
      { title: 'Prices', instructions: 'Work in euros.\n\n```md\n## Not a step\n```\n### Nor this' },
      { title: '写报告', instructions: '' },
    ],
  });
});

test('a YAML step may be only a title, and stays text whatever it looks like', () => {
  const titles = readWorkflow('a.YML', 'steps: [2024, no, { title: 1.10 }]').steps.map(({ title }) => title);
  expect(titles).toEqual(['2024', 'no', '1.10']);
});

test.each([
  ['a.md', '1. One\n2. Two', 'a.md: it has no steps'],
  ['a.md', '## One\n##\nText', 'step 2: title: must not be empty'],
  ['a.md', '## One\n```\n## Two', 'is never closed'],
  ['a.md', '---\ndescription: Use when: ever\n---\n## One', 'line 2'],
  ['a.md', '## Step\n'.repeat(31), 'at most 30'],
  ['a.md', `## One\n${'x'.repeat(8001)}`, 'step 1: instructions: must be at most 8000'],
  ['a.md', 'x'.repeat(50_001), 'longer than 50000'],
  ['a.yaml', '', 'must have the key "steps"'],
  ['a.yaml', 'steps: []', 'steps: must not be empty'],
  ['a.yaml', 'step: [One]', 'steps: is missing, or is not a list'],
  ['a.yaml', 'steps:\n\t- One', 'the YAML is not valid'],
  ['a.yaml', 'steps: [One, { instructions: Go }]', 'step 2: title: is missing'],
  ['a.yaml', 'steps: [{ title: One, prompt: Go }]', 'no field named prompt'],
])('a bad file names the cause: %#', (path, content, cause) => {
  expect(() => readWorkflow(path, content)).toThrow(cause);
});

test('both formats give back the steps that were written', () => {
  const words = fc.stringMatching(/^[a-z茅][a-z茅:#'"-]{0,20}$/u);
  const steps = fc.array(fc.record({ title: words, instructions: words }), { minLength: 1, maxLength: 30 });
  const roundTrip = fc.property(steps, (written) => {
    const markdown = written.map(({ title, instructions }) => `## ${title}\n${instructions}`).join('\n');
    expect(readWorkflow('a.md', markdown).steps).toEqual(written);
    expect(readWorkflow('a.yaml', stringify({ steps: written })).steps).toEqual(written);
  });
  fc.assert(roundTrip, { seed: 1 });
  expect(() => readWorkflow('a.yaml', 'steps: *nowhere')).toThrow(AppError);
});

test('the built-in files can be read, and the tool stays small however many there are', () => {
  const builtIn = readWorkflowFolder(packageFile('lib/finance/workflows'));
  for (let more = 0; more < 50; more++) builtIn.set(`more-${more}`, readWorkflow('a.md', '## One'));
  const { definition } = createToolbox([workflowTool(undefined, builtIn)], () => ({})).get('workflow');
  expect(JSON.stringify(definition).length).toBeLessThan(500);
});
