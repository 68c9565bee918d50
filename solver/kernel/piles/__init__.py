"""The search for games with a special rule: redeals, building up or down, laps or a reserve.

Its positions are plain piles of cards, so that the tuned search in `games/` need know none of those rules.
"""
