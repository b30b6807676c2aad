import { isObject, type JsonObject } from '@tackle/plumbing'

/** Feishu, DingTalk and WeCom answer 200 to everything, with a code in the body that is 0 for success. */
export function requireCodeZero(answer: unknown): JsonObject {
  if (!isObject(answer)) throw new Error("it answered with something other than the service's JSON. Check the URL.")
  const code = answer.errcode ?? answer.code ?? answer.StatusCode ?? 0
  if (code !== 0) throw new Error(`it answered error ${code}: ${answer.errmsg ?? answer.msg ?? answer.StatusMessage}`)
  return answer
}
