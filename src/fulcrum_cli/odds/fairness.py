"""Whether a run of dice looks fair: Pearson's chi-squared test on ten faces."""

from collections.abc import Sequence

from fulcrum_cli.model.figures import DIE

ENOUGH = 5 * DIE  # the test wants five of each face expected
ONE_IN_TWENTY, ONE_IN_A_HUNDRED = 16.919, 21.666  # critical values at nine degrees of freedom


def verdict(counts: Sequence[int]) -> str:
    rolls = sum(counts)
    if rolls < ENOUGH:
        return f"too few to judge; that takes {ENOUGH}"
    spread = sum((count - rolls / DIE) ** 2 for count in counts) / (rolls / DIE)
    if spread > ONE_IN_A_HUNDRED:
        return "uneven: a fair die does this less than once in 100 campaigns"
    return "a little uneven, as a fair die is in 1 campaign of 20" if spread > ONE_IN_TWENTY else "they look fair"
