import type { ShortForm, ToolExample } from '@tackle/host'

const MEMORY = 'Memory (RAM): free 1.3 GB, total 3.7 GB, used 2.4 GB.'
const DISK = 'Disk space: free 11 GB, total 29 GB, used 62%.'
const SYSTEM = 'CPU: 6 logical cores.\nOS: Alpine 3.9.\nKernel: 5.10.0.\nHostname: box7.\nUptime: 9 days.'

function asking(prompt: string, result: string, answer: string): ToolExample {
  return { prompt, calls: [{ args: {}, result }], answer }
}

const describe = {
  asks: `How much memory and disk space is free? | how much RAM does this machine have | how many cpu cores? | what's my kernel version
    how much disk space do i have left | How long has this computer been running? | what OS is this | which linux distro am I on
    what is the hostname | is this machine 64-bit, what architecture | check free memory please | uptime | how full is the disk
    what's this computer called | how many processors does this box have | total storage on this drive? | how busy is the CPU
    which operating system and version is installed | give me the system info | am I running out of space | is this arm or x86
    看看内存还剩多少 | 磁盘还有多少可用空间 | 这台电脑装的是什么操作系统 | 硬盘总共多大 | CPU 有几个核 | 内核版本是多少 | 主机名是什么
    这台机器开机多久了 | 现在内存用了多少 | 系统是什么架构 | 查一下本机的系统版本 | 这台机器内存多大
    memory | ram | disk | kernel | cores | distro | machine | 内存 | 磁盘 | 内核 | 系统`,
  // Each answer has every figure of its line, since a small model that picks one may pick the wrong one.
  examples: [
    asking('which system is this, and what is it called', SYSTEM, 'The OS is Alpine 3.9, and the hostname is box7.'),
    asking('How much RAM has it got?', MEMORY, 'Memory: 1.3 GB free of 3.7 GB in total, 2.4 GB used.'),
    asking('disk space left?', `${MEMORY}\n${DISK}`, 'Disk space: 11 GB free of 29 GB in total, 62% used.'),
    asking('这台机器是什么系统，几核？', SYSTEM, '操作系统是 Alpine 3.9，CPU 有 6 核。'),
    asking('开机多久了，内核版本和主机名呢', SYSTEM, '已开机 9 days，内核是 5.10.0，主机名是 box7。'),
    asking('内存多大', MEMORY, '内存：剩余 1.3 GB，总共 3.7 GB，已用 2.4 GB。'),
    asking('硬盘分区用了多少，还剩多少', `${MEMORY}\n${DISK}`, '磁盘：剩余 11 GB，总共 29 GB，已用 62%。'),
  ],
}

/** A fact to a line, and each figure after its name. */
function asLines(summary: string): string {
  return summary.replaceAll('. ', '.\n').replace(/([\d.]+(?: \w+|%)) (free|total|used)/g, '$2 $1')
}

export const SHORT_SYSTEM_INFO: ShortForm<{ summary: string }> = {
  description: 'Get the free memory, disk space, CPU, OS, kernel, hostname and uptime.',
  // A small model misreads counts of bytes.
  shorten: (text, { summary }) => text.replace(/^.*/, () => asLines(summary)),
  jobs: [describe],
}
