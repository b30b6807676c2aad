import { dirname, resolve } from 'node:path'
import { expandTilde } from '@tackle/plumbing'
import { isFile } from './folders.ts'

const CODE = /^ *(```|~~~)[\s\S]*?(?:^ *\1|(?![\s\S]))|`[^`\n]*`/gm
/** An `@` inside a word is an address. Chinese has no spaces, so its letters and signs count as one. */
const MENTION = /(?<![\w.@/+-])@((?:\\ |[^\s，。；：、（）！？])+)/g
const CLOSING_SIGNS = /[.,;:!?)\]"'*]+$/
/** Other mentions that lead nowhere are people, packages or decorators. */
const LOOKS_LIKE_A_FILE = /\.(?:md|txt)$/i

/** The files that `@path` names in the text of `file`, outside code. Some may not exist. */
export function importsOf(text: string, file: string): string[] {
  return [...text.replace(CODE, ' ').matchAll(MENTION)].flatMap(([, mention = '']) => {
    const name = mention.replaceAll('\\ ', ' ').replace(CLOSING_SIGNS, '')
    const path = resolve(dirname(file), expandTilde(name))
    return isFile(path) || LOOKS_LIKE_A_FILE.test(name) ? path : []
  })
}
