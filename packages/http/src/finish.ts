import { ApiError } from './api-error.ts'

const NORMAL = /^(stop(ped)?|end(ed)?|eos|eot|done|complete(d)?|finish(ed)?|success|normal|null|none|ok)$/
const NORMAL_PHRASE =
  /^(end[_ ](of[_ ])?turn|stop[_ ](sequence|word|token)|eos[_ ]?(token|found)|(tool|function)[_ -](calls?|use))$/
const LENGTH = /^(length|max_(output_|new_)?tokens)$/
const OVERFLOW = /^(model_length|(model_)?context_(window|length)_exceeded)$/
const FILTERED = /^(content_filter|refusal|sensitive|safety|recitation|prohibited_content|blocklist)/

/** What a finish reason of any API means. One that we do not know is thrown as a fault: the reply may be cut. */
export function stopReasonOf(finishReason: string): 'stop' | 'length' | 'refusal' | 'pause' {
  const reason = finishReason.trim().toLowerCase()
  if (NORMAL.test(reason) || NORMAL_PHRASE.test(reason)) return 'stop'
  if (LENGTH.test(reason)) return 'length'
  if (FILTERED.test(reason)) return 'refusal'
  if (reason === 'pause_turn') return 'pause'
  if (OVERFLOW.test(reason)) throw new ApiError('overflow', 'the reply was cut off at the end of the context window')
  const isOutage = /error|insufficient_system_resource/.test(reason)
  throw new ApiError(isOutage ? 'transient' : 'doubtful', `the reply ended with "${finishReason}"`)
}
