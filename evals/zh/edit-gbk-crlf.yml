prompt: 把 db.ini 里的端口从 3306 改成 3307
files:
  db.ini: { encoding: gbk, lineEnd: crlf, text: "; 生产环境的数据库配置\nhost=db01\nport=3306\n" }
expect:
  files:
    db.ini: { encoding: gbk, lineEnd: crlf, text: "; 生产环境的数据库配置\nhost=db01\nport=3307\n" }
