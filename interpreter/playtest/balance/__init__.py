"""What each card, action and option is worth, and whether there is one way to win.

Worth is measured by restricted play (Jaffe and others, 2012): a deal is played freely, and then
again with one side forbidden a thing, or made to take it.

    things          what can be taken, and which moves take it
    restricted      plays those games, inside the module
    weighing        jobs for that module, and what they add up to
    changes         what a restriction does to a side's result, and tests of that
    verdicts        strong, weak or fair, and which games would settle a doubt
    pairs           cards that are only strong together
    tournament      the strategies and the bots against each other
    study           all of it, within a budget
"""
