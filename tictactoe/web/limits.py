"""How much the server gives any one visitor. docs/serving.md lists the same figures."""

BODY_BYTES = 4096
NEW_GAMES_AN_HOUR = 1000  # for each client; a whole school may share one address
COACHING_A_MINUTE = 6000  # for each client, in games that need a search
STORED_GAMES = 100_000
BUSY_SHARE = 0.7  # of a core: while the event loop takes more, new games are refused
LATE_SECONDS = 0.05  # and so they are while it runs this far behind
IDLE_DAYS = 30
SOCKETS = 12_000  # fewer if the system allows too few open files
SOCKETS_A_CLIENT = 1500
SOCKETS_A_GAME = 50
THINKING_SECONDS = 1.0  # for a move, a hint or the values
REVIEW_SECONDS = 8.0  # for a whole game
REVIEW_MOVES = 2000  # only where marks vanish can a game be longer
LONGER_SECONDS = {"values": 8.0, "review": 24.0}  # for "Think longer"
READINGS_A_MINUTE = 20_000  # for each client: every step on the analysis board is one
GLANCE_SECONDS = 0.1  # a text that takes longer to read waits in a line of its own
READING_SECONDS = 2.0
SEARCHES = 8  # the most processes for each line: moves and hints, reviews, and two of reading
WAITING_SEARCHES = 100  # for one game, or for one client's analysis boards
