"""A server in this process, whose time passes only when a test says so."""

import asyncio
import json
from contextlib import ExitStack

from starlette.applications import Starlette
from starlette.exceptions import HTTPException

from tictactoe import Mark, TicTacToeError
from tictactoe.web import api, hall, server, store


def at_once(request):
    """No route here waits for anything, so there is no need for a loop."""
    try:
        request.send(None)
    except StopIteration:
        return
    raise AssertionError("the request waited")


class Live:
    def __init__(self, folder):
        self.folder, self.seconds, self.tokens, self.pages = folder, 1000.0, {}, {}
        self.start()

    def start(self):
        self.store = store.Store(self.folder, lambda: self.seconds)
        self.store._db.execute("PRAGMA synchronous = OFF")  # or restarts wait for the disk
        self.hall = hall.Hall(self.store)
        errors = dict.fromkeys([HTTPException, TicTacToeError], server._refuse)
        self.app = Starlette(routes=api.Api(self.hall, None).routes(), exception_handlers=errors)

    def restart(self, down_for=0):
        """As if killed: the hall gets no chance to save anything."""
        self.store.close()
        self.seconds += down_for
        self.pages = {}
        self.start()

    def wait(self, seconds):
        for step in [1] * int(seconds) + [seconds % 1]:
            self.seconds += step
            self.hall.drop_flags()

    def call(self, method, path, by=None, **body):
        """The status and the answer."""
        sent = []

        async def receive():
            return {"type": "http.request", "body": json.dumps(body).encode()}

        async def send(message):
            sent.append(message)

        headers = [(b"authorization", f"Bearer {self.tokens.get(by)}".encode())]
        scope = {"type": "http", "method": method, "path": f"/api/games{path}", "headers": headers}
        at_once(self.app(scope, receive, send))
        self.headers, text = dict(sent[0]["headers"]), sent[1]["body"].decode()
        return sent[0]["status"], json.loads(text) if text.startswith("{") else text

    async def pinged(self, after):
        """The state that a socket gets for a ping, `after` some seconds of silence."""
        asked, told = asyncio.Queue(), asyncio.Queue()
        scope = {"type": "websocket", "path": f"/api/games/{self.id}/socket", "headers": []}
        asked.put_nowait({"type": "websocket.connect"})
        asked.put_nowait({"type": "websocket.receive", "text": ""})
        socket = asyncio.create_task(self.app(scope, asked.get, told.put))
        while "text" not in await told.get():
            pass
        self.wait(after)
        asked.put_nowait({"type": "websocket.receive", "text": "ping"})
        answer = await told.get()
        socket.cancel()
        return json.loads(answer["text"])

    def create(self, join=True, **settings):
        _, game = self.call("POST", "", **settings)
        self.id, self.tokens = game["id"], dict.fromkeys(game["marks"], game["token"])
        if join and len(self.tokens) == 1:
            self.join()

    def join(self):
        self.tokens["O"] = self.call("POST", f"/{self.id}/join")[1]["token"]

    @property
    def state(self):
        return self.call("GET", f"/{self.id}")[1]

    def post(self, by, what, **body):
        version = body["version"] if "version" in body else self.state["version"]
        return self.call("POST", f"/{self.id}/{what}", by, **{**body, "version": version})

    def play(self, moves):
        for move in moves.split():
            row, col = map(int, move.split(","))
            assert self.post(self.state["turn"], "moves", row=row, col=col)[0] == 200

    def both(self, what):
        assert [self.post(mark, what)[0] for mark in "XO"] == [200, 200]

    def arrive(self, mark):
        self.pages[mark] = ExitStack()
        watcher = self.pages[mark].enter_context(self.hall.watching(self.id, mark))
        watcher.marks = [Mark(mark)]
        return watcher

    def leave(self, mark):
        self.pages.pop(mark).close()
