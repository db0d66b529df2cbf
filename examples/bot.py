"""A bot that opens the safest cell, beside ninefold's own player: `python3 bot.py [GAMES]`."""

import sys

import ninefold


def wins(game: ninefold.Game) -> bool:
    while game.status == "playing":
        odds = ninefold.odds(game.position)
        # There is a safest guess only where no cell is certainly safe.
        game.open(odds.safest_guess or odds.certainly_empty[0])
    return game.status == "won"


games = int(sys.argv[1]) if len(sys.argv) > 1 else 500
boards = [ninefold.generate_board("expert", deal="safe", start=(0, 0), seed=seed) for seed in range(games)]
print(f"this bot wins {sum(wins(ninefold.Game(board)) for board in boards)} of {games}")
print(f"autoplay wins {sum(ninefold.autoplay(board).won for board in boards)} of {games}")
