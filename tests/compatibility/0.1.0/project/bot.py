"""A user's bot, which calls everything that a `Decision` offers."""

import nightdsl


class Bot:
    def choose(self, decision):
        assert isinstance(decision, nightdsl.Decision)
        assert decision.game.title == "Orchard"
        assert decision.view()["seat"] == decision.seat
        assert decision.narration()[0].text
        for world in (decision.resample(), decision.resample(seed=3)):
            assert world.legal_moves() == decision.legal_moves()
        keeps = [move for move in decision.legal_moves() if move.action == "keep"]
        return str(decision.random.choice(keeps))
