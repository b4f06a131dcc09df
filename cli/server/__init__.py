"""Tables on a network. Rules and people's requests enter, and each seat's own frames leave.

Each module imports only those above it.

    limits, messages    what may be asked, and how much
    background          slow work, kept off the event loop
    editions            one set of rules, compiled and described, for any number of tables
    frames              one viewer's frames: all that stands between a secret and a browser
    choices, advice     a move that a seat has still to finish, and its questions about that
    thinking            bots, in a process of their own
    match               one game: the true position, and who is being asked
    store               the SQLite file
    rooms, house        a table with its people and bots, and all the tables
    offers              the games, variants and options that the host may choose
    visitors            what all connections share
    guests, host        what each may ask, and is told
    door                who is let in
    sockets, serving    the ASGI application, and running it

A request that changes a table is checked, stored and then applied, with no wait between those. So
nothing is ever shown that a crash could take back. The scripts are in `cli/web/scripts/online`.
"""
