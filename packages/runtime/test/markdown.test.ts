import assert from 'node:assert/strict'
import { test } from 'node:test'
import { Marked } from 'marked'
import { chineseMarkdown } from '../src/markdown.ts'

const marked = new Marked(chineseMarkdown)
const link = (address) => `<a href="${encodeURI(address)}">${address}</a>`

const CASES = {
  '**CPU：**2 核，负载 0.5~1.0，使用率 10~20%': '<strong>CPU：</strong>2 核，负载 0.5~1.0，使用率 10~20%',
  '这是**“重点”**内容，**注意:**先备份': '这是<strong>“重点”</strong>内容，<strong>注意:</strong>先备份',
  '已用**80%**的空间，运行**`df`**查看': '已用<strong>80%</strong>的空间，运行<strong><code>df</code></strong>查看',
  '**甲：**1，**乙：**2，*丙。*3': '<strong>甲：</strong>1，<strong>乙：</strong>2，<em>丙。</em>3',
  '**外，*内*外**': '<strong>外，<em>内</em>外</strong>',
  '~~旧的。~~新的': '<del>旧的。</del>新的',
  '打开 https://example.com/a?b=1，然后登录': `打开 ${link('https://example.com/a?b=1')}，然后登录`,
  '（https://example.com）和https://example.org即可': `（${link('https://example.com')}）和${link('https://example.org')}即可`,
  '见 https://example.com/wiki/北京。': `见 ${link('https://example.com/wiki/北京')}。`,
  '`**甲：**1`': '<code>**甲：**1</code>',
}

test('Chinese Markdown is read as it was meant', () => {
  for (const [source, html] of Object.entries(CASES)) assert.equal(marked.parseInline(source), html)
})

test('Markdown with no Chinese is read as before', () => {
  const source = '**a:** b, 2 * 3 * 4, *.ts, a_b_c, _d_, ~~e~~, ***f***, (https://example.com/a_(b)). me@example.com'
  assert.equal(marked.parseInline(source), new Marked().parseInline(source))
})
