import * as z from 'zod'

const list = z.array(z.string().trim().min(1)).nullish()

export const Config = z.strictObject({
  allow: z
    .strictObject({
      commands: list.describe('Whole commands, such as "npm test". A last word of * stands for any further arguments.'),
      paths: list.describe('Globs of files that may be written. A protected file has to be named in full.'),
      hosts: list.describe('Hosts that may be fetched from, such as "docs.rs", "*.python.org" or "localhost:3000".'),
    })
    .nullish()
    .describe('What goes ahead without a question.'),
  ask: z
    .strictObject({ tools: list.describe('Tools that ask before every call, such as "write_file" or "shop__*".') })
    .nullish()
    .describe('What asks though it otherwise would not.'),
  deny: z
    .strictObject({
      commands: list.describe('A program and the words that mark the command, such as "git push".'),
      paths: list.describe('Globs of files that may be neither read nor written.'),
      hosts: list.describe('Hosts that may not be fetched from, with their subdomains.'),
    })
    .nullish()
    .describe('What is refused, even with --yes.'),
})

export type Config = z.output<typeof Config>
