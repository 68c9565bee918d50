"""The flags and presets that tune fc-solve's search. fcq accepts them, and runs its own."""

WITHOUT_VALUE = frozenset(
    """
    -nst --next-soft-thread -nht --next-hard-thread -ni --next-instance -nf --next-flare
    --reparent-states --calc-real-depth -c --canonized-order-output
    """.split()  # noqa: SIM905
)
WITH_VALUE = frozenset(
    """
    -md --max-depth -tmss --trim-max-stored-states -to --tests-order -dto --depth-tests-order
    -dto2 --depth-tests-order2 -me --method -asw --a-star-weight --a-star-weights -seed -sp --set-pruning
    -opt-to --optimization-tests-order --patsolve-x-param --patsolve-y-param -step --soft-thread-step
    --st-name --prelude --scans-synergy --flare-name --flares-plan --flares-choice
    -fif --flares-iters-factor --cache-limit
    """.split()  # noqa: SIM905
)
_LONG_PRESETS = """
    abra-kadabra amateur-star blue-yonder children-playing-ball conspiracy-theory cookie-monster cool-jives
    crooked-nose enlightened-ostrich fools-gold foss-nessy good-intentions gooey-unknown-thing hello-world
    john-galt-line looking-glass maliciously-obscure micro-finance micro-finance-improved one-big-family
    qualified-seed qualified-seed-improved rin-tin-tin sand-stone sentient-pearls slick-rock tea-for-two
    the-iglu-cabal the-last-mohican three-eighty toons-for-twenty-somethings video-editing yellow-brick-road
    """.split()  # noqa: SIM905

# Each preset also goes by its initials.
PRESETS = frozenset(
    [*_LONG_PRESETS, *("".join(word[0] for word in name.split("-")) for name in _LONG_PRESETS)]
)
SIMON_PRESETS = ("the-last-mohican", "tlm")  # these choose the game too
