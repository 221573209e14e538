"""Plays a game between two bots, and prints its record."""

import merels

game = merels.Game("tabletop")
bots = {"white": merels.Bot("greedy", seed=1), "black": merels.Bot("random", seed=2)}
while move := bots[game.side_to_move].choose(game):
    game.play(move)

assert game.is_over
print(game.position.diagram(), game.outcome, sep="\n\n")
print(merels.Record.from_game(game, White="greedy", Black="random").to_pgn())
