import { isObject, type JsonObject } from '@tackle/plumbing'
import type { Post } from '../channel-type.ts'

export type CallSlack = (method: string, body: unknown) => Promise<JsonObject>

/** Calls Slack's Web API, which reports a failure inside a 200. */
export function slackApi(apiUrl: string, token: string, post: Post): CallSlack {
  return async (method, body) => {
    const headers = { authorization: `Bearer ${token}` }
    const answer = await post(`${apiUrl.replace(/\/$/, '')}/${method}`, { body, headers })
    if (isObject(answer) && answer.ok === true) return answer
    throw new Error(`${method} answered: ${isObject(answer) ? answer.error : "something other than Slack's JSON"}`)
  }
}
