version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, nilerr, noctx, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    staticcheck:
      checks: [all, -ST1005, -QF1008] # refusals are sentences for people
    depguard:
      rules:
        pure:
          files: ["**/runtime/{fault,refund,gate,trace,notice,languages,personal,shop,ticket,auto,tally,agent,imports,evals,eml,chain,ledger,sheet,search,seen,replay,together,connectors}/**", "!$test"]
          deny:
            - {pkg: github.com/refundry/refundry/db, desc: pure packages are handed values}
        writers:
          files: ["**/runtime/{fault,refund,gate,trace,notice,languages,personal,shop,ticket,auto,tally,agent,imports,evals,eml,chain,ledger,sheet,search,seen,replay,together,connectors}/**", "**/views/**", "!$test"]
          deny:
            - {pkg: github.com/refundry/refundry/runtime/accounts, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/books, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/connections, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/demo, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/desk, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/executor, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/intake, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/orchestrator, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/reports, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/settings, desc: views and pure packages change nothing}
            - {pkg: github.com/refundry/refundry/runtime/uploads, desc: views and pure packages change nothing}
        peers:
          files: ["**/runtime/{desk,orchestrator,executor,connections,intake}/**", "!$test"]
          deny:
            - {pkg: github.com/refundry/refundry/runtime/desk, desc: they meet through rows and jobs}
            - {pkg: github.com/refundry/refundry/runtime/orchestrator, desc: they meet through rows and jobs}
            - {pkg: github.com/refundry/refundry/runtime/executor, desc: they meet through rows and jobs}
        effects:
          files: ["$all", "!**/runtime/{executor,connectors}/**", "!$test"]
          deny:
            - {pkg: github.com/refundry/refundry/runtime/connectors/effect, desc: only the executor calls a connector's write half}
        views:
          files: ["**/views/**"]
          deny:
            - {pkg: github.com/refundry/refundry/db$, desc: views hold no queries}
            - {pkg: github.com/refundry/refundry/runtime/connectors/, desc: "a view draws a connector's description, and reaches no service"}
        handlers:
          files: ["**/handlers/**", "!$test"]
          deny:
            - {pkg: github.com/refundry/refundry/runtime/executor, desc: effects run from jobs}
            - {pkg: github.com/refundry/refundry/runtime/orchestrator, desc: runs start from jobs}
  exclusions:
    generated: lax
    presets: [std-error-handling]
    rules:
      - {path: _test\.go, linters: [unparam]}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
