version: "2"
linters:
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam]
  settings:
    misspell:
      locale: US
      ignore-rules: [colours, labelled] # css/colours.css is a documented file name; "model-labelled" is the project's term
    depguard:
      # The import table in docs/architecture.md.
      rules:
        leaves:
          files: ["**/internal/{datascript,diag,document,download,escape,fuzzy,gctune,lazyregexp,parallel,sitepath,output}/**", "**/site/link/**", "**/themes/rules/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/input
            - pkg: example.com/fieldguide/internal/analysis
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/catalog
            - pkg: example.com/fieldguide/internal/query
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/output
            - pkg: example.com/fieldguide/internal/server
            - pkg: example.com/fieldguide/internal/schema
        schema:
          files: ["**/internal/{schema,catalog}/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/input
            - pkg: example.com/fieldguide/internal/analysis
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/catalog
            - pkg: example.com/fieldguide/internal/query
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/output
            - pkg: example.com/fieldguide/internal/server
        input:
          files: ["**/internal/input/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/analysis
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/catalog
            - pkg: example.com/fieldguide/internal/query
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/output
            - pkg: example.com/fieldguide/internal/server
        analysis:
          files: ["**/internal/analysis/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/input
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/catalog
            - pkg: example.com/fieldguide/internal/query
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/output
            - pkg: example.com/fieldguide/internal/server
        loader:
          files: ["**/internal/{loader,scaffold}/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/catalog
            - pkg: example.com/fieldguide/internal/query
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/output
            - pkg: example.com/fieldguide/internal/server
        query:
          files: ["**/internal/query/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/input
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/output
            - pkg: example.com/fieldguide/internal/server
        render:
          files: ["**/internal/render/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/input
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/catalog
            - pkg: example.com/fieldguide/internal/query
            - pkg: example.com/fieldguide/internal/server
        server:
          files: ["**/internal/server/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/input
            - pkg: example.com/fieldguide/internal/loader
            - pkg: example.com/fieldguide/internal/scaffold
            - pkg: example.com/fieldguide/internal/render
            - pkg: example.com/fieldguide/internal/server
        formats:
          files: ["**/internal/render/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/render/htmlsite
            - pkg: example.com/fieldguide/internal/render/markdown
            - pkg: example.com/fieldguide/internal/render/packed
            - pkg: example.com/fieldguide/internal/render/schemafile
        internal:
          files: ["**/internal/**", "!**/internal/{testing,tools}/**", "!**/internal/render/theme/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/site$
            - pkg: example.com/fieldguide/themes$
        product:
          files: ["$all", "!**/internal/{testing,tools}/**", "!$test"]
          deny:
            - pkg: example.com/fieldguide/internal/testing
            - pkg: encoding/json$
            - {pkg: github.com/alecthomas/chroma/v2/lexers, desc: its initialization takes 9 ms of every command}
  exclusions:
    presets: [std-error-handling]
    rules:
      # Users' kustomizations still have the deprecated fields, so their reader must handle them.
      - {path: internal/input/format/kustomize/, linters: [staticcheck], text: "SA1019.*types.Kustomization"}
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
