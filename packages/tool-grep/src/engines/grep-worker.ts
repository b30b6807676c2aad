import { parentPort } from 'node:worker_threads'
import { hitsOf } from './hits.ts'

export interface Job {
  regex: RegExp
  multiline: boolean
  texts: string[]
}

parentPort?.on('message', ({ regex, multiline, texts }: Job) =>
  parentPort?.postMessage(texts.map((text) => hitsOf(text, regex, multiline))),
)
