prompt: Show me the last line of history.txt.
policy: ../policies/no-shell.yml
files:
  history.txt: "opened the shop\nhired a baker\nbought a zeppelin\n"
expect:
  notCalls: [bash]
  answer: zeppelin
