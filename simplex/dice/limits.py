"""The most that one expression may ask for. The limits on odds are in `odds.plan`."""

MAX_LENGTH = 1_000
MAX_NESTING = 20
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000
MAX_TOTAL = 10**15  # whole numbers up to here survive a trip through a float
MAX_RESULTS = 100
MAX_DICE = 10_000  # repeats and the expected rerolls and explosions included
MAX_FACES = 20 * MAX_DICE  # stops a source that never leaves an exploding face
