import type { ShortForm, ToolExample } from '@tackle/host'

function reading(prompt: string, path: string, text: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: { path }, result: text }], answer }
}

function writing(prompt: string, path: string, content: string, answer: string): ToolExample {
  const result = `Created ${path}: ${Buffer.byteLength(content)} B.`
  return { prompt, calls: [{ args: { path, content }, result }], answer }
}

/** Reads the file, and then edits it. */
function editing(
  prompt: string,
  path: string,
  text: string,
  [from, to]: [string, string],
  answer: string,
): ToolExample {
  const count = text.split(from).length - 1
  const args = { path, old_string: from, new_string: to, ...(count > 1 && { replace_all: true }) }
  const result = `Replaced ${count} ${count > 1 ? 'matches' : 'match'} in ${path}.`
  return {
    prompt,
    calls: [
      { tool: 'read_file', args: { path }, result: text },
      { args, result },
    ],
    answer,
  }
}

export const SHORT_READ: ShortForm = {
  description: 'Read a file.',
  // A small model copies line numbers into its edits and answers.
  shorten: (text) => text.replace(/^\d+\t/gm, ''),
  examples: [
    reading(
      'Who is the owner in docs/team.yml?',
      'docs/team.yml',
      'name: billing\nowner: Priya',
      'The owner is Priya.',
    ),
    {
      // The shortest match of all, so any example that fits better comes after it.
      when: /(?<=\w)\.(?=[a-z])|\b(?:what|which|who|when|how much|read|tell|summari[sz]e)\b(?=.*\w\.[a-z])/i,
      ...reading('What does mail.conf give as the sender?', 'mail.conf', 'relay=mx1\nsender=ops', 'The sender is ops.'),
    },
    {
      when: /\b(?:what|which)\b(?!.*(?:\bfiles?\b|\w\.[a-z])).*\b(?:project|package|repo)\b/i,
      prompt: 'What is this project called?',
      calls: [
        { tool: 'list_files', args: { path: '.' }, result: 'package.json\t90 B\nsrc/' },
        { args: { path: 'package.json' }, result: '{"name": "kiosk", "license": "MIT"}' },
      ],
      answer: 'It is called kiosk.',
    },
    {
      when: /\b(?:how many|count|number of)\b.*\.csv.*|\.csv.*(?:几|多少)[个条].*/i,
      ...reading('How many jobs in jobs.csv are late?', 'jobs.csv', 'id,state\n1,late\n2,done\n3,late', '2 are late.'),
    },
    {
      when: /\b(?:show|print|display)\b(?=.*\w\.[a-z])/i,
      ...reading('Show me the top line of menu.txt', 'menu.txt', 'pea soup\nfish pie', 'The top line is: pea soup'),
    },
    {
      when: /(?<=\.[a-z].*)(?:什么|多少|谁|几|[里中].)|(?:读|看|显示).(?=.*\.[a-z])/i,
      ...reading('db.conf 里的用户是什么？', 'db.conf', 'user=admin\npool=4', '用户是 admin。'),
    },
  ],
}

function appending(prompt: string, path: string, content: string, answer: string): ToolExample {
  const result = `Added to the end of ${path}.`
  return { prompt, calls: [{ args: { path, append: true, content }, result }], answer }
}

export const SHORT_WRITE: ShortForm = {
  description: 'Create a new file, or append to one.',
  optional: ['append'],
  examples: [
    writing('Make a file plan.txt that says Call the bank', 'plan.txt', 'Call the bank\n', 'I created plan.txt.'),
    {
      when: /\b(?:create|write|make|save)\b.*?(?:\bfile\b|\bscript\b|\w\.[a-z]+\b)(?<!(?:copy|backup).*)/i,
      ...writing('Create a script bye.sh that prints Bye', 'bye.sh', 'echo "Bye"\n', 'I created bye.sh.'),
    },
    {
      when: /(?:新建|创建|写一个|写入)(?!.*(?:文件夹|目录))/,
      ...writing('创建文件 memo.txt，内容是“早上好”', 'memo.txt', '早上好\n', '已创建 memo.txt。'),
    },
    {
      when: /\b(?:append|add|put)\b.*?(?: to (?:my |the )?\S*\.\w| (?:end|bottom) of)|\bappend\b/i,
      ...appending('Add pears to fruit.txt', 'fruit.txt', 'pears\n', 'I added the line.'),
    },
    {
      when: /追加|(?:末尾|最后|结尾).{0,2}加|加一[行条句]|加到.*(?:末尾|最后)/,
      ...appending('在 fruit.txt 末尾加一行“梨”', 'fruit.txt', '梨\n', '已添加。'),
    },
  ],
}

