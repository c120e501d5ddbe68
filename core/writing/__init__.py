"""From a `Solution` to steps, sentences, tables and code."""
