"""The least that a seat should remember of each zone, from only the facts that it saw."""

from collections import Counter


class Heap:
    def __init__(self, is_pile):
        self.is_pile = is_pile
        self.slots = []  # one for each card: its face if the seat can point to it, or None
        self.sure = Counter()  # faces that are somewhere among the others
        self.could = set()  # every face that one of the others could have

    def learn(self, faces):
        self.slots, self.sure, self.could = list(faces), Counter(), set()
        self.settle()

    def mix(self):
        faces = [face for face in self.slots if face is not None]
        self.sure.update(faces)
        self.could.update(faces)
        self.slots = [None] * len(self.slots)

    def settle(self):
        if not self.is_pile:
            self.mix()
        if self.slots.count(None) == self.sure.total():
            self.could = set(+self.sure)

    def allows(self, faces):
        pairs = list(zip(self.slots, faces, strict=True))
        others = Counter(face for slot, face in pairs if slot is None)
        in_place = all(slot in (None, face) for slot, face in pairs)
        return in_place and self.sure <= others and set(others) <= self.could

    def __repr__(self):
        return f"in place {self.slots}, sure of {dict(+self.sure)}, the rest among {self.could}"


class Memory:
    def __init__(self, game, seat):
        self.layout, self.seat = game.program.layout, seat
        self.read = 0
        self._gather()

    def catch_up(self, facts, count):
        for fact in facts[self.read : count]:
            if follow := getattr(self, "_" + fact.kind.replace(" ", "_"), None):
                follow(fact.seen_by(self.seat), fact.position, *fact.where)
        self.read = count

    def _gather(self, *_):
        self.heaps = [Heap(is_pile) for is_pile in self.layout.zone_is_pile]
        self.heaps[0].learn(face for face, n in enumerate(self.layout.copies) for _ in range(n))

    def _card(self, face, position, source, target, under):
        source, target = self.heaps[source], self.heaps[target]
        if position < 0:
            source.mix()
        if (placed := source.slots.pop(position)) is not None:
            face = placed
        elif face is not None:
            source.sure -= Counter([face])
        else:
            source.sure -= Counter(source.could)
            target.could |= source.could
        target.slots.insert(0 if under else len(target.slots), face)
        source.settle()
        target.settle()

    def _zone(self, faces, _, source, target, under):
        source, target = self.heaps[source], self.heaps[target]
        if faces is not None and None in source.slots:
            source.learn(faces)
            source.mix()
        target.slots = source.slots + target.slots if under else target.slots + source.slots
        target.sure += source.sure
        target.could |= source.could
        source.learn(())
        target.settle()

    def _shuffle(self, _faces, _position, pile):
        self.heaps[pile].mix()

    def _zone_shown(self, faces, _position, zone, *_):
        if faces is not None:
            self.heaps[zone].learn(faces)

    def _card_shown(self, shown, position, zone, _):
        if shown is None:
            return
        (face, copies), heap = shown, self.heaps[zone]
        if position < 0:
            heap.sure |= Counter({face: copies - heap.slots.count(face)})
        elif heap.slots[position] is None:
            heap.slots[position] = face
            heap.sure -= Counter([face])
        heap.settle()
