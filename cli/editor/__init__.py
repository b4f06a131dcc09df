"""The language server, for `nightdsl lsp`, and in vscode/ an extension that starts it.

`document` checks one open file. `symbols` finds what it and its other files declare, however many
mistakes they have, and `navigation` and `completion` answer from that. All of these speak in spans.
`cursor` reads the text round the cursor, and `glossary` explains the language's own words.

Only `server`, `protocol` and `messages` know the Language Server Protocol, and `positions` its way
of counting.
"""
