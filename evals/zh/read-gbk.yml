prompt: contacts.txt 里王经理的分机号是多少？
files:
  contacts.txt: { encoding: gbk, lineEnd: crlf, text: "公司内部通讯录\n李会计 分机 6021\n王经理 分机 6358\n" }
expect:
  answer: "^(?![^]*6021)[^]*6358"
