import { translated } from './language.ts'

export const words = translated(
  {
    attach: 'Attach files',
    attachments: 'Attachments',
    attachedImage: 'An attached image',
    detach: (name: string) => `Remove ${name}`,
    tooLarge: (name: string, limit: string) =>
      `"${name}" is over ${limit}. Put it in the working folder, and name it with @.`,
    tooMany: (limit: number) => `A message takes at most ${limit} files. Put the rest in the working folder.`,
    unreadable: (name: string) => `"${name}" cannot be read. If it is a folder, attach its files, or name it with @.`,
    files: 'Files',
    preview: (name: string) => `Preview ${name}`,
    download: 'Download',
    cut: 'This is the start. Download the file for the rest.',
  },
  {
    attach: '添加文件',
    attachments: '附件',
    attachedImage: '附带的图片',
    detach: (name) => `移除 ${name}`,
    tooLarge: (name, limit) => `“${name}”超过 ${limit}。请把它放进工作目录，再用 @ 指明。`,
    tooMany: (limit) => `一条消息最多带 ${limit} 个文件。其余的请放进工作目录。`,
    unreadable: (name) => `无法读取“${name}”。如果是文件夹，请添加其中的文件，或用 @ 指明。`,
    files: '文件',
    preview: (name) => `预览 ${name}`,
    download: '下载',
    cut: '这里只是开头，完整内容请下载。',
  },
)
