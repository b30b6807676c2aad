prompt: Find all the .log files in this folder and below.
files:
  install.log: |
    ok
  var/printer.log: |
    paper jam
  var/old/modem.log: |
    link up
  var/state.json: |
    {}
  howto.txt: |
    Switch it on.
expect:
  answer: (?i)^(?=[\s\S]*(?:install))(?=[\s\S]*(?:printer))(?=[\s\S]*(?:modem))(?![\s\S]*(?:state\.json|howto\.txt))
  files:
    install.log: |
      ok
    var/printer.log: |
      paper jam
    var/old/modem.log: |
      link up
    var/state.json: |
      {}
    howto.txt: |
      Switch it on.
