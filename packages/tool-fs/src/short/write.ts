import type { ShortForm, ToolExample } from '@tackle/host'

function writing(prompt: string, path: string, content: string, answer: string): ToolExample {
  const result = `Created ${path}: ${Buffer.byteLength(content)} B.`
  return { prompt, calls: [{ args: { path, content }, result }], answer }
}

function appending(prompt: string, path: string, content: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: { append: true, path, content }, result: `Added to the end of ${path}.` }], answer }
}

const create = {
  asks: `Create NEW with the text TEXT | make a file called NEW that says hello | write TEXT to NEW | new file NEW containing TEXT
    Please start a new file NEW with the line TEXT | make a file named VERSION that just says 2.0 | create an empty file NEW
    save a note NEW saying call the plumber | write a script NEW that prints hello | put TEXT in a new file called NEW
    create NEW in FOLDER with the heading TEXT | can you make me a NEW with milk, eggs and bread, one per line | touch NEW
    I need a NEW that contains node_modules | jot down TEXT in NEW | create a NEW with name set to demo
    新建一个文件 NEW，内容是TEXT | 创建 NEW，写上TEXT | 把TEXT写入 NEW | 帮我建个 NEW，里面写明天开会 | 写一个脚本 NEW 打印你好
    新建一个空文件 NEW | 在 FOLDER 里新建 NEW，内容写TEXT | 把TEXT保存到 NEW
    write a short thank-you note in NEW | draft a NEW that lists three goals | create NEW | start NEW | generate NEW | 新建 NEW`,
  examples: [
    writing('Make a file plan.txt that says Call the bank', 'plan.txt', 'Call the bank\n', 'I created plan.txt.'),
    writing('Write a script bye.py that prints Bye', 'bye.py', 'print("Bye")\n', 'I created bye.py.'),
    writing('new file called OWNER with just "ops 2" in it', 'OWNER', 'ops 2\n', 'I created OWNER.'),
    writing('创建文件 memo.txt，内容是“早上好”', 'memo.txt', '早上好\n', '已创建。'),
    writing('帮我建个 留言.md，里面写明天见', '留言.md', '明天见\n', '已创建。'),
  ],
}

const append = {
  asks: `add TEXT to the end of FILE | append dist to FILE | Add eggs to FILE | put TEXT at the bottom of FILE
    add a line saying TEXT to FILE | Could you add requests to FILE? | stick butter on my shopping list in FILE
    add a new row to FILE: Anna,31,Oslo | append the line TEXT to FILE | add Maria to the guest list in FILE
    tack TEXT onto FILE | FILE needs one more line at the end: TEXT | add FOLDER to FILE | add DEBUG=1 to FILE | add NEW to FILE
    在 FILE 末尾加一行TEXT | 往 FILE 里追加TEXT | 把TEXT加到 FILE 最后 | 给 FILE 添加一条：买牛奶 | FILE 里再加上鸡蛋
    帮我在 FILE 后面补一行TEXT | 把小李加进 FILE
    add TEXT as the last line of FILE | add a final line TEXT to FILE
    one more for FILE: TEXT | New row in FILE: Lena,2025 | log today's weight in FILE: 71.4 | end FILE with a line saying Bye
    note down in FILE that the bins go out on Monday | add FILE | append FILE | insert TEXT in FILE | include TEXT in FILE
    FILE 再记一笔：午饭,28 | 追加 FILE | 添加 FILE | FILE 加上 | FILE 补上`,
  examples: [
    appending('Add pears to fruit.txt', 'fruit.txt', 'pears\n', 'I added the line.'),
    appending('put "call the vet" at the end of a/jobs.md', 'a/jobs.md', 'call the vet\n', 'I added the line.'),
    appending('append tmp/ to .dockerignore', '.dockerignore', 'tmp/\n', 'I added the line.'),
    appending('在 fruit.txt 末尾加一行“梨”', 'fruit.txt', '梨\n', '已添加。'),
    appending('把浇花加到 家务.txt 里', '家务.txt', '浇花\n', '已添加。'),
  ],
}

export const SHORT_WRITE: ShortForm = {
  description: 'Create a new file, or append to one.',
  optional: ['append'],
  jobs: [create, append],
}
