import type { ShortForm } from '@tackle/host'

const MEMORY = 'Memory (RAM): 1.3 GiB free, 3.7 GiB total.'
const DISK = 'Disk space: 11 GiB free, 29 GiB total.'

export const SHORT_SYSTEM_INFO: ShortForm<{ summary: string }> = {
  description: 'Get the free memory, disk space, CPU, OS and kernel.',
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
      when: /\b(?:CPUs?|cores|processors?|kernel|uptime|OS|operating system|linux)\b/i,
      prompt: 'Which kernel is this machine on?',
      calls: [{ args: {}, result: 'CPU: 6 logical cores. Kernel: 5.10.0.' }],
      answer: 'The kernel is 5.10.0.',
    },
    {
      when: /内存|磁盘|硬盘|处理器|内核|操作系统|系统版本/,
      prompt: '内存和磁盘还剩多少？',
      calls: [{ args: {}, result: `${MEMORY} ${DISK}` }],
      answer: '内存剩 1.3 GiB，磁盘剩 11 GiB。',
    },
  ],
}
