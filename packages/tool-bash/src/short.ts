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
  [
    /\b(?:run|execute)\b|\brunning \S+\.\w|`.*`|\b(?:print|output)s?\W*$/i,
    'Run make lint and tell me how it went.',
    'make lint',
    'ok db.c\nwarning: unused size in ui.c',
    'It printed "ok db.c" and "warning: unused size in ui.c".',
  ],
  [
    /(?:run|execute|运行|执行|跑)(?:一下)? ?[\w/-]+\.sh\b/i,
    'Run setup.sh',
    'bash setup.sh',
    'disk ok',
    'It printed "disk ok".',
  ],
  [
    /\b(?:\w+sum|md5|sha-?\d+|hash)\b|校验|哈希/i,
    'What is the MD5 of a.iso?',
    'md5sum a.iso',
    '9e107d  a.iso',
    '9e107d',
  ],
  [
    /\b(?:how (?:big|large)|size of)\b(?!.*\b(?:disk|drive|memory|RAM)\b)|(?:\.\w+|文件夹?|目录) ?有?多大/i,
    'How big is video.mp4?',
    'du -sh --apparent-size video.mp4',
    '14M\tvideo.mp4',
    'It is 14 MB.',
  ],
  [/\b(?:executable|permissions?|chmod)\b|权限/i, 'Make go.sh executable', 'chmod +x go.sh', SILENT, 'It is now.'],
  [
    /\b(?:save|write|put|store)\b.*\b(?:date|time|output|user ?(?:name)?|host ?name|kernel|uptime|list of)\b.*\b(?:in|to|into) \S+\.\w/i,
    'Save who I am to me.txt',
    'whoami > me.txt',
    SILENT,
    'I saved it.',
  ],
  [
    /\bwho am i\b|\bwhoami\b|\b(?:which|what) user\b(?!.*\w\.[a-z])|\bmy user ?name\b|当前.{0,3}用户/i,
    'Who am I?',
    'whoami',
    'ops',
    'You are ops.',
  ],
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
  [
    /(?<!\S)(?:copy|back ?up|duplicate) .*\.\w/i,
    'Back up site.cfg: copy it to site.old',
    'cp site.cfg site.old',
    SILENT,
    'I copied it.',
  ],
  [
    /\b(?:delete|remove|erase|get rid of)\b(?!.*\b(?:lines?|rows?|entry|from)\b)/i,
    'Remove the file junk.dat',
    'rm junk.dat',
    SILENT,
    'I removed it.',
  ],
  [
    /\b(?:delete|remove|erase)\b.*\b(?:from|in|under) (?:the |my )?\S+(?: folder| directory|\/(?!\w))/i,
    'Remove junk.dat from the cache folder',
    'rm cache/junk.dat',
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
    /\b(?:git|branch|commits?)\b/i,
    'Which git branch is this?',
    'git branch --show-current',
    'dev',
    'The branch is dev.',
  ],
  [
    /(?:运行(?!了多)|执行|跑一?下|跑一遍).?/,
    '运行 node sum.js，告诉我结果',
    'node sum.js',
    'total 86',
    '结果是 total 86。',
  ],
  [/删[除掉了].?/, '把 junk.dat 删掉', 'rm junk.dat', SILENT, '已删除 junk.dat。'],
  [/重命名.|改名..|名字改./, '把 a.md 重命名为 b.md', 'mv a.md b.md', SILENT, '已重命名。'],
  [/[移挪]动?[到进].*/, '把 a.md 移到 docs 文件夹', 'mv a.md docs/', SILENT, '已移动。'],
  [/(?:复制|拷贝|备份).*/, '把 合同.md 复制一份，叫 旧.md', 'cp 合同.md 旧.md', SILENT, '已复制。'],
  [/建.*(?:文件夹|目录)(?![里下中])/, '新建一个文件夹 照片', 'mkdir -p 照片', SILENT, '已创建。'],
  [/多少行|几行|行数/, 'sales.csv 有多少行？', 'wc -l sales.csv', '58 sales.csv', '有 58 行。'],
]

export const SHORT_BASH: ShortForm = {
  description: 'Run a shell command.',
  examples: EXAMPLES.map(([when, prompt, command, result, answer]) => {
    return { when, prompt, calls: [{ args: { command }, result }], answer }
  }),
}
