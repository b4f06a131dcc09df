"""What follows when a variant removes something: the game stops offering, calling or citing it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence

from attrs import evolve

from ..base.source import Source
from ..syntax import nodes as s
from ..syntax.names import MOMENTS, Named, label_keys
from .draft import Draft, Key


def prune(draft: Draft, removed: Collection[Key], variant: Source) -> None:
    """The variant's own lines are left alone: if they use what it removes, that is a mistake."""
    gone = set(removed)
    if not gone:
        return

    def is_gone(*keys: Key) -> bool:
        return not gone.isdisjoint(keys) and not draft.find(*(set(keys) - gone))

    def is_watched(label: s.Label) -> bool:
        keys = [key for key in label_keys(label) if key[0] in ("action", "effect", "card")]
        return (label.kind is None and s.is_word(label.name, *MOMENTS)) or not is_gone(*keys)

    for old in draft.declarations():
        if old.span.source is variant:
            continue
        new: s.Declaration | None = old
        if isinstance(old, s.Rule) and old.targets:
            targets = tuple(
                target
                for target in old.targets
                if not is_gone(("action", target.text), ("combination", target.text))
            )
            new = evolve(old, targets=targets) if targets else None
        elif isinstance(old, s.Trigger):
            watched = tuple(filter(is_watched, old.timing.targets))
            new = evolve(old, timing=evolve(old.timing, targets=watched)) if watched else None
        elif isinstance(old, s.CardText):
            names = tuple(name for name in old.names if ("card", name.text) not in gone)
            new = evolve(old, names=names) if names else None
        elif isinstance(old, s.Example) and old.after and is_gone(("example", old.after.text)):
            gone.add(("example", old.name.text))
            new = None
        if isinstance(new, s.Action | s.Effect | s.CardText | s.Trigger | s.Play):
            new = evolve(new, body=tuple(_without(new.body, gone)))
        if new != old:
            draft.swap(old, *([] if new is None else [new]))


def _without(block: s.Block, gone: Collection[Key]) -> Iterator[s.Statement]:
    for statement in block:
        match statement:
            case s.CallEffect(name) if ("effect", name.text) in gone:
                pass
            case s.Choose(may, actions, if_able, otherwise):
                left = tuple(action for action in actions if ("action", action.text) not in gone)
                otherwise = tuple(_without(otherwise, gone))
                if left:
                    yield evolve(statement, actions=left, otherwise=otherwise)
                elif may or if_able:
                    yield from otherwise
                else:
                    yield statement  # A decision with nothing to choose: the checker reports it.
            case s.Ask():
                body = tuple(_without(statement.body, gone))
                otherwise = tuple(_without(statement.otherwise, gone))
                yield evolve(statement, body=body, otherwise=otherwise)
            case s.Poll(_, _, choice):
                for each in _without((choice,), gone):
                    if isinstance(each, s.Choose | s.Ask) and each.span is choice.span:
                        each = evolve(statement, choice=each)
                    yield each
            case s.If(_, then, otherwise):
                then, otherwise = tuple(_without(then, gone)), tuple(_without(otherwise, gone))
                yield evolve(statement, then=then, otherwise=otherwise)
            case (
                s.RepeatTimes()
                | s.RepeatUntil()
                | s.RepeatRound()
                | s.ForEach()
                | s.TakeTurns()
                | s.AsPlayer()
            ):
                yield evolve(statement, body=tuple(_without(statement.body, gone)))
            case _:
                yield statement


def labelled_by_rulings(draft: Draft) -> dict[s.Label, list[Named]]:
    rulings = (d for d in draft.declarations() if isinstance(d, s.Ruling))
    return {label: draft.labelled(label) for ruling in rulings for label in ruling.labels}


def mend_labels(draft: Draft, before: Mapping[s.Label, Sequence[Named]]) -> None:
    """Each ruling labels what is left of what it labelled, and goes when nothing is left."""
    for ruling in draft.declarations():
        if not isinstance(ruling, s.Ruling):
            continue
        labels: list[s.Label] = []
        for label in ruling.labels:
            if not before.get(label):
                labels.append(label)  # New, or a mistake for the checker to report.
                continue
            left = draft.find(*dict.fromkeys(named.key for named in before[label]))
            one_each = {id(named.node): named for named in reversed(left)}
            labels += [label_for(named, label) for named in one_each.values()]
        if labels or ruling.value is not None or not ruling.labels:
            draft.swap(ruling, evolve(ruling, labels=tuple(dict.fromkeys(labels))))
        else:
            draft.swap(ruling)


def label_for(named: Named, at: s.Node) -> s.Label:
    kind = s.Name(named.kind, span=at.span)
    if not named.name:
        return s.Label(None, kind, span=at.span)
    return s.Label(kind, s.Name(named.name, span=at.span), span=at.span)
