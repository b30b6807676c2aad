import { isWrapper, programOf } from './deny.ts'
import type { Part } from './parse.ts'

const wordsOf = (text: string) => new Set(text.split(' '))

/** Programs whose arguments do not change what kind of thing they do. */
const SINGLE_PURPOSE = wordsOf('cat cd cut diff du echo file grep head mkdir pytest stat tail touch tr tsc wc which')
/** Programs that destroy, reach other machines, or take a program in any argument. */
const NEVER = wordsOf('rm rmdir del remove-item mv cp dd shred chmod chown kill curl wget scp rsync sed awk gawk tar')
/** Words after which the thing to run has yet to be named. */
const LEADS_ON = wordsOf('run run-script exec x dlx tool compose -m npx bunx uvx')
/** Subcommands that run the text that they are given, or set what is run later. */
const RUNS_TEXT = wordsOf('eval repl shell config')
const INTERPRETER = /^(?:node|deno|bun|tsx|python|py|pypy|perl|ruby|php|lua|rscript|java)[\d.]*$/
const PLAIN_WORD = /^[\p{L}\p{N}_.@/][\p{L}\p{N}_.@/:+-]*$/u

/** An allow rule for this command and those like it, such as `node --test *`, if one would still mean something. */
export function widerRule({ words, hasGlob }: Part): string | undefined {
  if (hasGlob) return undefined
  for (const [index, word] of words.entries()) {
    const name = programOf(word)
    const rule = `${words.slice(0, index + 1).join(' ')} *`
    if (word === '--test' && words[index - 1] === 'node') return rule
    if (LEADS_ON.has(word)) continue
    if (!PLAIN_WORD.test(word) || word.startsWith('/dev/')) return undefined
    if (NEVER.has(name) || RUNS_TEXT.has(name) || isWrapper(word)) return undefined
    if (INTERPRETER.test(name)) continue
    if (index > 0 || SINGLE_PURPOSE.has(name)) return rule
  }
  return undefined
}
