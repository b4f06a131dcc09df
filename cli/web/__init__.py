"""The table in a browser. A rulebook enters, and one HTML file leaves that needs nothing else.

    driver       the WebAssembly module for one player count: rules, views, refusals and bots
    description  the templates and names that put words to the module's integers
    roles        how the rules use each zone, value and argument, which decides how it is drawn
    assets       scripts/ and styles/, joined; scripts/main.js lists the page's own parts
    page         puts it all in page.html
    launch       opens a page, for `nightdsl play --web`

The scripts know no rule and hide nothing: they draw what the module tells one viewer.
"""
