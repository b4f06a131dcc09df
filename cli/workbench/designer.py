"""The designer's connection. They may see and do anything, so nothing here keeps a secret."""

from __future__ import annotations

import os
from functools import partial

import msgspec
from attrs import evolve

from ...grammar.base.diagnostics import UsageError
from ...interpreter.records.feedback import PERSON
from ...interpreter.records.writer import SUFFIX, record_text
from ..server import messages as table
from ..server.advice import Objection
from ..server.background import loading
from ..server.choices import Choice
from ..server.door import is_key
from ..server.house import check_bot
from ..server.messages import Json, Refusal
from ..server.visitors import Visitor, advise, hint, played, replay_json
from . import messages as m
from . import saving
from .bench import Bench
from .desk import Desk
from .explaining import explanation, objection_json
from .jobs import create
from .project import Project, gallery, named_in

_OfFolder = m.Games | m.Visit | m.Create | table.Sync
_OfRules = m.Variant | m.Example | m.Pin | m.Playtest | m.Start | m.Stop | m.Fetch
_Question = table.Explore | table.Why | table.Hint | table.Replay | table.Download | m.Explain
_Move = table.Play | table.Undo | m.Arrange | m.Restart | m.Rewind
_Request = _OfFolder | m.Change | _OfRules | _Question | _Move

_TEMPLATES = ("cards", "grid")


class Designer(Visitor):
    requests = msgspec.json.Decoder(_Request)

    def __init__(self, bench: Bench, hello: table.Hello) -> None:
        super().__init__(hello.edition)
        self._bench = bench
        self._explained: tuple[int, Json | None] = 0, None  # with the ticket that it was for
        bench.designers.append(self)

    def leave(self) -> None:
        self._bench.designers.remove(self)

    def news(self) -> Json:
        bench, desk, project = self._bench, self._bench.desk, self._bench.project
        summary = project and {
            "name": project.file.name if project.file else project.name,
            "isBundled": project.file is None,
            "players": project.players,
            "options": project.options,
            "isLoading": bench.is_loading,
            "mistakes": bench.mistakes,
            "pinnedAt": bench.pinned_at,
            "playtestBots": bench.bots,
        }
        jobs = {kind: job.state for kind, job in bench.jobs.items()}
        news = self._unheard(project=summary, form=bench.form, jobs=jobs, **bench.found)
        return news | (self._desk_news(desk) if desk else self._unheard(desk=None))

    def _desk_news(self, desk: Desk) -> Json:
        match, asked = desk.match, desk.asked
        begun = any(match.choices[seat].moves for seat in desk.own if seat in match.choices)
        now = {
            "decision": asked and match.decision(asked.seat),
            "canUndo": begun or match.before_last_move(desk.own) is not None,
            "ticket": desk.ticket,
        }
        seating = {
            "bots": desk.bots,
            "offered": list(match.edition.bots.items()),
            "seesAll": desk.sees_all,
            "viewer": desk.viewer,
            "waiting": match.waiting,
            "notices": desk.notices,
            "explained": self._explained[1] if self._explained[0] == desk.ticket else None,
        }
        frames = match.frames(desk.viewer, asked.seat if asked else None)
        return self._unseen(match.edition, frames) | self._unheard(desk=seating, now=now)

    async def answer(self, request: _Request) -> object:
        bench, desk, project = self._bench, self._bench.desk, self._bench.project
        if isinstance(request, _OfFolder):
            return await self._about_folder(request)
        if project and isinstance(request, m.Change):
            bench.project = evolve(project, players=request.players, options=request.options)
            await bench.reload()
            return None
        if not project or not desk or isinstance(request, m.Change):
            raise Refusal("stale", "There are no good rules yet.")
        if isinstance(request, _OfRules):
            return await self._about_rules(request, project, desk)
        if isinstance(request, _Question):
            return await self._question(request, project, desk)
        async with desk.lock:
            await _move(request, desk)
        return None

    async def _about_folder(self, request: _OfFolder) -> object:
        bench, folder = self._bench, self._bench.folder
        match request:
            case m.Games():
                return await loading(partial(gallery, folder))
            case m.Visit():
                await bench.open(await loading(partial(named_in, folder, request.name)))
            case m.Create():
                offered = await loading(partial(gallery, folder))
                copies = [name for name, _ in offered["bundled"]]
                names = {"template": _TEMPLATES, "copy": copies, "from": offered["sheets"]}
                if request.name not in names[request.source]:
                    raise UsageError("That is not there any more.")
                path = await create(folder, request.source, request.name)
                await bench.open(Project(os.fspath(path), folder, path))
        return None

    async def _about_rules(self, request: _OfRules, project: Project, desk: Desk) -> object:
        bench = self._bench
        if bench.mistakes and isinstance(request, m.Variant | m.Example | m.Start):
            raise UsageError("Mend the mistakes in the rules first.")
        match request:
            case m.Variant():
                return (await loading(partial(saving.save_variant, project, request.title))).name
            case m.Example() if desk.match.has_failed:
                raise UsageError("The rules have failed here. Step back, and save that position.")
            case m.Example():
                work = saving.save_example if request.is_saved else saving.example_for
                return await loading(partial(work, project, desk.match.state, request.title))
            case m.Pin():
                bench.pin()
            case m.Playtest():
                bench.bots = request.bots
                bench.playtest()
            case m.Start():
                bench.start(request.job)
            case m.Stop():
                bench.stop(request.job)
            case m.Fetch() if request.job in bench.jobs:
                return bench.jobs[request.job].product
        return None

    async def _question(self, request: _Question, project: Project, desk: Desk) -> object:
        def explain(found: Objection) -> None:
            self._explained = desk.ticket, objection_json(desk.match.state, found)

        match request:
            case table.Explore() | table.Why():
                return advise(_choice(desk), request, explain)
            case table.Hint():
                return await hint(_choice(desk))
            case table.Replay():
                return await replay_json(desk.match.edition, desk.match.record(), request.viewer)
            case table.Download():
                record = desk.match.record(
                    table={"seats": ",".join(x or PERSON for x in desk.bots)}
                )
                return {
                    "name": f"{project.stem}-{record.seed}{SUFFIX}",
                    "text": record_text(record),
                }
            case m.Explain() if desk.match.has_failed:
                raise UsageError("The rules have failed here. Step back first.")
            case m.Explain():
                waiting = [desk.match.choices[seat] for seat in desk.match.waiting]
                state = next((x.state for x in [desk.asked, *waiting] if x), desk.match.state)
                self._explained = desk.ticket, explanation(state, request.text)
        return None


async def admit(bench: Bench, key: str, hello: table.Hello) -> Designer:
    if not is_key(hello.key, key):
        raise Refusal("wrong-key", "This link is not the one that the workbench last printed.")
    return Designer(bench, hello)


def _choice(desk: Desk) -> Choice:
    if desk.asked is None:
        raise Refusal("not-your-turn", "It is not your turn.")
    return desk.asked


async def _move(request: _Move, desk: Desk) -> None:
    if isinstance(request, table.Play | table.Undo) and request.ticket != desk.ticket:
        raise Refusal("stale", "The game has moved on since then.")
    match request:
        case table.Play():
            desk.choose(played(_choice(desk), request.codes))
        case table.Undo():
            await desk.undo()
        case m.Arrange() if len(request.bots) == len(desk.bots):
            for word in filter(None, request.bots):
                check_bot(desk.match.edition, word)
            desk.arrange(request.bots, request.sees_all)
        case m.Restart():
            await desk.rewind(None)
        case m.Rewind():
            await desk.rewind(request.position)
