import type { ShortForm } from '@tackle/host'

export const SHORT_GREP: ShortForm = {
  description: 'Search all files for a word.',
  examples: [
    {
      prompt: 'Where is the function sendMail defined?',
      calls: [{ args: { pattern: 'sendMail' }, result: 'lib/post.js:12:function sendMail(to) {' }],
      answer: 'In lib/post.js, line 12.',
    },
    {
      when: /\b(?:which|what) files? (?!is\b|are\b)\w+|\bwhere\b|\bsearch\b|\bfind\b.*\b(?:contain|mention|use)/i,
      prompt: 'Which file mentions the word refund?',
      calls: [{ args: { pattern: 'refund' }, result: 'help/terms.md:3:No refund.' }],
      answer: 'help/terms.md mentions it.',
    },
    {
      when: /哪个文件|哪些文件(?:里|中|包含)|在哪|搜索|查找|找出|找一下/,
      prompt: '哪个文件里有“发票”？',
      calls: [{ args: { pattern: '发票' }, result: 'docs/pay.md:3:发票 30' }],
      answer: '在 docs/pay.md 里。',
    },
  ],
}
