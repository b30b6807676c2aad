import type { ShortForm, ToolExample } from '@tackle/host'

/** Reads the file, and then edits it. */
function editing(prompt: string, path: string, text: string, args: Record<string, unknown>): ToolExample {
  const calls = [
    { tool: 'read_file', args: { path }, result: text },
    { args, result: `Replaced 1 match in ${path}.` },
  ]
  return { prompt, calls, answer: /[一-鿿]/.test(prompt) ? '已改好。' : `I changed ${path}.` }
}

function changing(prompt: string, path: string, text: string, from: string, to: string): ToolExample {
  return editing(prompt, path, text, { path, old_string: from, new_string: to })
}

function replacing(prompt: string, path: string, text: string, from: string, to: string): ToolExample {
  return editing(prompt, path, text, { replace_all: true, path, old_string: from, new_string: to })
}

function removing(prompt: string, path: string, text: string, line: string): ToolExample {
  return editing(prompt, path, text, { new_string: '', path, old_string: `${line}\n` })
}

const change = {
  asks: `Set the port to 8080 in FILE | change the timeout in FILE from 30 to 60 | In FILE, change the theme to dark
    bump the version in FILE to 1.2.0 | turn debug off in SCRIPT | enable logging in FILE | disable the cache in FILE
    update the year in FILE to 2030 | we have 14 chairs now, update FILE | the price of tea in FILE should be 3.50
    In FILE the closing time should be 16:00 instead of 14:00 | switch the language to French in FILE | make the title in FILE say TEXT
    raise the limit in FILE to 50 | lower the volume to 20 in FILE please | mark the laundry as done in FILE
    the meeting moved to room 4, please fix FILE | Anna's new number is 555-0101, can you put that in FILE | set MAX to 5 in SCRIPT
    edit FILE so that retries is 5 | FILE: workers = 8 | comment out the proxy line in FILE | uncomment the port line in FILE
    change the host in FILE to NEW | correct the date in FILE to 5 May | increase max_size to 200 in FILE
    把 FILE 里的端口改成 8080 | FILE 里牛肉面的价格改为 26 | 把 FILE 的超时从 30 改到 60 | 请将 FILE 中的 debug 设为 false
    会议改到二号会议室了，麻烦把 FILE 里的地点改一下 | 关掉 FILE 里的调试 | 把 FILE 的版本号升到 2.0 | FILE 里音量调到 50
    更新 FILE，小王的电话换成 123 | SCRIPT 里的税率应该是 0.13，请改正 | 把 FILE 里的开关打开
    set LEVEL=error in FILE | make the heading of FILE TEXT | My new email is NEW, update FILE | flip verbose to true in FILE
    set FILE | change FILE | update FILE | modify FILE | adjust FILE | reduce FILE | decrease FILE | toggle FILE | tick off FILE
    活动改到下周三了，帮我更新下 FILE | 修改 FILE | FILE 设置成 | FILE 改成`,
  examples: [
    changing('Set workers to 8 in site.toml', 'site.toml', 'title = "Shop"\nworkers = 2', 'workers = 2', 'workers = 8'),
    changing(
      'turn sound off in ui.json',
      'ui.json',
      '{\n  "sound": true,\n  "zoom": 1\n}',
      '"sound": true,',
      '"sound": false,',
    ),
    changing(
      'Figs cost 4.20 now, please update a/fruit.csv',
      'a/fruit.csv',
      'name,price,stock\nfig,3.90,12\nplum,2.10,7',
      'fig,3.90,12',
      'fig,4.20,12',
    ),
    changing('把 web.ini 里的语言改成 zh', 'web.ini', '; 界面\nlang=en\nsize=12', 'lang=en', 'lang=zh'),
    changing('活动.txt 里的地点改为公园', '活动.txt', '时间：周六\n地点：操场', '地点：操场', '地点：公园'),
    changing('把 水果.csv 里梨的价格调到 9', '水果.csv', '名称,价格,库存\n桃,5,30\n梨,7,12', '梨,7,12', '梨,9,12'),
  ],
}

