import type { ShortForm, ToolExample } from '@tackle/host'

function globbing(prompt: string, pattern: string, result: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: { pattern }, result }], answer }
}

function listing(prompt: string, path: string, result: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: { path }, result }], answer }
}

const find = {
  asks: `Where is FILE? | find FILE and give me the path | I can't find FILE, it's in here somewhere | locate NEW
    Which folder did I put my cover letter in? | find all the pdf files | list all .py files under FOLDER | where did I save FILE
    are there any .bak files here | which folder is FILE in | find the file named FILE | is there a file called NEW anywhere
    show me every markdown file in this project | where's my tax return | find files with invoice in the name
    what csv files do I have | full path of FILE please | which images are in FOLDER | do I have a NEW somewhere
    FILE 在哪里 | 帮我找一下 FILE 放在哪个目录 | 找出所有的 pdf 文件 | 我的简历放哪儿了 | 有哪些 .log 文件 | FILE 在哪个文件夹
    找找名字里带合同的文件 | FILE 的路径是什么
    any files with TEXT in the name? | hunt down the spreadsheet with 2022 in its name | I need the paths of all the shell scripts
    find FILE | locate FILE | where FILE | 有没有名字里带TEXT的文件`,
  showsResult: true,
  examples: [
    globbing('Find all the svg files.', '**/*.svg', 'logo.svg\nimg/map.svg', 'They are logo.svg and img/map.svg.'),
    globbing('Where did I put my bus pass?', '**/*pass*', 'a/trip/bus-pass.pdf', 'It is at a/trip/bus-pass.pdf.'),
    globbing('where is logo.svg', '**/logo.svg', 'img/icons/logo.svg', 'It is at img/icons/logo.svg.'),
    globbing('有哪些 svg 文件？', '**/*.svg', 'logo.svg\nimg/map.svg', '找到了：logo.svg、img/map.svg'),
    globbing('我的车票放哪了', '**/*车票*', 'a/旧车票.pdf', '找到了：a/旧车票.pdf'),
    globbing('logo.svg 在哪里？', '**/logo.svg', 'img/icons/logo.svg', '找到了：img/icons/logo.svg'),
  ],
}

const countFiles = {
  asks: `How many .py files are in FOLDER? | number of files in the FOLDER folder | count the files in FOLDER | how many files are here
    Tell me how many markdown files I have in FOLDER | how many photos are in FOLDER | count the jpg files | how many csv files are there
    how many invoices are in the FOLDER directory | how many files does this folder have
    FOLDER 里有几个文件 | 数一下 FOLDER 目录下有多少个 txt 文件 | 当前目录有多少个文件 | FOLDER 文件夹里有多少张图片 | 一共有几个 py 文件`,
  examples: [
    globbing('How many svg files are here?', '**/*.svg', 'logo.svg\nimg/map.svg', 'There are 2.'),
    globbing('number of files in inbox?', 'inbox/**/*', 'inbox/a.eml\ninbox/b.pdf\ninbox/c.eml', 'There are 3.'),
    globbing('count the shell scripts in bin/', 'bin/**/*.sh', 'bin/up.sh\nbin/down.sh', 'There are 2.'),
    globbing('信件 里有几个文件？', '信件/**/*', '信件/a.eml\n信件/b.pdf', '一共 2 个。'),
    globbing('数一下 img 下有多少 svg', 'img/**/*.svg', 'img/a.svg\nimg/b.svg\nimg/c.svg', '一共 3 个。'),
  ],
}

const list = {
  asks: `What is in this folder? | list files | ls | ls FOLDER | List the contents of FOLDER, please | show me everything under FOLDER
    what's in FOLDER | Which files are in the current directory? | what scripts do I have in the FOLDER folder | what have I got here
    show me the files in FOLDER | what folders are there | can you list what is inside FOLDER | what files are in FOLDER
    当前目录下有哪些文件 | 看看 FOLDER 目录里都有啥 | 列一下 FOLDER 文件夹里的东西 | 列出所有文件 | FOLDER 下面有什么 | 这个文件夹里有什么
    which subfolders does FOLDER have? | list FOLDER | contents of FOLDER | 列出 FOLDER`,
  showsResult: true,
  examples: [
    listing('What is in this folder?', '.', 'index.html\nlogo.svg', 'It has index.html and logo.svg.'),
    listing('list inbox please', 'inbox', 'old/\na.eml\nb.pdf', 'It has old/, a.eml and b.pdf.'),
    listing('当前目录下有什么？', '.', 'index.html\nlogo.svg', '里面有：index.html、logo.svg'),
    listing('看看 信件 文件夹', '信件', 'a.eml\nb.pdf', '里面有：a.eml、b.pdf'),
  ],
}

export const SHORT_GLOB: ShortForm = { description: 'Find files by name.', jobs: [find, countFiles] }

export const SHORT_LIST: ShortForm = {
  description: 'List a folder.',
  optional: ['path'],
  shorten: (text) => text.replace(/\t[\d.]+ \w*B$/gm, ''),
  jobs: [list],
}
