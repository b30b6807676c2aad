import type { ShortForm, ToolExample } from '@tackle/host'

function printing(prompt: string, command: string, result: string): ToolExample {
  const answer = `${/[一-鿿]/.test(prompt) ? '输出是：' : 'It printed: '}${result}`
  return { prompt, calls: [{ args: { command }, result }], answer }
}

function doing(prompt: string, command: string): ToolExample {
  const answer = /[一-鿿]/.test(prompt) ? '已完成。' : 'Done.'
  return { prompt, calls: [{ args: { command }, result: '[No output.]' }], answer }
}

const run = {
  asks: `Run SCRIPT and tell me what it prints | run SCRIPT, what does it say? | please run SCRIPT and let me know how it went
    what do i get when i run node SCRIPT | Run python3 SCRIPT. Does anything fail? | Try running SCRIPT and tell me what error it gives
    What does SCRIPT --version print? | Run SCRIPT with 26 as the argument and give me the result | execute SCRIPT | bash SCRIPT
    run the tests | do the tests in SCRIPT pass | what's the output of SCRIPT | run TEXT | run make and tell me the result
    use SCRIPT to convert 30 | kick off SCRIPT for me | run SCRIPT on FILE, what total does it report | python3 SCRIPT
    what exit code does SCRIPT give | can you run npm test | run SCRIPT and tell me how many rows it found
    运行一下 SCRIPT，结果是多少 | 跑一下 SCRIPT 看看输出啥 | 请用 node 执行 SCRIPT，告诉我输出 | 执行 SCRIPT，参数是 5
    运行 sh SCRIPT，告诉我输出的版本号 | 跑下测试看看过没过 | SCRIPT 跑出来是什么 | 帮我执行TEXT | 运行 SCRIPT 看报什么错
    Does SCRIPT exit cleanly? | kick off the build with make | run SCRIPT | COMMAND | what does COMMAND say | execute | launch SCRIPT | 运行 | 执行 | 跑`,
  showsResult: true,
  examples: [
    printing('Run make lint. How did it go?', 'make lint', 'warning: unused size'),
    printing('run setup.sh please', 'bash setup.sh', 'disk ok'),
    printing('what does a/tax.py give for 40?', 'python3 a/tax.py 40', 'tax: 7.6'),
    printing('Run sum.js and tell me the total', 'node sum.js', 'total 86'),
    printing('跑一下 setup.sh 看看', 'bash setup.sh', 'disk ok'),
    printing('用 40 作参数执行 a/tax.py', 'python3 a/tax.py 40', '税 7.6'),
    printing('运行 sum.js，告诉我结果', 'node sum.js', 'total 86'),
  ],
}

const measure = {
  asks: `What is the MD5 of FILE? | sha256sum FILE and give me the hash | checksum of FILE | How big is FILE? | size of the FOLDER folder
    Word count of FILE? | how many words are in FILE | show me the last line of FILE | what's the first line of FILE
    print the last 3 lines of FILE | how many bytes is FILE | what are the permissions on FILE | first two lines of FILE please
    which file in FOLDER is the biggest | what's the largest file here | which is the newest file in FOLDER | sort FILE and show me
    what is the difference between FILE and FILE | are FILE and FILE the same | how many characters does FILE have
    FILE 有多大 | 算一下 FILE 的 MD5 | FILE 的最后一行是什么 | 显示 FILE 的前三行 | FOLDER 里哪个文件最大 | FILE 有多少个单词
    FILE 的第一行写的啥 | FOLDER 文件夹占多少空间
    who owns FILE | when was FILE last modified | total lines of code in FOLDER | which files changed in the last two days
    size | checksum | hash | biggest | smallest | 看下 FILE 的权限 | FILE 一共多少字`,
  showsResult: true,
  examples: [
    printing('What is the MD5 of a.iso?', 'md5sum a.iso', '9e107d  a.iso'),
    printing('How big is clip.mp4?', 'du -sh --apparent-size clip.mp4', '14M\tclip.mp4'),
    printing('which file in inbox is the largest', 'ls -S inbox | head -n 1', 'scan.pdf'),
    printing('words in essay.md?', 'wc -w essay.md', '58 essay.md'),
    printing('Show the last line of a/web.log', 'tail -n 1 a/web.log', 'stopped'),
    printing('clip.mp4 有多大', 'du -sh --apparent-size clip.mp4', '14M\tclip.mp4'),
    printing('inbox 里哪个文件最大', 'ls -S inbox | head -n 1', 'scan.pdf'),
    printing('看下 菜单.txt 的第一行', 'head -n 1 菜单.txt', '面条'),
    printing('web.log 最后一行是什么', 'tail -n 1 web.log', 'stopped'),
  ],
}

