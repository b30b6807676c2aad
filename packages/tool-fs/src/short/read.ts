import type { ShortForm, ToolExample } from '@tackle/host'

function reading(prompt: string, path: string, text: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: { path }, result: text }], answer }
}

const lookUp = {
  asks: `What is the port in FILE? | which version does FILE use | what's the timeout set to in FILE | who wrote FILE
    Check FILE and tell me the database name | look in FILE, when is the meeting | According to FILE, how much is a ticket?
    I need the wifi password, it's in FILE | status of order 12 in FILE pls | what does FILE say about parking
    how much is the lamp in FILE | Is debug enabled in FILE? | does FILE list numpy | price of milk in FILE?
    read FILE and give me the phone number | what time does the shop close? see FILE | get the email for Anna from FILE
    could you look up the room number in FILE | find the due date in FILE | where is the party, per FILE
    Summarize FILE | what is FILE about | what does SCRIPT do | explain SCRIPT | what's the title of FILE
    how many eggs does the recipe in FILE need | how many workers is FILE set to | how long is the warranty in FILE
    which host does FILE point to | tell me the value of LIMIT in SCRIPT | what is the latest entry in FILE
    what error is in FILE | Can you check what log level FILE has? | who is on duty on Friday? it's in FILE
    remind me what day the dentist is, it should be in FILE | what port does SCRIPT listen on | what score did Tom get in FILE
    need the booking code from FILE | what was the last message in FILE | I'm making the soup in FILE, how long does it cook?
    give me the address from FILE | pull the total out of FILE | tell me the API url in FILE | is the cache switched on in SCRIPT?
    what's the value of retries in FILE | which user does FILE log in as | I forgot my locker number, it is in FILE
    can you check FILE for the flight number | name of the author in FILE | what's the first step in FILE | is Tom on the list in FILE
    add up the amounts in FILE | what's the total of the price column in FILE | average score in FILE? | who scored highest in FILE
    FILE 里的金额加起来是多少 | FILE 里谁的分数最高
    FILE 里的端口是多少 | 看一下 FILE 里配的数据库名叫什么 | 查一下 FILE，日志目录设在哪儿 | FILE 里说哪天开会
    帮我看下 FILE 里张三的电话 | 请问 FILE 里最新的版本号是多少 | FILE 中苹果多少钱 | 读一下 FILE，告诉我负责人是谁
    根据 FILE，周五谁值班 | FILE 里超时设置的是几秒 | FILE 讲了什么 | FILE 里有没有开启调试 | 查查 FILE 里几点发车
    FILE 里最大连接数是多少 | 从 FILE 里找一下小王的邮箱 | 会议在哪个房间？看 FILE | FILE 里写的密码是啥 | FILE 里螺丝还剩多少个
    what does SCRIPT actually do? don't run it | how often do I water the fern, going by FILE | according | what FILE | who FILE
    when FILE | which FILE | FILE 是多少 | FILE 是什么 | FILE 是啥 | FILE 是谁`,
  examples: [
    reading(
      'Who is the owner in docs/team.yml?',
      'docs/team.yml',
      'name: billing\nowner: Priya',
      'The owner is Priya.',
    ),
    reading(
      'state of job 72 in jobs.csv pls',
      'jobs.csv',
      'id,task,state\n71,scan,late\n72,print,queued',
      'The state of job 72 is queued.',
    ),
    reading(
      'Check mail.conf and tell me where the spool is kept',
      'mail.conf',
      'relay = mx1\nspool_dir = /srv/out\nretry = 15',
      'The spool_dir is /srv/out.',
    ),
    reading('db.conf 里的用户是什么？', 'db.conf', 'pool=4\nuser=admin', '文件里写着：user=admin'),
    reading('看下 水果.csv 里梨的价格', '水果.csv', '名称,价格,库存\n桃,5,30\n梨,7,12', '梨的价格是 7。'),
    reading(
      '查一下 ui.yml 的字体大小',
      'ui.yml',
      'theme: dark\nfont_size: 14\nwrap: true',
      '文件里写着：font_size: 14',
    ),
  ],
}

