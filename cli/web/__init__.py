"""The table in a browser. A rulebook enters, and one HTML file leaves that needs nothing else.

The pages of `cli.server` and `cli.workbench` are made here too, with no game in them.

    driver       the WebAssembly module for one player count: rules, views, refusals and bots
    description  the templates and names that put words to the module's integers
    scenery      how things look and where they lie, from `cli.looks`
    assets       scripts/, styles/ and served_styles/; scripts/types.d.ts has the scripts' types
    page         puts it all in page.html
    launch       opens a page, for `nightdsl play --web`

The scripts know no rule and hide nothing. In scripts/, each folder imports only those above it:

    frames    reads the frames that one viewer is sent: words, views, scores and what has changed
    choosing  turns presses into a move
    table     draws
    local     makes frames, by running the game in the page; records, and the games that are kept
    screens   setting up, playing and stepping through
    online    gets frames from `cli.server`; the lobby, and the host's page
    workbench the page of `cli.workbench`
"""
