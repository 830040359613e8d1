version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, forbidigo, gocritic, misspell, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions:
        # A bufio.Writer keeps its first error for Flush, which is checked.
        - (*bufio.Writer).Write
        - (*bufio.Writer).WriteByte
        - (*bufio.Writer).WriteString
    staticcheck:
      # Messages are for people, and some end in a question or a second sentence.
      checks: [all, -ST1005]
    revive:
      enable-default-rules: true
      rules:
        - {name: error-strings, disabled: true}
    forbidigo:
      forbid:
        - {pattern: '^(fmt\.Print.*|log\..*|os\.Exit|panic)$', msg: 'a library returns errors and warnings as values'}
    depguard:
      rules:
        model:
          files: ["**/model/*.go", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/suite, desc: imports run one way}
            - {pkg: github.com/tway/tway/internal/space, desc: imports run one way}
            - {pkg: github.com/tway/tway/internal/tuples, desc: imports run one way}
            - {pkg: github.com/tway/tway/sampling, desc: imports run one way}
            - {pkg: github.com/tway/tway/covering, desc: imports run one way}
            - {pkg: github.com/tway/tway/metrics, desc: imports run one way}
            - {pkg: github.com/tway/tway/diagnose, desc: imports run one way}
            - {pkg: github.com/tway/tway/plots, desc: imports run one way}
            - {pkg: github.com/tway/tway/report, desc: imports run one way}
        foundations:
          files: ["**/suite/**", "**/internal/space/*.go", "**/internal/tuples/*.go", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/sampling, desc: imports run one way}
            - {pkg: github.com/tway/tway/covering, desc: imports run one way}
            - {pkg: github.com/tway/tway/metrics, desc: imports run one way}
            - {pkg: github.com/tway/tway/diagnose, desc: imports run one way}
            - {pkg: github.com/tway/tway/plots, desc: imports run one way}
            - {pkg: github.com/tway/tway/report, desc: imports run one way}
        start-up:
          files: ["!$test"]
          deny:
            - {pkg: github.com/xuri/excelize, desc: its set-up would slow every command}
        suite:
          files: ["**/suite/**", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/internal/space, desc: suites know no rules}
        engines:
          files: ["**/coded/**", "**/covering/**", "**/diagnose/**", "**/metrics/**", "**/sampling/**", "**/twaytest/**", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/suite, desc: engines know no file format}
        space:
          files: ["**/internal/space/*.go", "**/internal/tuples/*.go", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/suite, desc: engines work on codes}
        sampling:
          files: ["**/sampling/**", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/covering, desc: engines stand alone}
            - {pkg: github.com/tway/tway/metrics, desc: engines stand alone}
            - {pkg: github.com/tway/tway/diagnose, desc: engines stand alone}
            - {pkg: github.com/tway/tway/plots, desc: engines stand alone}
            - {pkg: github.com/tway/tway/report, desc: engines stand alone}
        covering:
          files: ["**/covering/**", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/sampling, desc: engines stand alone}
            - {pkg: github.com/tway/tway/metrics, desc: engines stand alone}
            - {pkg: github.com/tway/tway/diagnose, desc: engines stand alone}
            - {pkg: github.com/tway/tway/plots, desc: engines stand alone}
            - {pkg: github.com/tway/tway/report, desc: engines stand alone}
        metrics:
          files: ["**/metrics/**", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/sampling, desc: engines stand alone}
            - {pkg: github.com/tway/tway/covering, desc: engines stand alone}
            - {pkg: github.com/tway/tway/diagnose, desc: engines stand alone}
            - {pkg: github.com/tway/tway/plots, desc: engines stand alone}
            - {pkg: github.com/tway/tway/report, desc: engines stand alone}
        plots:
          files: ["**/plots/*.go", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/report, desc: imports run one way}
        app:
          files: ["$all", "!**/cmd/**", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/app, desc: imports run one way}
        oracle:
          files: ["**/internal/oracle/*.go"]
          deny:
            - {pkg: github.com/tway/tway, desc: the oracle shares no code with the engines}
        product:
          files: ["$all", "!$test"]
          deny:
            - {pkg: github.com/tway/tway/internal/oracle, desc: the oracle is for tests}
        gonum-plot:
          files: ["$all", "!**/plots/*.go"]
          deny:
            - {pkg: gonum.org/v1/plot, desc: only plots draws}
        command-line:
          files: ["$all", "!**/cmd/**"]
          deny:
            - {pkg: github.com/urfave/cli, desc: only cmd reads flags}
  exclusions:
    presets: [std-error-handling]
    rules:
      - {path: '^cmd/|^internal/cmd/|_test\.go$', linters: [forbidigo]}

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
