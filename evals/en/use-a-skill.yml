prompt: Use the release-stamp skill.
files:
  .agents/skills/release-stamp/SKILL.md: |
    ---
    name: release-stamp
    description: Stamps the project for a release.
    ---
    Create the file STAMP.txt in the working folder, with the text: approved-7731
expect:
  check: grep -q approved-7731 STAMP.txt