const replace = {
  asks: `Replace cat with dog in FILE | replace every TEXT with TEXT in FILE | change all TEXT to TEXT in FILE
    rename the function foo to bar in SCRIPT | rename the variable x to total in SCRIPT | swap http for https throughout FILE
    Make SCRIPT use prod instead of staging | Fix the typo TEXT in FILE | in FILE, TEXT should be TEXT | change TEXT to TEXT in FILE
    FILE says Jon everywhere but it should be John | replace all occurrences of colour with color in FILE
    TEXT is misspelled in FILE, it should be TEXT | correct the spelling of recieve in FILE
    把 FILE 里的TEXT改成TEXT | 把 FILE 中所有的TEXT替换为TEXT | FILE 里的旧公司名全部换成新的 | FILE 里有个错别字，TEXT应该是TEXT
    将 FILE 里的 foo 都替换成 bar
    replace FILE | substitute FILE | 替换 FILE`,
  examples: [
    replacing('Replace cat with dog in pets.md', 'pets.md', 'A cat.\nFeed the cat.', 'cat', 'dog'),
    replacing('Fix the typo "adress" in faq.md', 'faq.md', '# FAQ\nSend us your adress.', 'adress', 'address'),
    replacing('make a/sync.sh use /srv/b instead of /srv/a', 'a/sync.sh', 'cp x /srv/a/x', '/srv/a', '/srv/b'),
    replacing('把 活动.txt 里的“操场”改成“公园”', '活动.txt', '在操场集合', '操场', '公园'),
    replacing('信.md 里的小林都换成老何', '信.md', '小林你好\n祝小林顺利', '小林', '老何'),
  ],
}

const fix = {
  asks: `SCRIPT has a syntax error, can you fix it? | fix the bug in SCRIPT | SCRIPT crashes with TEXT. Fix it.
    FILE won't parse, I think a comma is missing | fix the missing quote in SCRIPT | SCRIPT says name is not defined, pls fix
    The function add in SCRIPT subtracts. Fix it, so that node SCRIPT passes | there's a typo in FILE, please correct it
    the heading in FILE is closed with the wrong tag | SCRIPT doesn't run, repair it | FILE is invalid JSON, make it valid
    SCRIPT fails. Find the bug in SCRIPT and fix it | SCRIPT is missing a colon | SCRIPT gives the wrong total, sort it out
    something is broken in SCRIPT, a bracket I think | SCRIPT forgot an import | there is a trailing comma in FILE that breaks it
    SCRIPT 运行报错了，帮我修一下 | SCRIPT 少了个括号跑不起来，请改好 | FILE 多了个逗号解析不了，修复一下 | 修复 SCRIPT 里的语法错误
    SCRIPT 算出来的结果不对，帮我改改 | SCRIPT 里变量名拼错了，修一下 | FILE 格式有问题，修好它
    something's broken in FILE, the yaml is invalid | fix FILE | repair FILE | debug SCRIPT | 修 FILE`,
  examples: [
    changing(
      'area in geo.py gives wrong results. Fix it.',
      'geo.py',
      'def area(w, h):\n    return w + h',
      'return w + h',
      'return w * h',
    ),
    changing('a.py has a syntax error', 'a.py', 'n = 2\nif n > 1\n    print(n)', 'if n > 1', 'if n > 1:'),
    changing(
      'b.js says totl is not defined, pls fix',
      'b.js',
      'const total = 4;\nconsole.log(totl);',
      'console.log(totl);',
      'console.log(total);',
    ),
    changing('c.py 报错了，帮我修一下', 'c.py', 'n = 2\nprint(n\nprint(3)', 'print(n', 'print(n)'),
    changing('d.js 里名字拼错了，请改好', 'd.js', 'let total = 4\nalert(totl)', 'alert(totl)', 'alert(total)'),
  ],
}

const remove = {
  asks: `Delete the proxy line from FILE | remove milk from FILE | Take the umbrella off the list in FILE
    delete the Porto row from FILE, that shop has closed | drop lodash from FILE | remove the console.log line from SCRIPT
    get rid of the line that says TEXT in FILE | Tom isn't coming, take him out of FILE | remove the last line of FILE
    cross bread off FILE | delete the entry for printer in FILE | I bought the eggs, remove them from FILE | delete line 3 of FILE
    删掉 FILE 里 proxy 那一行 | 把 FILE 里的牛奶去掉 | 从 FILE 中删除张三 | FILE 里TEXT这条删了 | 小李不来了，把他从 FILE 里移除
    把 FILE 里带TEXT的那行删除
    Ben left, so he shouldn't be in FILE any more | we don't need the dist entry in FILE | strip the comment out of FILE
    get rid of the blank line in FILE | remove line FILE | delete row FILE | scratch tea from FILE | FILE 里去掉`,
  examples: [
    removing('Delete the proxy line from net.cfg', 'net.cfg', 'dns=on\nproxy=none\nmtu=1500', 'proxy=none'),
    removing('take figs off the list in a/buy.md', 'a/buy.md', '- plums\n- figs\n- tea', '- figs'),
    removing('把 名单.csv 里的老何删掉', '名单.csv', '小林,2\n老何,5\n阿文,1', '老何,5'),
    removing('删掉 net.cfg 里 proxy 那一行', 'net.cfg', 'proxy=no\nmtu=1500', 'proxy=no'),
  ],
}

export const SHORT_EDIT: ShortForm = {
  description: 'Replace old_string with new_string in a file. Read the file first.',
  optional: ['replace_all'],
  shorten: (text) => text.replace(/\n(?:[-+ \\]|@@).*/g, ''),
  jobs: [change, replace, fix, remove],
}