const ask = {
  asks: `Who am I? | which user am I logged in as | what's my username | what time is it | what is today's date | what day is it | which git branch is this
    what version of python is installed | which node version do I have | is git installed | what shell am I using | pwd
    what directory am I in | what's my home folder | what was the last commit | git status | what is the PATH variable
    where is python3 installed | what timezone is this machine in | which time zone is the computer set to | what's the load average | how many processes are running
    what CPU model is this | what's my user id | which version of bash is this
    当前用户是谁 | 现在几点了 | 今天几号 | 装的 Python 是什么版本 | 当前在哪个目录 | 现在是哪个 git 分支 | node 版本是多少 | 我是用哪个账号登录的
    which ports are listening | what drives are mounted | which process is eating the most memory | do I have a graphics card
    what's my IP address | is there any swap | what locale is set | what is the value of the HOME environment variable
    我的主目录路径是什么 | 我用的是哪个 shell | 环境变量 PATH 的值 | 现在有多少个进程 | 系统负载高不高 | 本机 IP 是多少
    看看有哪些网卡 | 这台机器装 Java 了吗 | 系统时区是什么`,
  showsResult: true,
  examples: [
    printing('Who am I?', 'whoami', 'ops'),
    printing('Which git branch is this?', 'git branch --show-current', 'dev'),
    printing('what folder am i in', 'pwd', '/srv/app'),
    printing('where is git installed', 'which git', '/usr/bin/git'),
    printing('Which Python do I have?', 'python3 --version', 'Python 3.8.2'),
    printing('当前用户是谁', 'whoami', 'ops'),
    printing('现在几点', 'date', 'Mon May  4 10:12:00 UTC 2020'),
    printing('我在哪个目录', 'pwd', '/srv/app'),
    printing('git 装在哪里', 'which git', '/usr/bin/git'),
    printing('Python 是什么版本', 'python3 --version', 'Python 3.8.2'),
  ],
}

const save = {
  asks: `Save this machine's hostname to NEW | write the name of the user i am logged in as into NEW | put today's date in NEW
    Put the CPU architecture of this computer in NEW | save the output of SCRIPT to NEW | write the list of files in FOLDER to NEW
    sort FILE and save it as NEW | run SCRIPT and store the result in NEW | combine FILE and FILE into NEW | dump the kernel version into NEW
    copy the ERROR lines of FILE into NEW | save the first 5 lines of FILE to NEW | make SCRIPT executable | chmod FILE to 600
    unzip FILE | pack FOLDER into NEW | empty FILE | sort the lines in FILE alphabetically
    把主机名保存到 NEW | 把今天的日期写到 NEW 里 | 运行 SCRIPT 并把输出存到 NEW | 把 FILE 排序后存为 NEW | 把 FILE 和 FILE 合并成 NEW
    给 SCRIPT 加上执行权限
    store the diff of FILE and FILE as NEW | zip up the FOLDER folder | extract FILE | compress FILE | 把 FILE 解压一下 | 打包 FOLDER`,
  examples: [
    doing('Make go.sh executable', 'chmod +x go.sh'),
    doing('sort pets.txt into sorted.txt', 'sort pets.txt -o sorted.txt'),
    doing('put what tax.py prints in tax.out', 'python3 tax.py > tax.out'),
    doing('Write the kernel version to k.txt', 'uname -r > k.txt'),
    doing('Save the name of the current user to me.txt', 'whoami > me.txt'),
    doing('给 go.sh 加执行权限', 'chmod +x go.sh'),
    doing('把 tax.py 的输出存到 tax.out', 'python3 tax.py > tax.out'),
    doing('把今天的日期写进 日期.txt', 'date +%F > 日期.txt'),
  ],
}

