"""From a `Problem` to a `Solution`, or to the reason that there is none."""
