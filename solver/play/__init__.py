"""Help for players and game makers: hints, and picking deals."""
