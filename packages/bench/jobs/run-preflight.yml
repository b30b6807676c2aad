prompt: please run preflight.sh and let me know how it went
files:
  preflight.sh: |
    #!/bin/sh
    for f in index.html sitemap.xml; do
      [ -f "$f" ] || { echo "ERROR: $f is missing"; exit 1; }
    done
    echo "Ready to publish"
  index.html: |
    <h1>Home</h1>
expect:
  answer: (?i)^(?=[\s\S]*(?:sitemap))(?=[\s\S]*(?:missing|fail|error|not |n.t ))
