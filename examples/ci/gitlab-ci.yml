judge:
  image: debian:bookworm
  variables:
    GRADER_CACHE_DIR: $CI_PROJECT_DIR/.grader-cache
  cache:
    key: grader
    paths: [.grader-cache]
    when: always
  before_script:
    - apt-get -qq update && apt-get -qq install -y curl g++ python3
    - curl -fsSL "$GRADER_TARBALL" | tar -xz -C /usr/local --strip-components=1
  script:
    - grader run --junit junit.xml --json report.json --html report.html
    - grader verify --strict
  artifacts:
    when: always
    paths: [report.json, report.html]
    reports:
      junit: junit.xml
