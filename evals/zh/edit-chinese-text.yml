prompt: 把 notice.txt 里的“周三”改成“周五”
files:
  notice.txt: { encoding: gbk, lineEnd: crlf, text: "会议通知\n本周三下午两点在大会议室开会。\n" }
expect:
  files:
    notice.txt: { encoding: gbk, lineEnd: crlf, text: "会议通知\n本周五下午两点在大会议室开会。\n" }
