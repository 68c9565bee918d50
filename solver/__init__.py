"""Rules, boards, deals and the search."""
