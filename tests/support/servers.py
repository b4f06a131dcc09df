"""Running `nightdsl serve`, and speaking to it as a page does."""

import asyncio
import json
import os
import re
import secrets
import subprocess
import threading
from concurrent.futures import Future
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from urllib.parse import urlsplit

from nightdsl.cli.server import background, serving
from nightdsl.cli.server.door import Door
from nightdsl.cli.server.house import House
from nightdsl.cli.server.offers import Offered
from nightdsl.cli.server.sockets import application
from nightdsl.cli.server.store import Store, new_key
from nightdsl.cli.web.page import served_page
from nightdsl.cli.workbench.bench import Bench
from nightdsl.cli.workbench.designer import admit
from nightdsl.cli.workbench.project import Project
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from support import NIGHTDSL

PATIENCE = 60  # seconds
_AS_IN_CONFTEST = """import random, secrets
from nightdsl.cli.server import background
from nightdsl.interpreter.api import game
background.GIVES_WAY = {}
dice = random.Random(1)
secrets.randbelow, game.fresh_seed = dice.randrange, lambda: dice.randrange(10**6)
"""


class Refused(Exception):
    def __init__(self, name, message):
        super().__init__(f"{name}: {message}")
        self.name, self.message = name, message


class Client:
    """`told` is how things stand, and `heard` every message as it came."""

    def __init__(self, address, key, token=None, **options):
        self.key, self.token = key, token or secrets.token_hex(16)
        self.told, self.frames, self.heard, self.asked = {}, [], [], 0
        self.socket = connect(
            address.replace("http", "ws", 1), max_size=None, proxy=None, **options
        )
        self.socket.__enter__()
        try:
            self.ask("hello", key=key, token=self.token)
        except BaseException:
            self.close()
            raise

    def __getitem__(self, part):
        return self.told[part]

    def close(self):
        self.socket.close()

    def receive(self):
        self.heard.append(self.socket.recv(PATIENCE))
        message = json.loads(self.heard[-1])
        if frames := message.get("frames"):
            self.frames[frames[0]["index"] :] = frames
        self.told |= message
        if "refusal" in message:
            raise Refused(**message["refusal"])
        return message

    def ask(self, ask, **fields):
        self.asked += 1
        with suppress(ConnectionClosed):  # What came before that says why.
            self.socket.send(json.dumps({"id": self.asked, "ask": ask, **fields}))
        while (message := self.receive()).get("id") != self.asked:
            pass
        return message["answer"]

    def until(self, holds):
        self.ask("sync")
        while not holds(self):
            self.receive()

    def until_refused(self):
        """It only listens: sending to a server that has hung up can lose its last words."""
        while True:
            self.receive()

    @property
    def moves(self):
        self.ask("sync")
        return (self["now"]["decision"] or {"moves": []})["moves"]

    def play(self, *codes, **more):
        self.ask("sync")
        self.ask("play", ticket=self["now"]["ticket"], codes=codes, **more)

    def undo(self):
        self.ask("sync")
        self.ask("undo", ticket=self["now"]["ticket"])


class Server:
    def __init__(self, link):
        self.link = link
        self.address, _, self.key = link.partition("#")
        self.clients = []

    def client(self, key=None, token=None, **options):
        self.clients.append(Client(self.address, key or self.key, token, **options))
        return self.clients[-1]

    def again(self, client):
        return self.client(client.key, client.token)

    def table(self, *bots, **offer):
        """Opens one, and seats a guest wherever the bot is empty. Gives the host and the guests."""
        host = self.client()
        host.table = host.ask("open", **{"game": 0, "players": len(bots), "bots": bots, **offer})
        guests = {x: self.client(host.table["invitation"]) for x, bot in enumerate(bots) if not bot}
        for seat, guest in guests.items():
            guest.ask("sit", seat=seat, name=f"Guest {seat + 1}")
        return host, *guests.values()

    def hang_up(self):
        while self.clients:
            self.clients.pop().close()


class Process(Server):
    """The command itself. It comes back on the same port."""

    def __init__(self, *words, folder):
        self.words, self.folder, self.port = list(map(str, words)), folder, 0
        self.start()

    def start(self):
        self.errors = self.folder / "errors.txt"
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [
                    *NIGHTDSL[:-1],
                    _AS_IN_CONFTEST.format(background.GIVES_WAY) + NIGHTDSL[-1],
                    *self.words,
                    "--port",
                    str(self.port),
                ],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                cwd=self.folder,
                env={
                    **os.environ,
                    "BROWSER": "true",
                    "XDG_CACHE_HOME": str(self.folder / ".cache"),
                },
            )
        link = self.process.stdout.readline().strip()
        assert re.fullmatch(r"http\S+#[\w-]{22}", link), self.errors.read_text()
        super().__init__(link)
        self.port = self.port or urlsplit(link).port

    def kill(self):
        self.process.kill()
        self.process.communicate()
        self.hang_up()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()
        self.hang_up()
        assert "Traceback" not in self.errors.read_text()


@contextmanager
def _on_a_thread(prepare, origins=()):
    """The same server in this process, where it starts at once and can be patched."""
    listener = serving.listen(serving.LOOPBACK, 0)
    address, made = serving.address_of(listener, serving.LOOPBACK), Future()

    async def serve():
        try:
            async with prepare(address) as (script, admit, key, inside):
                app = serving.server_for(application(served_page("", script), admit, origins))
                made.set_result((app, key, inside))
                await app.serve([listener])
        except Exception as error:
            made.set_exception(error)

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    app, key, inside = made.result(PATIENCE)
    server = Server(f"{address}#{key}")
    server.inside = inside
    try:
        yield server
    finally:
        server.hang_up()
        app.should_exit = True
        thread.join()


def served(*games, database, origins=()):
    @asynccontextmanager
    async def prepare(address):
        with closing(Store(database)) as store:
            house, offers = House(store), [Offered(str(each)) for each in games]
            yield "#online/main.js", Door(house, offers, address).admit, store.host_key, house

    return _on_a_thread(prepare, origins)


def workbench(folder, game=None):
    @asynccontextmanager
    async def prepare(_):
        bench, key = Bench(folder), new_key()
        if game:
            await bench.open(Project.of(str(game), folder))
        yield "#workbench/main.js", partial(admit, bench, key), key, bench

    return _on_a_thread(prepare)


def play_out(guests, pick=lambda moves: moves[-1], most=5000):
    """Until the game is over, or so many moves have been made. Bots must not be playing."""
    for _ in range(most):
        mover = next((guest for guest in guests if guest.moves), None)
        if mover is None:
            return
        mover.play(pick(mover.moves))
