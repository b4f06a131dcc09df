"""`nightdsl serve` under load, on loopback. This process plays every guest, on the same cores.

    .venv/bin/python tests/benchmarks/serving.py [--tables 200] [--seconds 60] [--kills 50]

Each table has four connections and moves once a second. One that ends is replaced. The first game
at each is given up at a random move, or all those of one length would end in the same second.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

sys.path.insert(0, str(Path(__file__).parents[1]))

from nightdsl.interpreter.api.state import Played
from nightdsl.interpreter.records.reader import parse_record
from support.servers import Process

GAMES = "midsummer", "jailbreak", "bluff", "draft"
SEATS = 4
TARGET_SECONDS, TARGET_BYTES = 0.1, 500e6
THINKING_TABLES = 8


class Guest:
    def __init__(self, key):
        self.key, self.token, self.edition = key, secrets.token_hex(16), ""
        self.told, self.waiting, self.asked = {}, {}, 0
        self.acknowledged = self.unanswered = 0

    async def connect(self, address):
        self.socket = await connect(
            address.replace("http", "ws", 1),
            max_size=None,
            proxy=None,
            open_timeout=None,
            ping_interval=None,
        )
        self.waiting = {}
        self.reading = asyncio.create_task(self.read(self.socket, self.waiting))
        await self.ask("hello", key=self.key, token=self.token, edition=self.edition)

    async def read(self, socket, waiting):
        with suppress(WebSocketException):
            async for text in socket:
                message = json.loads(text)
                self.edition = message.pop("game", {}).get("edition", self.edition)
                self.told |= message
                if "id" in message and not (reply := waiting.pop(message["id"])).done():
                    reply.set_result(message)
        for reply in waiting.values():
            reply.cancel()

    async def ask(self, ask, **fields):
        self.asked += 1
        number = self.asked
        await self.socket.send(json.dumps({"id": number, "ask": ask, **fields}))
        reply = self.waiting[number] = asyncio.get_running_loop().create_future()
        if (await reply).get("refusal", {}).get("name") == "too-fast":
            await asyncio.sleep(0.5)
            return await self.ask(ask, **fields)
        return (await reply)["answer"]


class Load:
    def __init__(self, server, tables):
        self.server, self.dice = server, random.Random(1)
        self.live = [None] * tables
        self.patience = [self.dice.randrange(2, 100) for _ in range(tables)]
        self.all, self.times, self.moving = {}, [], set()

    async def play(self, place):
        """One place in the hall, until the server goes."""
        if self.live[place]:
            await self.seat(self.live[place])
        while True:
            guests = self.live[place]
            self.patience[place] -= 1
            if (
                not guests
                or guests[0].told["roster"]["status"] == "finished"
                or not self.patience[place]
            ):
                for guest in guests or ():
                    await guest.socket.close()
                async with self.hosting:
                    table = await self.host.ask("open", **self.offer(place, ""))
                guests = [Guest(table["invitation"]) for _ in range(SEATS)]
                self.live[place] = self.all[table["id"]] = guests
                await self.seat(guests)
            await asyncio.sleep((place / len(self.live) - time.monotonic()) % 1)
            if mover := next((x for x in guests if x.told["now"]["decision"]), None):
                now, started = mover.told["now"], time.monotonic()
                mover.unanswered += 1
                codes = [self.dice.choice(now["decision"]["moves"])]
                await mover.ask("play", ticket=now["ticket"], codes=codes, seconds=1)
                mover.unanswered -= 1
                mover.acknowledged += 1
                self.times.append(time.monotonic() - started)
            self.moving.add(place)

    def offer(self, place, bot):
        return {"game": place % len(GAMES), "players": SEATS, "bots": [bot] * SEATS}

    async def seat(self, guests):
        for seat, guest in enumerate(guests):
            await guest.connect(self.server.address)
            if guest.told["roster"]["seat"] is None:
                assert not guest.acknowledged, "a seat was lost"
                await guest.ask("sit", seat=seat, name=f"Guest {seat + 1}")

    async def start(self):
        """Until every table has moved."""
        self.host, self.hosting, self.moving = Guest(self.server.key), asyncio.Lock(), set()
        await self.host.connect(self.server.address)
        self.tasks = [asyncio.create_task(self.play(x)) for x in range(len(self.live))]
        while len(self.moving) < len(self.live):
            await self.wait(0.1)

    async def wait(self, seconds):
        done, _ = await asyncio.wait(self.tasks, timeout=seconds, return_when="FIRST_COMPLETED")
        for task in done:
            task.result()

    async def stop(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*self.tasks, return_exceptions=True)

    async def measure(self, name, seconds):
        self.times.clear()
        process = psutil.Process(self.server.process.pid)
        process.cpu_percent()
        memory = 0
        for _ in range(seconds):
            await self.wait(1)
            memory = max(memory, sum(x.memory_info().rss for x in (process, *process.children())))
        cuts = quantiles(self.times, n=100)
        print(
            f"{name}: {len(self.times) / seconds:.0f} moves a second, median {cuts[49] * 1e3:.1f}"
            f" ms, 99% under {cuts[98] * 1e3:.1f} ms ({cuts[98] / TARGET_SECONDS:.2f} of the"
            f" target), {memory / 1e6:.0f} MB ({memory / TARGET_BYTES:.2f} of the target),"
            f" {process.cpu_percent():.0f}% of a core",
            flush=True,
        )
        return cuts[98], memory

    async def lost_moves(self):
        lost = extra = 0
        for table, guests in self.all.items():
            # A sealed move is in no record until the last seat has chosen, but has used its ticket.
            tickets = [guest.told.get("now", {}).get("ticket", 0) for guest in guests]
            await self.host.ask("close", table=table)
            record = parse_record((await self.host.ask("download", table=table))["text"])
            stored = Counter(step.seat for step in record.steps if isinstance(step, Played))
            for seat, guest in enumerate(guests):
                lost += max(0, guest.acknowledged - max(stored[seat], tickets[seat]))
                extra += max(0, stored[seat] - guest.acknowledged - guest.unanswered)
        return lost, extra


async def main(server, tables, seconds, kills):
    gc.disable()  # Its pauses here would be put down to the server.
    load = Load(server, tables)
    await load.start()
    quiet, memory = await load.measure(f"{tables} tables", seconds)
    offers = (load.offer(place, "search:10000") for place in range(THINKING_TABLES))
    thinking = [(await load.host.ask("open", **offer))["id"] for offer in offers]
    busy, more = await load.measure(f"and {THINKING_TABLES} of strong bots", seconds)
    print(f"Bots make the slowest 1% of moves {busy / quiet:.2f} times as slow.")
    for table in thinking:
        await load.host.ask("delete", table=table)
    recoveries = []
    for _ in range(kills):
        await load.wait(load.dice.uniform(0.5, 1.5))
        server.kill()
        killed = time.monotonic()
        await load.stop()
        server.start()
        await load.start()
        recoveries.append(time.monotonic() - killed)
        print(f"{recoveries[-1]:.0f} s", end=" ", file=sys.stderr, flush=True)
    await load.stop()
    lost, extra = await load.lost_moves()
    moves = sum(guest.acknowledged for guests in load.all.values() for guest in guests)
    cut_off = sum(guest.unanswered for guests in load.all.values() for guest in guests)
    print(
        f"{kills} kills, {moves:,} moves acknowledged and {cut_off} cut off: {lost} lost, {extra}"
        f" counted twice. Every table had moved again within {max(recoveries, default=0):.0f} s."
    )
    return lost or extra or max(quiet, busy) > TARGET_SECONDS or max(memory, more) > TARGET_BYTES


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for flag, usual in (("--tables", 200), ("--seconds", 60), ("--kills", 50)):
        parser.add_argument(flag, type=int, default=usual)
    with (
        TemporaryDirectory() as folder,
        Process("serve", *GAMES, "--database", "tables.sqlite", folder=Path(folder)) as server,
    ):
        sys.exit(bool(asyncio.run(main(server, **vars(parser.parse_args())))))
