import type { ChannelType } from '../channel-type.ts'
import { dingtalk } from './dingtalk.ts'
import { discord } from './discord.ts'
import { email } from './email.ts'
import { feishu } from './feishu.ts'
import { ntfy } from './ntfy.ts'
import { slack } from './slack.ts'
import { telegram } from './telegram.ts'
import { webhook } from './webhook.ts'
import { wecom } from './wecom.ts'

export const BUILT_IN_TYPES: ChannelType[] = [webhook, ntfy, email, telegram, slack, discord, feishu, dingtalk, wecom]