const show = {
  asks: `show me FILE | cat FILE | print the contents of FILE | what's in FILE? | open FILE | read FILE | display FILE
    What does FILE say? | read me FILE please | let me see what is written in FILE | what is on my list in FILE
    Read FILE and tell me what it says | list the items in FILE | what do I need to buy according to FILE
    显示 FILE 的内容 | 看看 FILE | FILE 里写了什么 | 打开 FILE | 读一下 FILE | FILE 的内容是什么 | 把 FILE 念给我听 | FILE 里都有啥`,
  showsResult: true,
  examples: [
    reading("What's in menu.txt?", 'menu.txt', 'pea soup\nfish pie', 'It says:\npea soup\nfish pie'),
    reading('show notes/door.md', 'notes/door.md', 'The code is 4471.', 'It says:\nThe code is 4471.'),
    reading('看看 菜单.txt', '菜单.txt', '面条\n米饭', '内容是：\n面条\n米饭'),
    reading('a/door.md 里写了什么', 'a/door.md', 'code 4471', '内容是：\ncode 4471'),
  ],
}

const count = {
  asks: `how many errors are in FILE | Count the ERROR lines in FILE | how many rows does FILE have, without the header?
    how many times does TEXT appear in FILE | number of entries in FILE | how many orders in FILE are unpaid
    how many lines are in FILE | line count of FILE | count the lines of FILE that contain TEXT | how many 500s in FILE?
    how often is timeout mentioned in FILE | Could you tell me how many people are listed in FILE? | count the TODOs in SCRIPT
    how many items are on the list in FILE | how many failed logins does FILE show | how many tasks in FILE are still open
    FILE 里TEXT出现了几次 | FILE 一共有多少行 | 数一下 FILE 里有几单是已发货的 | FILE 里有多少条记录 | 统计 FILE 中 ERROR 的行数
    FILE 有几行 | 帮我数数 FILE 里有多少人 | FILE 里一共几条警告 | FILE 名单上有几个人
    count FILE | how many FILE | tally FILE | 统计 FILE | FILE 几条 | FILE 几次`,
  examples: [
    reading('How many jobs in jobs.csv are late?', 'jobs.csv', 'id,state\n1,late\n2,done\n3,late', 'There are 2.'),
    reading('count the lines in a/pets.txt', 'a/pets.txt', 'cat\ndog\nhen', 'There are 3.'),
    reading('数一下 活动.csv 里有几个取消的', '活动.csv', '编号,状态\n1,取消\n2,完成\n3,取消', '一共 2 个。'),
    reading('a/pets.txt 有几行', 'a/pets.txt', 'cat\ndog\nhen', '一共 3 行。'),
  ],
}

function looking(prompt: string, files: string, path: string, text: string, answer: string): ToolExample {
  const listing = { tool: 'glob_files', args: { pattern: '**/*' }, result: files }
  return { prompt, calls: [listing, { args: { path }, result: text }], answer }
}

const lookAround = {
  asks: `What is this project called? | what license is this project under | what version is this package
    remind me what's on my shopping list | what's on my todo list | what does the readme say about installing
    what port does this app use | what is the timeout in the config | when is my appointment, check my notes
    who is the author of this repo | what dependencies does this project have | what did I write in my notes about the trip
    这个项目叫什么名字 | 这个项目的版本号是多少 | 我的购物清单上有什么 | 配置文件里的端口是多少 | 这个项目用的什么许可证
    how do I install this, going by the readme`,
  examples: [
    looking(
      'What is this project called?',
      'src/a.js\npackage.json',
      'package.json',
      '{"name": "kiosk", "main": "src/a.js"}',
      'It is called kiosk.',
    ),
    looking(
      "what's on my packing list",
      'budget.csv\nlists/packing.txt',
      'lists/packing.txt',
      'tent\nmap',
      'It has: tent, map.',
    ),
    looking('配置里的用户是什么？', 'main.py\ndb.conf', 'db.conf', 'pool=4\nuser=admin', '文件里写着：user=admin'),
    looking('我的行李清单上有啥', '账单.csv\n行李.txt', '行李.txt', '帐篷\n地图', '文件里写着：帐篷、地图'),
  ],
}

export const SHORT_READ: ShortForm = {
  description: 'Read a file.',
  // A small model copies line numbers into its edits and answers.
  shorten: (text) => text.replace(/^\d+\t/gm, ''),
  jobs: [lookUp, show, count, lookAround],
}
