import type { ShortForm } from '@tackle/host'

export const SHORT_GREP: ShortForm = {
  description: 'Search all files for a word.',
  optional: ['ignore_case'],
  examples: [
    {
      prompt: 'Where is the function sendMail defined?',
      calls: [{ args: { pattern: 'sendMail' }, result: 'lib/post.js:12:function sendMail(to) {' }],
      answer: 'In lib/post.js, line 12.',
    },
    {
      when: /\b(?:which|what) files? (?!is\b|are\b)\w+|\bwhich (?:one|of)\b|\bwhere\b(?!.*\w\.[a-z])|\b(?:search|grep|look for)\b|\bfind\b.*\b(?:contain|mention|use)/i,
      prompt: 'Which file mentions the word refund?',
      calls: [{ args: { pattern: 'refund', ignore_case: true }, result: 'help/terms.md:3:No refund.' }],
      answer: 'help/terms.md mentions it.',
    },
    {
      when: /哪个.{0,4}文件|哪些文件[里中包提有]|在哪|搜[索一]|查找|找[出一]/,
      prompt: '哪个文件里有“发票”？',
      calls: [{ args: { pattern: '发票' }, result: 'docs/pay.md:3:发票 30' }],
      answer: '在 docs/pay.md 里。',
    },
  ],
}
