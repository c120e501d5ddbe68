"""From what users type and upload to a `Problem`."""
