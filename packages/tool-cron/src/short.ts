import type { ShortForm, ToolExample } from '@tackle/host'

function adding(request: string, when: string, prompt: string, answer: string): ToolExample {
  const call = { args: { action: 'add', when, prompt }, result: 'Added the job 3f9a01c2.' }
  return { prompt: request, calls: [call], answer }
}

// A match takes in the whole request, so that it outdoes the examples for the task that is to be scheduled.
export const SHORT_CRON: ShortForm = {
  description: 'Schedule a task to be done later or repeatedly.',
  optional: ['when', 'prompt'],
  examples: [
    {
      when: /.*\b(?:(?:every|each) (?:\d+ )?(?:minute|hour|\w*day|morning|evening|night|week|month)s?|daily|hourly)\b.*/i,
      ...adding(
        'Every evening at nine, read backup.log and tell me if it has errors.',
        '0 21 * * *',
        'Read backup.log. If it has errors, call message.',
        'It will run every day at 21:00.',
      ),
    },
    {
      when: /.*每(?:隔|个?小时|[天日周月晚]).*/,
      ...adding(
        '每天晚上九点看 backup.log，有错误就告诉我',
        '0 21 * * *',
        '看 backup.log，有错误就调用 message',
        '已安排在每天 21:00。',
      ),
    },
    {
      when: /.*(?:\bin \d+ (?:minute|hour|day)s?\b|(?:分钟|小时)以?后).*/i,
      ...adding('Run sync.sh in 20 minutes', 'in 20m', 'Run sync.sh.', 'It will run in 20 minutes.'),
    },
    {
      when: /\b(?:scheduled?|cron)\b|定时任务/i,
      prompt: 'What is scheduled?',
      calls: [{ args: { action: 'list' }, result: '3f9a01c2  0 21 * * *  Read backup.log.' }],
      answer: 'One job, which reads backup.log every day at 21:00.',
    },
  ],
}
