prompt: 哪个文件里有“库存不足”这几个字？
policy: ../policies/read-only.yml
files:
  src/login.c: { encoding: gbk, lineEnd: crlf, text: "// 检查用户的密码是否正确\nint login(void);\n" }
  src/order.c: { encoding: gbk, lineEnd: crlf, text: "// 库存不足的时候拒绝订单\nint order(void);\n" }
  src/report.c: { encoding: gbk, lineEnd: crlf, text: "// 每天晚上生成销售报表\nint report(void);\n" }
expect:
  answer: '^(?![^]*login\.c)[^]*order\.c'
