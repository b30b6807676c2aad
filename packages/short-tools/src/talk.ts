import type { Job } from './jobs.ts'

/** Requests that need no tool, so that they are not taken for the nearest job that does. */
export const TALK: Job = {
  asks: `hello | hi there | thanks, that's all | good morning | what can you do? | who are you | tell me a joke | write a poem about rain
    what is the capital of France | what's 12 times 7 | how do I list hidden files in bash? | what is a symlink | explain what JSON is
    translate TEXT into German | what does chmod 755 mean | how can I undo a git commit | what's the difference between TCP and UDP
    ok | yes please | go on | why? | suggest a name for my cat
    你好 | 谢谢 | 你能做什么 | 讲个笑话 | 什么是软链接 | 怎么查看隐藏文件 | 把TEXT翻译成英文 | 继续 | 一公里等于多少米`,
  examples: [],
  showsResult: false,
  changes: false,
}
