import type { Job } from '../jobs.ts'
import type { MadeCall } from '../made-calls.ts'
import { hasOnlyChineseOf, hasOnlyWordsOf } from './copying.ts'
import { lineAskedAbout } from './lines.ts'

/** It says that it has looked, and not what it saw; or that it cannot speak Chinese. */
const EVASIVE = /^(?:I (?:checked|fetched|listed|looked|printed|ran|read|searched|showed)\b|对不起|抱歉)/
/** A longer result is quoted after the answer, which is far quicker than having the model copy it. */
const MAX_COPIED = 300
/** Past one line, nothing but the token that ends a reply, such as `<|im_end|>`. */
const RUNS_ON = /^(?!.*<\S+>$)(?:.*\n|.{200})/
const COUNTED = /^(?:That is|".*" is there) (\d+)/m

interface Setting {
  request: string
  made: readonly MadeCall[]
  notice: string
  jobs: readonly Job[]
}

/** The answer to a question has no figure, and no Chinese character, that the model was not given. */
export function answerTest({ request, made, notice, jobs }: Setting): (answer: string) => boolean {
  const last = made.at(-1)
  if (!last || last.error || jobs.every(({ changes }) => changes)) return () => true
  const line = last.name === 'read_file' ? lineAskedAbout(request, last.result) : undefined
  const given = [request, notice, ...(line ? [line] : made.map(({ result }) => result))].join('\n')
  const count = COUNTED.exec(notice)?.[1]
  const figures = count ? `${count} ${request}` : given
  const phrases = jobs.flatMap(({ examples }) => examples.map(({ answer }) => answer)).join('')
  const isQuoted = jobs.some(({ showsResult }) => showsResult) && last.result.length > MAX_COPIED
  return (answer) =>
    !EVASIVE.test(answer) &&
    !(isQuoted && RUNS_ON.test(answer)) &&
    hasOnlyWordsOf(figures, answer, false, /\d+/g) &&
    hasOnlyChineseOf(given + phrases, answer)
}
