import { count } from '../format.ts'
import { translated } from './language.ts'

/** For the parts and cards that every view uses. */
export const words = translated(
  {
    dismiss: 'Dismiss',
    cancel: 'Cancel',
    save: 'Save',
    copy: 'Copy',
    copied: 'Copied',
    showMore: (lines: number) => `Show ${lines.toLocaleString('en')} more`,
    steps: (steps: number) => count(steps, 'step'),
    exitCode: (code: number) => `exit code ${code}`,
    noOutput: '(no output)',
    toolImage: "The tool's result",
    unreachable: 'The server cannot be reached. Is it still running?',
  },
  {
    dismiss: '关闭',
    cancel: '取消',
    save: '保存',
    copy: '复制',
    copied: '已复制',
    showMore: (lines) => `显示其余 ${lines} 项`,
    steps: (steps) => `${steps} 步`,
    exitCode: (code) => `退出码 ${code}`,
    noOutput: '（无输出）',
    toolImage: '工具的结果',
    unreachable: '无法连接服务器。它还在运行吗？',
  },
)
