import type { TempWorkspace } from '@tackle/testkit'
import { times } from './play.ts'

/** A call to repeat differs each time, or loop detection would stop it. */
export const SEARCHES = 15

const UTF8 = { comment: Buffer.from('// 读取配置并建立数据库连接\n'), name: Buffer.from('吕布') }
const GBK = {
  comment: Buffer.from('2f2f20b6c1c8a1c5e4d6c3b2a2bda8c1a2cafdbeddbfe2c1acbdd30a', 'hex'),
  name: Buffer.from('c2c0b2bc', 'hex'),
}

/** About 2 KB of code. */
export function sourceText(id: number): string {
  return times(40, (line) => `export const value${line} = compute(${id}, ${line}, 'some text')\n`).join('')
}

/** `count` files, a hundred to a folder, of which a fifth are GBK. Each of the marks is in ten of them. */
export function writeTree(workspace: TempWorkspace, folder: string, count: number): void {
  const stride = Math.max(1, Math.floor(count / (SEARCHES * 10)))
  for (let id = 0; id < count; id++) {
    const mark = id / stride
    const { comment, name } = id % 5 === 0 ? GBK : UTF8
    const isMarked = Number.isInteger(mark) && mark < SEARCHES * 10
    const marks = isMarked
      ? [Buffer.from(`// needle${Math.floor(mark / 10)}x `), name, Buffer.from(`${Math.floor(mark / 10)}x\n`)]
      : []
    workspace.write({
      [`${folder}/${Math.floor(id / 100)}/${id}.ts`]: Buffer.concat([comment, Buffer.from(sourceText(id)), ...marks]),
    })
  }
}
