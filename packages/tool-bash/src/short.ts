import type { ShortForm } from '@tackle/host'

const SILENT = '[No output.]'

/** When to show it, the request, the command, what that prints, and the answer. */
const EXAMPLES: [RegExp | undefined, string, string, string, string][] = [
  [
    undefined,
    'Run report.py and tell me what it prints.',
    'python3 report.py',
    'orders: 731',
    'It prints "orders: 731".',
  ],
  [/\b(?:run|execute)\b/i, 'Run make lint and tell me how it went.', 'make lint', '3 warnings', 'It gave 3 warnings.'],
  [
    /\b(?:how many|count the|number of) (?:lines|words|rows)\b/i,
    'How many lines does sales.csv have?',
    'wc -l sales.csv',
    '58 sales.csv',
    'It has 58 lines.',
  ],
  [
    /\b(?:how many|count)\b(?:.*\b(?:contain\w*|mention\w*|times|with)\b| (?!(?:the )?(?:lines|words|rows|files))(?=.*\w\.[a-z]))/i,
    'How many warnings are in web.log?',
    'grep -ci warn web.log',
    '17',
    'There are 17.',
  ],
  [
    /\b(?:rename|move) (?!(?:the )?(?:function|variable|class|method))/i,
    'Move cv.pdf to the docs folder',
    'mv cv.pdf docs/',
    SILENT,
    'I moved it.',
  ],
  [/\b(?:copy|back ?up|duplicate)\b/i, 'Copy site.cfg to site.old', 'cp site.cfg site.old', SILENT, 'I copied it.'],
  [
    /\b(?:delete|remove|erase|get rid of)\b(?!.*\b(?:lines?|from)\b)/i,
    'Remove the file junk.dat',
    'rm junk.dat',
    SILENT,
    'I removed it.',
  ],
  [
    /\b(?:create|make) (?:an? |the |new )*(?:\S+ )?(?:folder|directory)/i,
    'Make a directory for assets',
    'mkdir -p assets',
    SILENT,
    'I made it.',
  ],
  [
    /\b(?:append|add)\b.* to \S*(?:\.\w|end\b)|\bappend\b/i,
    'Add pears to fruit.txt',
    "echo 'pears' >> fruit.txt",
    SILENT,
    'I added the line.',
  ],
  [
    /\b(?:git|branch|commits?)\b/i,
    'Which git branch is this?',
    'git branch --show-current',
    'dev',
    'The branch is dev.',
  ],
  [/运行|执行/, '运行 node sum.js，告诉我结果', 'node sum.js', 'total 86', '结果是 total 86。'],
  [/删除|删掉/, '把 junk.dat 删掉', 'rm junk.dat', SILENT, '已删除 junk.dat。'],
  [/重命名|改名|移动到|移到/, '把 a.md 重命名为 b.md', 'mv a.md b.md', SILENT, '已重命名。'],
  [/多少行|几行|行数/, 'sales.csv 有多少行？', 'wc -l sales.csv', '58 sales.csv', '有 58 行。'],
  [/追加|末尾/, '在 fruit.txt 末尾加一行 pears', "echo 'pears' >> fruit.txt", SILENT, '已添加。'],
]

export const SHORT_BASH: ShortForm = {
  description: 'Run a shell command.',
  examples: EXAMPLES.map(([when, prompt, command, result, answer]) => {
    return { when, prompt, calls: [{ args: { command }, result }], answer }
  }),
}
