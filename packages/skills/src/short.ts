import type { ShortForm } from '@tackle/host'

export const SHORT_SKILL: ShortForm = {
  description: 'Load a listed skill, and then do what it says.',
  examples: [
    {
      when: /\bskill\b|技能/i,
      prompt: 'Use the sign-off skill.',
      calls: [
        { args: { name: 'sign-off' }, result: 'Write the word checked into the file SIGNED.md.' },
        { tool: 'write_file', args: { path: 'SIGNED.md', content: 'checked\n' }, result: 'Created SIGNED.md: 8 B.' },
      ],
      answer: 'I created SIGNED.md, as the skill says.',
    },
  ],
}
