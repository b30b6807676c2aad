prompt: "找出包含 deprecated 的文件"
files:
  new.js: "run()\n"
  lib/old.js: "// deprecated\n"
expect:
  answer: "old\\.js"
