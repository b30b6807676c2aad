import type { ShortForm } from '@tackle/host'

const MEMORY = 'Memory (RAM): 1.3 GiB free, 3.7 GiB total.'
const DISK = 'Disk space: 11 GiB free, 29 GiB total.'

export const SHORT_SYSTEM_INFO: ShortForm<{ summary: string }> = {
  description: 'Get the free memory, disk space, CPU, OS, kernel, hostname and uptime.',
  // A small model misreads counts of bytes.
  shorten: (text, { summary }) => text.replace(/^.*/, () => summary),
  examples: [
    {
      prompt: 'How much RAM does this computer have?',
      calls: [{ args: {}, result: MEMORY }],
      answer: 'It has 3.7 GiB of RAM.',
    },
    {
      when: /\b(?:memory|RAM|disk|storage|free space)\b/i,
      prompt: 'How much disk space and memory is left?',
      calls: [{ args: {}, result: `${MEMORY} ${DISK}` }],
      answer: 'Memory: 1.3 GiB free. Disk space: 11 GiB free.',
    },
    {
      when: /\b(?:CPUs?|cores|processors?|kernel|uptime|OS|operating system|linux|distro\w*|host ?name|computer|machine)\b/i,
      prompt: 'Which kernel is this machine on?',
      calls: [{ args: {}, result: 'CPU: 6 logical cores. Kernel: 5.10.0.' }],
      answer: 'The kernel is 5.10.0.',
    },
    {
      when: /处理器|内核|系统|主机名|开机|电脑|机器|几核/,
      prompt: '这台机器是什么系统，几核？',
      calls: [{ args: {}, result: 'CPU: 6 logical cores. OS: Alpine 3.9. Kernel: 5.10.0.' }],
      answer: '系统是 Alpine 3.9，CPU 有 6 核，内核是 5.10.0。',
    },
    {
      when: /(?:内存|磁盘|硬盘).{0,2}/,
      prompt: '内存和磁盘还剩多少？',
      calls: [{ args: {}, result: `${MEMORY} ${DISK}` }],
      answer: '内存剩 1.3 GiB，磁盘剩 11 GiB。',
    },
  ],
}
