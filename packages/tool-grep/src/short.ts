import type { ShortForm, ToolExample } from '@tackle/host'

function searching(prompt: string, pattern: string, result: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: { ignore_case: true, pattern }, result }], answer }
}

const search = {
  asks: `Which file mentions the warranty? | where is formatPrice defined | find the file that contains INV-209 | grep for TODO
    which of the logs has a timeout in it | I left a TODO in one of these files, which one? | search for TEXT in FOLDER
    One of the pages still links to NEW. Which? | which file defines the function parse | where do we use API_KEY
    in which note did I write about the dentist | which recipe uses coconut | look for TEXT in all files | who calls sendMail
    which config has the address 10.0.0.5 | find where the word refund appears | which files in FOLDER import requests
    does any file here mention Berlin | what file has TEXT in it | which script sets the PATH | what line of FILE has TEXT
    哪个文件里提到了报销 | 搜一下哪个配置文件写了 192.168.1.1 | 帮我找找 MAX_RETRY 是在哪个文件里定义的 | 哪个文件里有TEXT这几个字
    查找包含TEXT的文件 | FOLDER 里哪份记录提到了预算 | 在所有文件里搜索TEXT | 哪些文件用到了 axios | 哪个日志里出现了超时
    find every place that still has the old domain NEW | what config sets MAX_UPLOAD | Is the name Kim anywhere in these files?
    I wrote down a locker code somewhere, can you dig it up? | do any of these letters mention a deposit | show all lines with TEXT
    search | grep | mentions | contains | talks about | refers to | defined | 搜 | 提到 | 包含 | 哪个文件`,
  showsResult: true,
  examples: [
    searching(
      'Where is the function sendMail defined?',
      'sendMail',
      'lib/post.js:12:function sendMail(to) {',
      'It is in lib/post.js, line 12.',
    ),
    searching('which of my notes talks about a refund', 'refund', 'a/may.md:3:No Refund.', 'It is in a/may.md.'),
    searching('find the file with "gate B7" in it', 'gate B7', 'trip.txt:2:at gate B7', 'It is in trip.txt.'),
    searching('哪个文件里提到了发票？', '发票', 'docs/pay.md:3:发票 30', '在 docs/pay.md 里。'),
    searching('搜一下 sendMail 在哪定义的', 'sendMail', 'post.js:12:function sendMail() {', '在 post.js 里。'),
    searching('找找哪份记录写了“停电”', '停电', '五月.txt:1:下午停电', '在 五月.txt 里。'),
  ],
}

export const SHORT_GREP: ShortForm = {
  description: 'Search all files for a word.',
  optional: ['ignore_case'],
  jobs: [search],
}
