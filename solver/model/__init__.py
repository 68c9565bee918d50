"""Cards, moves, rules, boards, and what is asked and answered about them. Plain values, with no search."""
