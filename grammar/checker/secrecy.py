"""Keeping secrets in the places that were declared for them."""

from __future__ import annotations

from ..base.diagnostics import Diagnostic, mistake
from ..model.rules import Routine, Zone
from ..model.terms import STATEMENT, Op, Secret, Term, Var
from ..syntax import nodes as s
from ..syntax.trees import nodes_in
from .context import Context, Entry

_PUBLIC = {Op.SAY, Op.MOVE, Op.DEAL, Op.ASSIGN, Op.PUT, Op.SLIDE, Op.CLEAR, Op.ORDER, Op.REVEAL}
_HOW_TO_SHOW = "Move the card somewhere face up first, or put the value in a public counter."


def place_name(secrets: frozenset[Secret] | set[Secret]) -> str:
    return min(secret.place.name for secret in secrets)


def need_public(term: Term, message: str) -> None:
    if term.secrets:
        where = f"It comes from `{place_name(term.secrets)}`, which not everyone can see."
        raise mistake("leak", term.span, message, f"{where} {_HOW_TO_SHOW}")


def public_sentence(text: Term) -> Term:
    for gap in text.args:
        need_public(gap, "Everyone hears this sentence, so it would give away a secret.")
    return text


def unseen_by(term: Term, player: Var) -> set[Secret]:
    """The secrets behind a term that `player` cannot see."""

    def sees(secret: Secret) -> bool:
        if secret.place.visibility == "seen by others":
            return secret.other_than is player and secret.place.per == "player"
        return secret.place.visibility != "face down" and secret.owner is player

    return {secret for secret in term.secrets if not sees(secret)}


def belongs_to(zone: Term, player: Term) -> bool:
    return zone.op is Op.ZONE and zone.args[0].op is Op.VAR and zone.args[0].data is player.data


def which_zone(term: Term) -> frozenset[Secret]:
    """The secrets behind which zone is meant, leaving out what it holds."""
    if term.op is Op.IF:
        return term.args[0].secrets | which_zone(term.args[1]) | which_zone(term.args[2])
    return term.args[0].secrets if term.op is Op.ZONE else frozenset()


def _declared(c: Context, node: s.Expr) -> object:
    while isinstance(node, s.Of) and node.name.text.lower() in ("top", "bottom"):
        node = node.owner
    name = node.name if isinstance(node, s.Of) else node
    kinds = ("zone", "counter", "marker", "flag")
    found = c.candidates(name, lambda e: e.kind in kinds) if isinstance(name, s.Name) else []
    return found[0].node if found else None


def is_shown(c: Context, name: s.Name, body: s.Block) -> bool:
    """Whether an action is sure to show everyone a card that it was given."""
    for node in body:
        if isinstance(node, s.Reveal) and node.what == name and node.audience is None:
            return True
        if isinstance(node, s.Move) and name in node.items:
            target = _declared(c, node.target)
            is_open = isinstance(target, s.Zone) and target.visibility == "face up"
            return is_open or node.manner == "openly"
        if any(isinstance(inner, s.Leave) for inner in nodes_in(node)):
            return False
    return False


def secret_written(c: Context, statement: s.Statement) -> s.Variable | None:
    """A secret counter, marker or flag that a statement sets, itself or through effects."""
    waiting: list[object] = [statement]
    seen: set[Entry] = set()
    while waiting:
        for node in sorted(nodes_in(waiting.pop()), key=lambda n: (n.span.line, n.span.column)):
            if isinstance(node, s.Assign):
                target = _declared(c, node.target)
                if isinstance(target, s.Variable) and target.visibility != "face up":
                    return target
            if isinstance(node, s.CallEffect):
                for entry in c.candidates(node.name, lambda entry: entry.kind == "effect"):
                    waiting += [entry.node] * (entry not in seen)
                    seen.add(entry)
    return None


def kept_secret_in(c: Context, name: s.Name, body: s.Block) -> s.Variable | None:
    """The secret value that an action's argument goes into, if there is one."""
    if all(node.visibility == "face up" for node in c.all(s.Variable)):
        return None
    names = {name.text}
    for node in body:
        if any(isinstance(inner, s.Name) and inner.text in names for inner in nodes_in(node)):
            if found := secret_written(c, node):
                return found
            if isinstance(node, s.Let):
                names.add(node.name.text)
    return None


