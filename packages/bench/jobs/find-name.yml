prompt: "List the Markdown files in this project"
files:
  README.md: "a\n"
  docs/guide.md: "b\n"
  main.c: "c\n"
expect:
  answer: "guide\\.md"