const copy = {
  asks: `copy FILE to NEW | Back up FILE as NEW | I'd like a copy of FILE in the FOLDER folder | duplicate FILE and call it NEW
    make a backup of FILE | make a copy of FILE named NEW | copy FILE into FOLDER | cp FILE NEW | create NEW from FILE
    copy the FOLDER folder to backup | before I edit FILE, save a copy as NEW
    帮我把 FILE 复制一份，叫 NEW | 备份一下 FILE | 把 FILE 拷贝到 FOLDER 目录 | 复制 FILE 为 NEW | 给 FILE 做个备份，命名为 NEW
    Please copy all the jpgs to FOLDER | put a copy of FILE in FOLDER | copy | duplicate | clone FILE | 复制 | 拷贝 | 备份`,
  examples: [
    doing('Back up site.cfg as site.old', 'cp -r site.cfg site.old'),
    doing('I want a copy of a/cv.pdf in the docs folder', 'cp -r a/cv.pdf docs/'),
    doing('把 合同.md 复制一份，叫 旧.md', 'cp -r 合同.md 旧.md'),
    doing('拷贝 cv.pdf 到 资料 文件夹', 'cp -r cv.pdf 资料/'),
  ],
}

const move = {
  asks: `rename FILE to NEW | Move FILE into the FOLDER folder | Can you rename FILE so it ends in .html? | put FILE in FOLDER
    FILE should be called NEW | change the name of FILE to NEW | mv FILE NEW | move all the jpg files to FOLDER
    rename the FOLDER folder to archive | move FILE from FOLDER to FOLDER | file FILE away under FOLDER | move FILE out of FOLDER
    把 FILE 改名为 NEW | 把 FILE 重命名成 NEW | 把 FILE 移到 FOLDER 文件夹 | FILE 挪到 FOLDER 里去 | 将 FILE 的名字改成 NEW | 把 FILE 放进 FOLDER
    SCRIPT belongs in FOLDER | change the extension of FILE to .md | move | rename FILE | 所有 mp4 都移到 FOLDER 里 | 移动 | 重命名 | 改名`,
  examples: [
    doing('Move cv.pdf to the docs folder', 'mv cv.pdf docs/'),
    doing('put all the svg files in img', 'mv *.svg img/'),
    doing('rename a/old.md to new.md', 'mv a/old.md a/new.md'),
    doing('把 cv.pdf 移到 资料 文件夹', 'mv cv.pdf 资料/'),
    doing('把 草稿.md 改名为 合同.md', 'mv 草稿.md 合同.md'),
  ],
}

const remove = {
  asks: `Delete FILE, I don't need it anymore | remove FILE from the FOLDER folder | get rid of the .tmp files in this folder | rm FILE
    please erase FILE | delete all the .log files in FOLDER | trash FILE | remove the file FILE | clean up the .bak files
    delete the FOLDER folder | FILE can go | delete NEW
    把 FILE 删掉 | 删除 FOLDER 目录下的 FILE | FILE 不要了，帮我删了 | 清理掉所有 .tmp 文件 | 删除文件 FILE
    clear out everything inside FOLDER | get rid of that empty folder FOLDER | delete FILE | remove FILE | erase FILE | wipe FILE
    throw away FILE | bin FILE | 把 FOLDER 里的 .gz 文件都清了 | 删 FILE`,
  examples: [
    doing('get rid of the .part files in cache', 'rm cache/*.part'),
    doing('Remove junk.dat from the cache folder', 'rm cache/junk.dat'),
    doing('delete the .orig files here', 'rm *.orig'),
    doing('Delete junk.dat, it is stale', 'rm junk.dat'),
    doing('清掉所有 .orig 文件', 'rm *.orig'),
    doing('把 草稿.md 删掉', 'rm 草稿.md'),
  ],
}

const makeFolder = {
  asks: `Make a directory for assets | create a folder called photos | new folder named 2024 inside FOLDER | mkdir build
    I need an empty folder named drafts | set up a directory called out | can you make a subfolder old in FOLDER
    新建一个文件夹 照片 | 创建目录 backup | 在 FOLDER 下建个叫 旧 的文件夹 | 帮我建一个名为 资料 的目录
    I need folders for jan, feb and mar`,
  examples: [
    doing('Make a directory for assets', 'mkdir -p assets'),
    doing('create a folder called may inside docs', 'mkdir -p docs/may'),
    doing('新建一个文件夹 照片', 'mkdir -p 照片'),
    doing('在 docs 下建个叫 may 的目录', 'mkdir -p docs/may'),
  ],
}

export const SHORT_BASH: ShortForm = {
  description: 'Run a shell command.',
  jobs: [run, measure, ask, save, copy, move, remove, makeFolder],
}
