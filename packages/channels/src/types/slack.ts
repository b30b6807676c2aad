import type { ChatPostMessageArguments, FilesCompleteUploadExternalArguments } from '@slack/web-api'
import { isObject } from '@tackle/plumbing'
import * as z from 'zod'
import type { Attachment, ChannelType, Listening, Post } from '../channel-type.ts'
import { CHAT_KEYS, Id, Secret, WebUrl } from './settings.ts'
import { type CallSlack, slackApi } from './slack-api.ts'

const Settings = z
  .strictObject({
    url: WebUrl.optional(),
    token: Secret.optional(),
    chat: Id.optional(),
    appToken: Secret.optional(),
    apiUrl: WebUrl.default('https://slack.com/api'),
    ...CHAT_KEYS,
  })
  .refine(({ url, token, chat }) => (url ? !token : token && chat), 'give either url, or token and chat')
  .refine(({ senders, appToken, token }) => !senders || (appToken && token), 'senders needs token and appToken')

export const slack: ChannelType<z.output<typeof Settings>> = {
  name: 'slack',
  settings: Settings,
  secrets: ({ url, token, appToken }) => [url, token, appToken],
  limit: { size: 4000, unit: 'characters' },
  rates: [{ count: 1, perMs: 1000 }],
  // <!channel> would mention everyone.
  escape: (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;'),
  takesFiles: ({ token }) => token !== undefined,
  async send({ url, token = '', chat = '', apiUrl }, { text, files }, post) {
    const body = { text, mrkdwn: false, link_names: false, unfurl_links: false, unfurl_media: false }
    if (url) {
      const answer = await post(url, { body })
      if (isObject(answer) && answer.ok === false) throw new Error(`it answered: ${answer.error}`)
      return
    }
    const call = slackApi(apiUrl, token, post)
    await call('chat.postMessage', { ...body, channel: chat } satisfies ChatPostMessageArguments)
    for (const file of files) await upload(file, chat, call, post)
  },
  listening({ appToken, apiUrl, chat, senders, agent }) {
    if (!senders || !appToken || !chat) return undefined
    const receive: Listening['receive'] = async (inbox, signal) => {
      const { receiveOverSocket } = await import('./slack-socket.ts')
      await receiveOverSocket(apiUrl, appToken, inbox, signal)
    }
    return { account: appToken, chat, senders, agent, receive }
  },
}

async function upload({ name, bytes }: Attachment, chat: string, call: CallSlack, post: Post): Promise<void> {
  const query = new URLSearchParams({ filename: name, length: String(bytes.length) })
  const { upload_url, file_id } = await call('files.getUploadURLExternal', query)
  await post(String(upload_url), { body: bytes })
  const share: FilesCompleteUploadExternalArguments = { files: [{ id: String(file_id) }], channel_id: chat }
  await call('files.completeUploadExternal', share)
}
