"""What one server allows. docs/online.md states each of these."""

MESSAGE_BYTES = 65_536
REQUESTS_A_SECOND = 50  # on one connection
REQUESTS_AT_ONCE = 250
CODES_A_REQUEST = 20  # One that asks about more moves than this counts as several.
HELLO_SECONDS = 10

CONNECTIONS = 4000
CONNECTIONS_A_TABLE = 50  # Someone who has a seat is let in all the same.
CONNECTIONS_A_SEAT = 5
TABLES = 500  # that are not over

NAME_LETTERS = 24
NOTE_LETTERS = 2000
REMARKS = 500  # of each kind, from one seat

BOT_SIMULATIONS = 10_000
THINKING_THREADS = 32
