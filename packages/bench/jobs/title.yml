prompt: "Change the page title in index.html to Welcome"
files:
  index.html: "<html>\n<head><title>Untitled</title></head>\n<body>Hi</body>\n</html>\n"
expect:
  check: "grep -q '<head><title>Welcome</title></head>' index.html"