def pauses(term: Term) -> bool:
    return any(t.op is Op.CHOOSE or (t.op is Op.CALL and t.data.pauses) for t in term.walk())


def check_decisions(c: Context, routine: Routine) -> None:
    """No variable carries a secret across a decision, where resampling could not reach it."""

    def complain(term: Term, what: str) -> None:
        c.report(
            Diagnostic(
                "secret-kept",
                term.span,
                f"{what} something hidden from `{place_name(term.secrets)}` across a decision.",
                "Secrets may only be kept in zones and secret counters. Move the cards to a zone "
                "of their own before the decision, and take them from there after it.",
            )
        )

    def walk(term: Term, bound: set[Var], stale: set[Var]) -> None:
        if term.op is Op.VAR and term.data in stale and term.secrets and not term.type.whole:
            complain(term, f"`{term.data.name}` would remember")
        if term.op in (Op.FOR, Op.REPEAT) and term.args[0].secrets and pauses(term.args[1]):
            complain(term.args[0], "This loop would remember")
        if term.op is Op.WHEN:
            walk(term.args[0], bound, stale)
            branches = [set(stale), set(stale)]
            for body, own in zip(term.args[1:], branches, strict=True):
                walk(body, bound, own)
            stale |= branches[0] | branches[1]
            return
        loops = term.op in (Op.FOR, Op.REPEAT, Op.UNTIL, Op.ROUNDS, Op.TURNS)
        for again in range(2 if loops and pauses(term) and not bound <= stale else 1):
            for arg in term.args[1:] if again and term.op in (Op.FOR, Op.REPEAT) else term.args:
                if term.op is Op.FOR:
                    stale.discard(term.data)
                walk(arg, bound, stale)
        if term.op is Op.LET:
            bound.add(term.data)
            stale.discard(term.data)
        if term.op is Op.CHOOSE or (term.op is Op.CALL and term.data.pauses):
            stale |= bound

    if routine.pauses:
        walk(routine.body, set(routine.params), set())


def _first_decision(term: Term, seen: set[Routine]) -> Term | bool:
    """A decision that can come before anything is made public. Else whether anything surely is."""
    if term.op is Op.CHOOSE:
        return term
    if term.op is Op.CALL:
        if term.data in seen:
            return False
        seen.add(term.data)
        return _first_decision(term.data.body, seen)
    if term.op in _PUBLIC:
        return True
    for arg in term.args:
        found = arg.type is STATEMENT and _first_decision(arg, seen)
        if isinstance(found, Term) or (found and term.op in (Op.BLOCK, Op.SCOPE)):
            return found
    return False


def check_reactions(c: Context, routine: Routine) -> None:
    """Warn where being asked at all shows something hidden."""

    def warn(choose: Term, hint: str) -> None:
        message = "Being asked here depends on hidden cards, and everyone sees who is asked."
        c.warn("telling-choice", choose.span, message, hint)

    def walk(term: Term, out_of_turn: frozenset[Var]) -> None:
        if term.op is Op.CHOOSE and term.args[0].data in out_of_turn:
            if (term.data.may or term.data.if_able) and term.data.is_private:
                warn(
                    term, "To give nothing away, always ask, and offer an action that does nothing."
                )
        elif term.op in (Op.WHEN, Op.INSTEAD) and term.args[0].secrets:
            for branch in term.args[1:]:
                if isinstance(choose := _first_decision(branch, set()), Term):
                    hint = "Make the test a rule of the action. If all may know, `say` so first."
                    warn(choose, hint)
        for arg in term.args:
            if term.op is Op.FOR or (arg.op is Op.LET and arg.data.name.lower() == "player"):
                out_of_turn |= {term.data if term.op is Op.FOR else arg.data}
            walk(arg, out_of_turn)

    if routine.pauses:
        walk(routine.body, frozenset())


def is_face_up(zone: Zone | None) -> bool:
    return zone is None or not zone.is_secret
