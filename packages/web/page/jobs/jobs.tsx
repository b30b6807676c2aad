import type { ComponentChildren } from 'preact'
import type { JobsOverview } from '../../src/jobs.ts'
import { get } from '../api.ts'
import { reveal } from '../format.ts'
import { Capped, Problem, Warning } from '../parts.tsx'
import { useLoaded } from '../requests.ts'
import { linkTo } from '../shell/route.ts'
import { words } from '../words/jobs.ts'
import { language } from '../words/language.ts'

const FIRST_ROWS = 30

// The zone is named, since a job may have another than the browser.
const clock = new Intl.DateTimeFormat(language, {
  year: 'numeric',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: 'numeric',
  timeZoneName: 'short',
})

/** `polls` rises every few seconds. */
export function Jobs({ polls }: { polls: number }) {
  const { value, error } = useLoaded(() => get<JobsOverview>('/jobs'), [polls])
  return (
    <div class="page">
      <div class="column wide jobs">
        <Problem text={error?.message} />
        {value && <Overview {...value} />}
      </div>
    </div>
  )
}

function Overview({ served, serveCommand, jobs, runs, channels, warnings }: JobsOverview) {
  const prompts = new Map(jobs.map(({ id, prompt }) => [id, prompt]))
  return (
    <>
      {[...(served || jobs.length === 0 ? [] : [words.notServed(serveCommand)]), ...warnings].map((text) => (
        <Warning>
          <p>{text}</p>
        </Warning>
      ))}
      <Listing name={words.jobs} items={jobs} empty={words.noJobs}>
        {({ id, when, tz, prompt, to, next }) => (
          <li key={id}>
            <p class="literal">{reveal(prompt)}</p>
            <span class={Date.parse(next) < Date.now() && !served ? 'failed' : ''}>
              {words.next} <Time at={next} />
            </span>
            <small>
              <code>{when}</code> · {tz} · {id} {to && `· ${words.sendsTo(to)}`}
            </small>
          </li>
        )}
      </Listing>
      <Listing name={words.runs} items={runs} empty={words.noRuns}>
        {({ job, status, trigger, reason, sessionId, slot, startedAt }) => (
          <li key={`${job} ${trigger} ${slot}`}>
            <p class="run">
              <span class={`tag run-${status}`}>{words.statuses[status]}</span>
              <span class="title">{reveal(prompts.get(job) ?? job)}</span>
            </p>
            <span>{sessionId && <a href={linkTo({ tab: 'chat', id: sessionId })}>{words.openSession}</a>}</span>
            <small>
              <Time at={startedAt} /> · {words.triggers[trigger]} · {job} {reason && `· ${reason}`}
            </small>
          </li>
        )}
      </Listing>
      <Listing name={words.channels} items={channels} empty={words.noChannels}>
        {({ name, type, lastGoodAt, problem }) => (
          <li key={name}>
            <p>
              <b>{name}</b> <span class="tag">{type}</span>
            </p>
            <span>
              {words.lastGood} {lastGoodAt ? <Time at={lastGoodAt} /> : words.never}
            </span>
            {problem && <small class="failed">{problem}</small>}
          </li>
        )}
      </Listing>
    </>
  )
}

function Listing<T>(props: { name: string; items: T[]; empty: string; children(item: T): ComponentChildren }) {
  const { name, items, empty, children } = props
  return (
    <section aria-label={name}>
      <h2>{name}</h2>
      {items.length === 0 && <p class="none">{empty}</p>}
      <Capped items={items} limit={FIRST_ROWS}>
        {(shown) => <ul>{shown.map(children)}</ul>}
      </Capped>
    </section>
  )
}

function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={at}>
      {clock.format(new Date(at))}
    </time>
  )
}
