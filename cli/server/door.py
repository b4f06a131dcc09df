"""Who is let in, by which key."""

from __future__ import annotations

import secrets
from collections.abc import Sequence

from attrs import frozen

from .guests import Guest
from .host import Host
from .house import House
from .messages import Hello, Refusal
from .offers import Offered
from .visitors import Visitor


def is_key(given: str, key: str) -> bool:
    return secrets.compare_digest(given.encode(), key.encode())


@frozen
class Door:
    house: House
    offers: Sequence[Offered]
    address: str  # for invitations

    async def admit(self, hello: Hello) -> Visitor:
        store = self.house.store
        if is_key(hello.key, store.host_key):
            return Host(self.house, self.offers, self.address)
        if (table := store.invited_to(hello.key)) is None:
            message = "This link leads to no table. Check that you have all of it, or ask again."
            raise Refusal("no-such-table", message)
        return Guest(await self.house.room(table), hello)
