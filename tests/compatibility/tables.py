"""A server's database, with a table at each stage, and what each of its guests was shown."""

import json

from PIL import Image
from support.servers import play_out, served

PICTURED = """variant "Pictured" of "tic_tac_toe"
display X, picture "cross.png"
"""


def standing(guest):
    """Only what no later release may change: not wording, and not the codes of moves."""
    moves, roster = len(guest.moves), guest["roster"]
    return {
        "moves": moves,
        "names": [each["name"] for each in roster["sitters"]],
        "pictures": len(guest["game"]["pictures"]),
        **{part: roster[part] for part in ("seat", "status", "waiting", "rating", "trouble")},
    }


def freeze(release):
    (folder := release / "server").mkdir()
    (pictured := folder / "pictured.ngl").write_text(PICTURED, encoding="utf-8")
    Image.new("RGB", (8, 8), "teal").save(folder / "cross.png")
    games = "midsummer", "draft", "gem_trader", "4mation", pictured
    with served(*games, database=folder / "tables.sqlite") as server:
        offer = {"variants": ["midsummer-wilder"], "options": {"starting_points": "9"}}
        host, *under_way = server.table("", "", "", **offer)
        play_out(under_way, most=7)
        _, *sealing = server.table("", "", "", game=1)
        play_out(sealing[::-1], most=4)
        _, *picking = server.table("", "", game=2)
        picking[0].play(picking[0].moves[0])
        over, *finished = server.table("", "", game=3)
        finished[0].play(first := finished[0].moves[0], seconds=2.5)
        finished[1].ask("why", attempts=[{"code": first, "faces": []}])
        finished[1].ask("note", frame=1, text="Must I go\nbeside it?")
        play_out(finished)
        finished[0].ask("rate", rating=4)
        waiting = server.client(host.ask("open", game=4, bots=["", ""])["invitation"])
        waiting.ask("sit", seat=1, name="Zoë")
        guests = [*under_way, *sealing, *picking, *finished, waiting]
        shown = [{"key": x.key, "token": x.token, "standing": standing(x)} for x in guests]
        record = host.ask("download", table=over.table["id"])["text"]
        facts = {"host": server.key, "finished": over.table["id"], "guests": shown}
    (folder / "shown.json").write_text(json.dumps(facts, indent=1) + "\n", encoding="utf-8")
    (release / "records" / "with_notes.record").write_text(record, encoding="utf-8", newline="\n")
    (folder / "tables.sqlite").chmod(0o644)
    pictured.unlink()  # A table needs none of its files.
    (folder / "cross.png").unlink()