export const SHORT_EDIT: ShortForm = {
  description: 'Replace old_string with new_string in a file. Read the file first.',
  optional: ['replace_all'],
  shorten: (text) => text.replace(/\n(?:[-+ \\]|@@).*/g, ''),
  examples: [
    editing(
      'Set workers to 8 in site.toml',
      'site.toml',
      'title = "Shop"\nworkers = 2',
      ['workers = 2', 'workers = 8'],
      'I set workers to 8.',
    ),
    {
      when: /\b(?:change|set|update|bump|turn|switch|enable|disable|increase|decrease|raise|lower)\b.*?\b(?:to|in|from)\b|.*\binstead of\b|\bshould (?:be|say)\b|\b(?:update|change|edit) \S+\.\w/i,
      ...editing(
        'In ui.json, change the theme to dark',
        'ui.json',
        '{\n  "zoom": 1,\n  "theme": "light"\n}',
        ['"theme": "light"', '"theme": "dark"'],
        'I changed the theme to dark.',
      ),
    },
    {
      when: /\b(?:fix|repair|bug)\b(?!.*(?:typo|spell))/i,
      ...editing(
        'area in geo.py gives wrong results. Fix it.',
        'geo.py',
        'def area(w, h):\n    return w + h',
        ['return w + h', 'return w * h'],
        'I fixed area: it now multiplies.',
      ),
    },
    {
      when: /\b(?:typos?|spelling|misspel+\w*|correct)\b/i,
      ...editing(
        'Fix the typo in faq.md',
        'faq.md',
        '# FAQ\nSend us your adress.',
        ['your adress', 'your address'],
        'I changed "adress" to "address".',
      ),
    },
    {
      when: /\breplace\b|\brename (?:the )?(?:function|variable|class|method)\b/i,
      ...editing(
        'Replace cat with dog in pets.md',
        'pets.md',
        'A cat.\nFeed the cat.',
        ['cat', 'dog'],
        'I replaced cat with dog.',
      ),
    },
    {
      when: /\b(?:remove|delete|drop|take)\b.*\b(?:(?:lines?|rows?)\b|(?:from|off|out of) (?:[\w ]+ )?\S*\.\w)/i,
      ...editing(
        'Delete the proxy line from net.cfg',
        'net.cfg',
        'dns=on\nproxy=none\nmtu=1500',
        ['proxy=none\n', ''],
        'I deleted the line.',
      ),
    },
    {
      when: /改[成为正好到]?.|换成.|替换.|设[为成置].|修[复好一].?/,
      ...editing('把 web.ini 里的语言改成 zh', 'web.ini', 'lang=en\nsize=12', ['lang=en', 'lang=zh'], '已改成 zh。'),
    },
    {
      when: /\.[a-z]+ ?(?:文件)?[里中].*(?:删|去掉).*|(?:删|去掉).*\.[a-z]+ ?[里中].*/i,
      ...editing('删掉 net.cfg 里 proxy 那一行', 'net.cfg', 'proxy=no\nmtu=1500', ['proxy=no\n', ''], '已删除。'),
    },
  ],
}

export const SHORT_GLOB: ShortForm = {
  description: 'Find files by name.',
  examples: [
    {
      when: /\b(?:find|list|which|what|where)\b.*?(?:(?<!\bthe|\bwhat|\bwhich|\ball|\blist) files\b|\b(?:named|called)\b)/i,
      prompt: 'Find all the svg files.',
      calls: [{ args: { pattern: '**/*.svg' }, result: 'logo.svg\nimg/map.svg' }],
      answer: 'logo.svg and img/map.svg.',
    },
    {
      when: /\b(?:find|locate|where(?:'s| is| did I \w+)) (?:the |my )?(?:file )?\S+\.[a-z]+/i,
      prompt: 'Where is the file logo.svg?',
      calls: [{ args: { pattern: '**/logo.svg' }, result: 'img/icons/logo.svg' }],
      answer: 'It is at img/icons/logo.svg.',
    },
    {
      when: /\.[a-z]+ ?(?:这个)?(?:文件)?放?在哪|找.{0,3} ?\S+\.[a-z]+(?! ?[里中a-z])/i,
      prompt: 'logo.svg 在哪里？',
      calls: [{ args: { pattern: '**/logo.svg' }, result: 'img/icons/logo.svg' }],
      answer: '在 img/icons/logo.svg。',
    },
  ],
}

export const SHORT_LIST: ShortForm = {
  description: 'List a folder.',
  optional: ['path'],
  examples: [
    {
      when: /\b(?:what|list|show|how many files)\b.*(?:\b(?:folder|directory|here)\b|\/(?!\w))|\blist (?:all |the )*(?:files|contents)\b(?!.*\w\.[a-z])/i,
      prompt: 'What is in this folder?',
      calls: [{ args: { path: '.' }, result: 'index.html\t2 KiB\nlogo.svg\t310 B' }],
      answer: 'It has 2 files: index.html and logo.svg.',
    },
    {
      when: /(?:文件夹|目录).*(?:哪些|什么|几个|多少|东西|啥)|列出|列一下/,
      prompt: '当前目录下有什么？',
      calls: [{ args: { path: '.' }, result: 'index.html\t2 KiB\nlogo.svg\t310 B' }],
      answer: '有 index.html 和 logo.svg。',
    },
  ],
}
